from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms

from battleship_app.accounts.avatars.processing import BadPicture, make_avatar
from tests.drivers.pictures import BLUE, RED, flag, picture_file

LEFT, RIGHT, TOP, BOTTOM = (40, 128), (216, 128), (128, 40), (128, 216)
# Its one frame is to be cleared afterwards, for which Pillow makes a buffer as it opens the file.
HUGE_EMPTY_GIF = (
    b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\xff\xff\xff!\xf9\x04\x08\0\0\0\0"
    b",\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;"
)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def opened(file):
    return Image.open(BytesIO(make_avatar(file)))


def colour(image, at):
    return pytest.approx(image.convert("RGB").getpixel(at), abs=12)


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.Artist] = orientation, "Ann's phone"
    return tags


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("JPEG", "RGB", {"icc_profile": SRGB}),
        ("JPEG", "RGB", {"icc_profile": b"not a profile", "exif": b"Exif\0\0garbled"}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (9, 9))]}),
        ("PNG", "P", {}),
        ("PNG", "RGBA", {"icc_profile": SRGB}),
        ("WEBP", "RGB", {}),
        ("GIF", "P", {"save_all": True, "append_images": [Image.new("P", (90, 60))]}),
    ],
)
def test_each_kind_becomes_the_same_square(kind, mode, options):
    image = opened(picture_file(flag().convert(mode), kind, **options))

    assert (image.format, image.size) == ("WEBP", (256, 256))
    assert (colour(image, LEFT), colour(image, RIGHT)) == (RED, BLUE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(("orientation", "red"), [(2, RIGHT), (3, RIGHT), (6, TOP), (8, BOTTOM)])
def test_it_is_turned_by_its_tag_and_keeps_no_metadata(kind, orientation, red):
    file = picture_file(flag(), kind, exif=exif(orientation), icc_profile=SRGB)

    image = opened(file)

    assert colour(image, red) == RED
    assert not {"exif", "icc_profile", "xmp"} & image.info.keys()
    assert b"phone" in file
    assert b"phone" not in make_avatar(file)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_transparency_stays(kind):
    image = flag().convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 45, 60))

    square = opened(picture_file(image, kind))

    assert [square.getpixel(at)[3] for at in (LEFT, RIGHT)] == [0, 255]


@pytest.mark.parametrize(("mode", "grey"), [("L", 128), ("I;16", 32768), ("LA", (128, 255))])
@pytest.mark.parametrize("size", [(1, 1), (3000, 2)])
def test_greys_and_odd_shapes(mode, grey, size):
    assert colour(opened(picture_file(Image.new(mode, size, grey))), LEFT) == (128, 128, 128)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_phones_largest_photo_is_accepted():
    image = opened(picture_file(flag((8192, 6144)), "JPEG"))

    assert (colour(image, LEFT), colour(image, RIGHT)) == (RED, BLUE)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (picture_file(kind="TIFF"), "not a JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Export it as JPEG"),
        (picture_file(Image.effect_noise((200, 200), 60), "JPEG")[:3000], "cut short"),
        (picture_file(Image.new("1", (10_000, 5_201))), "at most 52 megapixels"),
        (HUGE_EMPTY_GIF, "at most 52 megapixels"),
        (picture_file(Image.new("1", (1, 70_000))), "pixels wide or high"),
    ],
    ids=["empty", "SVG", "TIFF", "HEIC", "cut", "large", "claims to be huge", "thin"],
)
def test_a_refusal_names_the_cause(file, cause):
    with pytest.raises(BadPicture, match=cause):
        make_avatar(file)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_file_is_developed_or_refused(kind):
    rng, refused = Random(1), 0
    for _ in range(60):
        file = bytearray(picture_file(flag((24, 16)), kind, exif=exif(6)))
        for _ in range(3):
            file[rng.randrange(len(file))] = rng.randrange(256)
        try:
            assert opened(bytes(file)).size == (256, 256)
        except BadPicture:
            refused += 1

    assert refused
