"""Generates image files, and uploads and checks avatars."""

import struct
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

RED, BLUE = (255, 0, 0), (0, 0, 255)


def flag(size=(90, 60)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (size[0] // 2, 0, *size))
    return image


def picture_file(image=None, kind="PNG", **options):
    (image or flag()).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def blank_webp(side):
    """A file of some 40 bytes, however many pixels it has. They all have one colour."""
    file = bytearray(picture_file(Image.new("RGBA", (1, 1), (*RED, 128)), "WEBP", lossless=True))
    (header,) = struct.unpack_from("<I", file, 21)  # its low 28 bits are the width and the height
    struct.pack_into("<I", file, 21, header | (side - 1) | (side - 1) << 14)
    return bytes(file)


def choose(page, path, file):
    path.write_bytes(file)
    page.get_by_label("Choose a picture").set_input_files(path)


def expect_picture(page, username, extension):
    """Waits until the avatar's image has loaded."""
    picture = page.locator(f'[data-picture="{username}"][src$=".{extension}"]').last
    expect(picture).to_have_js_property("naturalWidth", 256)
