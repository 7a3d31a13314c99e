"""Decodes an upload and re-encodes it as a 256×256 WebP without metadata."""

import mmap
import struct
import warnings
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from battleship_app.errors import Refusal

LARGEST_FILE = 15 * 2**20
TOO_LARGE = f"A picture can be at most {LARGEST_FILE // 2**20} MB."
NO_MEMORY = "The server has too little memory for that picture. Choose a smaller one."
MOST_MEGAPIXELS = 52  # a "50 MP" camera gives up to 51.1
LONGEST_SIDE = 65_535  # JPEG's own limit
SIDE = 256

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_BYTES_A_PIXEL = 16  # while a WebP is decoded, which takes the most
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")

# Pillow warns at this and refuses at twice it, before even a GIF's first frame is allocated.
Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS * 1_000_000 // 2
warnings.simplefilter("ignore", Image.DecompressionBombWarning)


class BadPicture(Refusal):
    pass


def make_avatar(file: bytes) -> bytes:
    """The avatar as WebP. An animation gives its first frame. Raises BadPicture."""
    if file[4:8] == b"ftyp" and file[8:12] in _HEIF_BRANDS:
        raise BadPicture("That is a HEIC picture. Export it as JPEG, and choose that.")
    # A WebP takes its memory as it is opened, before its size is known here.
    pixels = MOST_MEGAPIXELS * 1_000_000 if file[8:12] == b"WEBP" else 0
    try:
        with Image.open(BytesIO(file), formats=_FORMATS) as image:
            pixels = image.width * image.height
            square = _square(image)
    except Image.DecompressionBombError as error:
        raise BadPicture(f"A picture can have at most {MOST_MEGAPIXELS} megapixels.") from error
    except UnidentifiedImageError as error:
        raise BadPicture("That is not a JPEG, PNG, WebP or GIF picture.") from error
    except MemoryError as error:
        raise BadPicture(NO_MEMORY) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # what Pillow's readers raise
        if not _has_memory_for(pixels):  # libwebp and libjpeg report that as damage
            raise BadPicture(NO_MEMORY) from error
        raise BadPicture("That picture is damaged, or was cut short.") from error
    square.info.clear()
    square.save(webp := BytesIO(), "WEBP", quality=85)
    return webp.getvalue()


def _has_memory_for(pixels: int) -> bool:
    with suppress(OSError), mmap.mmap(-1, max(1, pixels * _BYTES_A_PIXEL)):  # none is touched
        return True
    return False


def _square(image: Image.Image) -> Image.Image:
    if max(image.size) > LONGEST_SIDE:
        raise BadPicture(f"A picture can be at most {LONGEST_SIDE:,} pixels wide or high.")
    image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG can be decoded small
    image.load()
    profile, orientation = image.info.get("icc_profile"), _orientation(image)
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.convert("I").point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "CMYK" if image.mode == "CMYK" else "RGB"
    if image.mode != mode:  # converting makes a copy even of the same mode
        image = image.convert(mode)
    square = ImageOps.fit(image, (SIDE, SIDE), Image.Resampling.LANCZOS)
    square.info.clear()
    square.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(square, in_place=True)
    return _in_srgb(square, profile)


def _orientation(image: Image.Image) -> object:
    with suppress(OSError, ValueError, SyntaxError, struct.error):  # the pixels may still be sound
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    return 1


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Converts to sRGB, since dropping a phone's or a printer's profile would shift colours."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    with suppress(ImageCms.PyCMSError, OSError):
        if profile:
            source, srgb = ImageCms.getOpenProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, source, srgb, outputMode=mode) or image
    return image.convert(mode)
