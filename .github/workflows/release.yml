name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  windows:
    runs-on: ubuntu-latest
    # The system that the Wine tests are known to pass on.
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Build the zip, and try it under Wine
        run: python3 run.py test --wine
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/ktane-voice-windows.zip

  attach:
    needs: windows
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - run: gh release upload "$TAG" ktane-voice-windows.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
