import random
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rules.core.errors import RuleError
from sheets.services import images
from tests.conftest import fresh
from tests.sheets.conftest import text_of


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture():
    return saved(Image.new("RGBA", (60, 80), "teal"), "PNG")


def test_a_phones_photo_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "Secret Camera"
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
        (lambda: saved(Image.new("1", (7_100, 7_100)), "PNG"), "at most 50 megapixels"),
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
    whole, source, outcomes = (
        saved(Image.new("RGB", (24, 24), "teal"), kind),
        random.Random(1),
        set(),
    )
    for _ in range(80):
        damaged = bytearray(whole)
        damaged[source.randrange(min(len(whole), 400))] = source.randrange(256)
        try:
            outcomes.add(images.prepare(bytes(damaged))[:2])
        except RuleError:
            outcomes.add("refused")
    assert outcomes <= {b"\xff\xd8", "refused"}
