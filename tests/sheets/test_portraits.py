import random
import struct
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageOps

from rules.core.errors import RuleError
from sheets.services import images
from tests.conftest import fresh
from tests.sheets.conftest import text_of

pytestmark = pytest.mark.slow


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture():
    return saved(Image.new("RGBA", (60, 80), "teal"), "PNG")


def test_a_phones_photo_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x0110] = "Secret Camera"
    noise = Image.frombytes("RGB", (960, 720), random.Random(1).randbytes(960 * 720 * 3))
    jpeg = images.prepare(saved(noise, exif=exif, comment="Secret place"))
    assert Image.open(BytesIO(jpeg)).size == (360, 480)
    assert len(jpeg) <= 60_000
    assert b"Secret" not in jpeg
    assert images.prepare(jpeg) == jpeg


@pytest.mark.parametrize("extra", [{"comment": "Secret"}, {"xmp": b"Secret"}])
def test_a_small_photo_is_stripped_too(extra):
    assert b"Secret" not in images.prepare(saved(Image.new("RGB", (9, 9)), **extra))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"x" * (15 * 2**20 + 1), "at most 15 MB"),
        (lambda: saved(Image.new("1", (8_100, 8_100)), "PNG"), "at most 65 megapixels"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "a HEIC photo.*as a JPEG"),
        (lambda: b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "a HEIC photo"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not an image"),
        (lambda: picture()[:60], "damaged"),
        (lambda: b"", "not an image"),
    ],
)
def test_a_bad_portrait_names_its_cause(content, cause):
    with pytest.raises(RuleError, match=cause):
        images.prepare(content())


def test_a_portrait_is_served_kept_through_a_bad_upload_and_can_be_undone(table, owner):
    def upload(content):
        return owner.submit(
            "character:change_portrait",
            table.asha.pk,
            portrait=SimpleUploadedFile("a.png", content),
        )

    upload(picture())
    assert "not an image" in text_of(upload(b"words"))
    assert Image.open(BytesIO(owner.at(table.asha, "portrait").content)).size == (60, 80)
    owner.undo(table.asha.entries.get())
    assert fresh(table.asha).portrait == ""


@pytest.mark.parametrize("kind", images.FORMATS)
def test_a_damaged_picture_of_any_kind_raises_only_our_own_error(kind):
    whole = saved(Image.new("RGB", (24, 24), "teal"), kind)
    source = random.Random(1)
    outcomes = set()
    for _ in range(80):
        damaged = bytearray(whole)
        damaged[source.randrange(min(len(whole), 400))] = source.randrange(256)
        try:
            outcomes.add(images.prepare(bytes(damaged))[:2])
        except RuleError:
            outcomes.add("refused")
    assert outcomes == {b"\xff\xd8", "refused"}


def prepared(content):
    return Image.open(BytesIO(images.prepare(content)))


@pytest.mark.parametrize(
    ("mode", "colour", "options", "grey"),
    [
        ("I;16", 0x8080, {}, 128),
        ("L", 128, {}, 128),
        ("LA", (0, 127), {}, 128),
        ("RGBA", (0, 0, 0, 0), {}, 255),
        ("P", 0, {"transparency": 0}, 255),
        ("1", 0, {}, 0),
    ],
)
def test_every_kind_of_png_keeps_its_shade_to_its_edges(mode, colour, options, grey):
    image = prepared(saved(Image.new(mode, (2_001, 1_003), colour), "PNG", **options))
    assert image.convert("L").getextrema() == pytest.approx((grey, grey), abs=2)


def test_the_largest_picture_fits_in_the_decoders_memory():
    largest = saved(Image.new("RGBA", (10_000, 6_500), "black"), "PNG", compress_level=1)
    assert prepared(largest).size == (480, 312)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_upright_despite_a_malformed_tag(orientation):
    image = Image.new("L", (32, 16))
    image.paste(255, (0, 0, 8, 8))
    turn = struct.pack(">HHIHH", 0x0112, 3, 1, orientation, 0)
    resolution_as_text = struct.pack(">HHI4s", 0x011A, 2, 4, b"abc\0")

    def photo(*tags):
        head = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, len(tags))
        return saved(image, exif=head + b"".join(tags) + bytes(4))

    def outline(picture):
        return picture.size, picture.convert("L").point(lambda grey: grey > 128).getbbox()

    upright = ImageOps.exif_transpose(Image.open(BytesIO(photo(turn))))
    assert outline(prepared(photo(turn, resolution_as_text))) == outline(upright)
