"""Writing pictures as an MP4, a GIF, or a folder of PNGs."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from PIL import Image

from pokegym.errors import UsageError, needs_extra
from pokegym.files import make_folder, move_into_place, write_file, writing
from pokegym.images import gif, png

MAX_GIF_FRAMES = 1_000  # Pillow holds them all in memory


def _write_mp4(images: Iterator[Image.Image], path: Path, fps: float) -> None:
    """Writes an H.264 video, whole or not at all."""
    with needs_extra("reports"):
        import imageio_ffmpeg
    first = next(images)
    with writing(path):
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


def write(
    form: str, images: Iterator[Image.Image], steps: Sequence[int], path: Path, fps: float
) -> None:
    """Writes the images of steps as `"mp4"`, `"gif"`, or `"png"`: a folder with a file for each."""
    if form == "mp4":
        _write_mp4(images, path, fps)
    elif form == "png":
        for image, step in zip(images, steps, strict=True):
            write_file(path / f"{step:07d}.png", png(image))
    elif len(steps) <= MAX_GIF_FRAMES:
        write_file(path, gif(images, 1000 / fps))
    else:
        raise UsageError(
            f"A GIF holds {MAX_GIF_FRAMES:,} frames at most, not {len(steps):,}. "
            "Raise --every, or export an MP4."
        )
