"""Uploaded pictures: turned upright, shrunk, and stripped of everything but their pixels."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.core.errors import RuleError

MAX_BYTES = 15 * 1024 * 1024
MAX_PIXELS = 50_000_000
STORED_BYTES = 60_000
SIDE = 480
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
TOO_MANY_PIXELS = f"A portrait can have at most {MAX_PIXELS // 1_000_000} megapixels."


def prepare(content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        size = len(content) / 2**20
        raise RuleError(f"A portrait can be at most {MAX_BYTES // 2**20} MB, not {size:.1f} MB.")
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise RuleError(TOO_MANY_PIXELS)
            return content if _is_prepared(image, content) else _shrink(image)
    except Image.DecompressionBombError:
        raise RuleError(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        raise RuleError(
            "That file is not an image, or is damaged. Use a JPEG, PNG or WebP."
        ) from None


def _is_prepared(image: Image.Image, content: bytes) -> bool:
    """Whether it is already as we store it, so that export and import lose no quality."""
    bare = [marker for marker, _ in getattr(image, "applist", ())] == ["APP0"]
    whole = content.find(b"\xff\xd9") == len(content) - 2
    if not (bare and whole and len(content) <= STORED_BYTES and max(image.size) <= SIDE):
        return False
    image.load()
    return image.mode == "RGB"


def _shrink(image: Image.Image) -> bytes:
    image.draft("RGB", (SIDE, SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((SIDE, SIDE))
    pixels = Image.new("RGB", upright.size, "white")
    pixels.paste(upright, mask=upright)
    for quality in (85, 70, 50, 30, 10):
        jpeg = BytesIO()
        pixels.save(jpeg, "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= STORED_BYTES:
            break
    return jpeg.getvalue()
