"""Builds the downloads that a release offers. No part of the installed package."""
