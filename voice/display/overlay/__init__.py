"""The board as a page for an OBS browser source."""

from voice.display.overlay.server import Overlay

__all__ = ["Overlay"]
