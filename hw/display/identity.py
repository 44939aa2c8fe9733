"""Recognises an SH1106 by its status byte, since many are sold as an SSD1306.

No data sheet promises the low four bits of that byte. Meshtastic's firmware reads the same bits and also takes 0 for an
SH1106, which has spoilt the picture on other panels. So only 8 counts here.
"""

from collections.abc import Callable

_KIND_BITS = 0x0F
_SH1106 = 0x08


def is_sh1106(status: Callable[[], int | None]) -> bool:
    """Return whether the panel gives an SH1106's status twice in a row.

    False proves nothing, as some SH1106 panels answer like an SSD1306.
    """
    first = status()
    return first is not None and first & _KIND_BITS == _SH1106 and status() == first
