"""Writing pictures as an MP4, a GIF, or a folder of PNGs."""

import io
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from PIL import Image

from pokegym.errors import SetupError, needs_extra
from pokegym.files import make_folder, move_into_place, write_file
from pokegym.recording.checkpoints import png

MAX_GIF_FRAMES = 1_000  # Pillow holds them all in memory


def gif(images: Iterable[Image.Image], fps: float) -> bytes:
    """Returns the file of a GIF that loops."""
    first, *rest = (image.quantize(method=Image.Quantize.FASTOCTREE) for image in images)
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=1000 / fps, loop=0)
    return file.getvalue()


def write_mp4(images: Iterator[Image.Image], path: Path, fps: float) -> None:
    """Writes an H.264 video, whole or not at all."""
    with needs_extra("reports"):
        import imageio_ffmpeg
    first = next(images)
    try:
        make_folder(path.parent)
        with tempfile.TemporaryDirectory(prefix=".", dir=path.parent.absolute()) as folder:
            partial = Path(folder, "video.mp4")  # ffmpeg would read a user's name as an option
            writer = imageio_ffmpeg.write_frames(
                str(partial), first.size, fps=fps, quality=7, macro_block_size=2
            )
            try:
                writer.send(None)
                for image in chain([first], images):
                    writer.send(image.tobytes())
            finally:
                writer.close()
            move_into_place(partial, path)
    except OSError as cause:
        raise SetupError(f"Cannot write {path}: {cause.strerror or 'ffmpeg failed'}.") from cause


def write_pngs(images: Iterable[Image.Image], steps: Iterable[int], folder: Path) -> None:
    """Writes a file for each step, named by its number."""
    for image, step in zip(images, steps, strict=True):
        write_file(folder / f"{step:07d}.png", png(image))
