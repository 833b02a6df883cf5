"""Uploaded pictures: turned upright, shrunk, and stripped of everything but their pixels."""

import warnings
from io import BytesIO

from PIL import ExifTags, Image, UnidentifiedImageError

from rules.core.errors import RuleError
from sheets.services.bounded import BoundedProcess, ProcessDiedError

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 65_000_000
STORED_BYTES = 60_000
SIDE = 480
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx")
# What puts a picture upright, for each value of its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# The largest picture takes 250 MB at four bytes a pixel, which leaves no room for a second copy.
decoder = BoundedProcess(max_mb=310, max_kept_mb=100, max_seconds=30)

TOO_MANY_PIXELS = f"A portrait can have at most {MAX_PIXELS // 1_000_000} megapixels."
NOT_AN_IMAGE = "That file is not an image, or is damaged. Use a JPEG, PNG or WebP."
IS_HEIC = (
    "That is a HEIC photo, which Tableside cannot read. Save it as a JPEG, or use a screenshot."
)
UNREADABLE = (
    f"That picture is damaged, or needs more than {decoder.max_mb} MB of memory to unpack. "
    "Try a smaller copy, as a JPEG or PNG."
)


def prepare(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        size = len(content) / 2**20
        raise RuleError(f"A portrait can be at most {MAX_BYTES // 2**20} MB, not {size:.1f} MB.")
    if content[4:8] == b"ftyp" and any(brand in content[8:32] for brand in HEIC_BRANDS):
        raise RuleError(IS_HEIC)
    if _is_prepared(content):
        return content
    try:
        return decoder.call(_convert, content)
    except ProcessDiedError:
        raise RuleError(UNREADABLE) from None


def _convert(content: bytes) -> bytes:
    """Runs in the child process."""
    warnings.simplefilter("ignore")  # Pillow's are about the user's file, and no use in our log
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height <= MAX_PIXELS:
                return _as_jpeg(image)
    except Image.DecompressionBombError:
        pass
    except UnidentifiedImageError:
        raise RuleError(NOT_AN_IMAGE) from None
    except Exception:  # Pillow's decoders raise errors of every type for a damaged file
        raise RuleError(UNREADABLE) from None
    raise RuleError(TOO_MANY_PIXELS)


def _is_prepared(content: bytes) -> bool:
    """Whether it is already as we store it, so that export and import lose no quality.

    Such a picture is small enough to check in this process, and one import can hold 500.
    """
    if len(content) > STORED_BYTES or content.find(b"\xff\xd9") != len(content) - 2:
        return False
    try:
        with Image.open(BytesIO(content), formats=["JPEG"]) as image:
            bare = [marker for marker, _ in getattr(image, "applist", ())] == ["APP0"]
            if not bare or max(image.size) > SIDE:
                return False
            image.load()
            return image.mode == "RGB"
    except Exception:  # `_convert` meets the same fault, and names it
        return False


def _as_jpeg(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE, SIDE))
    small = _reduced(image)
    small.thumbnail((SIDE, SIDE))
    if (turn := _turn(image)) is not None:
        small = small.transpose(turn)
    for quality in (85, 70, 50, 30, 10):
        jpeg = BytesIO()
        small.save(jpeg, "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= STORED_BYTES:
            break
    return jpeg.getvalue()


def _reduced(image: Image.Image) -> Image.Image:
    """At about twice the stored size, on white. Working in strips avoids a full-sized copy."""
    factor = max(1, max(image.size) // (2 * SIDE))
    small = Image.new("RGB", [-(-side // factor) for side in image.size], "white")
    step = factor * max(1, 64 // factor)
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        strip = _as_rgba(strip).reduce(factor)
        small.paste(strip, (0, top // factor), mask=strip)
    return small


def _as_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white, rather than scale it
        return image.convert("I").point(lambda grey: grey / 257).convert("L").convert("RGBA")
    return image.convert("RGBA")


def _turn(image: Image.Image) -> Image.Transpose | None:
    """Unlike `ImageOps.exif_transpose`, this does not fail on a malformed tag of another kind."""
    try:
        return TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # the pixels are sound, so damaged EXIF is no reason to refuse them
        return None
