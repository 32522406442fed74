"""Errors whose message is one sentence with the cause and the remedy."""


class Fault(Exception):
    """Something on this machine does not work. Exit status 1."""


class InputError(Exception):
    """The user gave something that cannot be used. Exit status 2."""
