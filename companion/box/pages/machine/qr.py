"""QR codes for the panel."""

from functools import lru_cache

from companion.screens.canvas import HEIGHT


@lru_cache(maxsize=1)
def qr_picture(*segments: str) -> tuple[str, ...]:
    """Dark on a lit square as high as the panel, at two pixels to a module. Nothing, for a text too long for that."""
    # Here, so that a box whose page is off does not load it.
    import segno

    modules = segno.make_qr(list(segments), error="L").matrix  # type: ignore[arg-type]
    margin = (HEIGHT - 2 * len(modules)) // 2
    if margin < 3:
        return ()
    side = "#" * min(margin, 6)
    rows = [side + "".join(".." if dark else "##" for dark in row) + side for row in modules for _ in range(2)]
    border = ["#" * len(rows[0])] * margin
    return (*border, *rows, *border)


def link_picture(link: str) -> tuple[str, ...]:
    """Capitals take fewer bits, which keeps the link to any IPv4 address within 25 modules.

    But some cameras know a link only by a lower-case scheme, so that is a segment of its own.
    """
    scheme, colon, rest = link.partition(":")
    return qr_picture(scheme, colon + rest.upper())
