"""Sound in and out. Nothing here is imported for typed play."""
