"""The base of every error that is meant for a person to read."""


class CompanionError(Exception):
    """Something is wrong with what a person gave or asked for. The message names the cause."""
