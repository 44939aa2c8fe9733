"""The OLED panel: `oled` keeps it showing the last frame, `updates` finds what to send, and `links` carries it."""

WIDTH, HEIGHT = 128, 64
PAGES = HEIGHT // 8  # A page is a row of bytes, and each byte is eight pixels, one above the other.
