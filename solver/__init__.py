"""The modules' rules and their working. Private: scripts use `ktane-voice solve`."""
