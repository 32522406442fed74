"""The command line, and a file for each longer command."""
