"""The one error that the hardware raises."""


class HardwareError(Exception):
    """A fault that a person can cure. The message is one line: the cause, then the cure."""
