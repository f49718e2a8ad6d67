"""Encoding images as PNG, PDF, GIF and Base64."""

import base64
import io
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo


def png(
    picture: NDArray[np.uint8] | Image.Image, texts: Mapping[str, str] = {}, level: int = 3
) -> bytes:
    """Returns a PNG file at a zlib `level`, with `texts` as its metadata."""
    file, info = io.BytesIO(), PngInfo()
    for key, text in texts.items():
        info.add_text(key, text)
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(file, "PNG", compress_level=level, pnginfo=info)
    return file.getvalue()


def pdf(image: Image.Image) -> bytes:
    """Returns a PDF file of one page, at 300 pixels an inch."""
    file = io.BytesIO()
    image.save(file, "PDF", resolution=300, quality=95, subsampling=0)
    return file.getvalue()


def gif(images: Iterable[Image.Image], milliseconds: float | list[int]) -> bytes:
    """Returns a GIF file that loops. `milliseconds` is the duration of a frame, or of each."""
    first, *rest = (image.quantize(method=Image.Quantize.FASTOCTREE) for image in images)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return file.getvalue()


def encoded(file: bytes) -> str:
    """Returns a file in Base64."""
    return base64.b64encode(file).decode()


def data_url(file: bytes) -> str:
    """Returns a PNG file as a URL."""
    return f"data:image/png;base64,{encoded(file)}"
