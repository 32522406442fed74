"""The dialogue: a pure function from a state and an utterance to a new state and events."""
