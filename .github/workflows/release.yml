name: Release

# An immutable release takes no file once it is published, so a tag makes a draft.
on:
  push:
    tags: ["**"]

permissions: {}

jobs:
  windows:
    runs-on: ubuntu-latest
    # The system that the Wine tests are known to pass on.
    container: python:3.11-bookworm
    timeout-minutes: 45
    # This job runs packages that are not pinned.
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the zip, and try it under Wine
        run: python3 run.py test --wine
      - uses: actions/upload-artifact@v7
        with:
          name: windows
          path: dist/ktane-voice-windows.zip
          if-no-files-found: error

  attach:
    needs: windows
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: windows
      - name: Attach the zip to the tag's release, which is made as a draft if there is none
        run: |
          gh release view "$TAG" || gh release create "$TAG" --draft --verify-tag --title "$TAG" --notes ""
          gh release upload "$TAG" ktane-voice-windows.zip --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.ref_name }}
