"""Fits the tables that `grammar` reads, on model-written examples. Players do not need it."""
