"""Tells an SH1106 by its status byte, since many are sold as an SSD1306.

No data sheet promises the low four bits, so this trusts less than Meshtastic's firmware, which reads the same ones.
That takes 0 for an SH1106 too, and has spoilt the picture of panels that were none.
"""

from collections.abc import Callable

_KIND_BITS = 0x0F
_SH1106 = 0x08


def is_sh1106(status: Callable[[], int | None]) -> bool:
    """Only if it says so twice alike. False says nothing: some SH1106 answer as an SSD1306 does."""
    first = status()
    return first is not None and first & _KIND_BITS == _SH1106 and status() == first
