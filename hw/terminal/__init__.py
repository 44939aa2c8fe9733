"""The mock box in a terminal: the panel model's pixels, and the keyboard as its buttons."""

from hw.terminal.terminal import Terminal

__all__ = ["Terminal"]
