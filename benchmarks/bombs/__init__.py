"""Whole bombs, typed by a simulated player who acts only on what the assistant says."""
