"""A test picture that shows at a glance whether the driver suits the panel."""

from PIL import Image, ImageDraw

from hw.display import HEIGHT, WIDTH


def panel_pattern() -> Image.Image:
    """Draw a frame on the outermost pixels, around an arrow that points up.

    An SH1106 that is driven as an SSD1306 shows one strip, and noise elsewhere. The other way round, the picture is
    scrambled or slips two pixels sideways, which costs it a side of the frame.
    """
    image = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    draw.polygon([(63, 8), (64, 8), (84, 30), (71, 30), (71, 55), (56, 55), (56, 30), (43, 30)], fill=1)
    for left in (12, WIDTH - 12 - 21):
        draw.ellipse((left, 21, left + 20, 41), outline=1, width=2)
    return image
