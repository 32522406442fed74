"""The language and the dialogue, with no I/O. Private: scripts use `ktane-voice --json`."""
