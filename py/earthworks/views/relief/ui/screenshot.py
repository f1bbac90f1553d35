"""Exports the 3D view as a PNG of any size. WebGL draws it, so only the page can."""

import numpy as np

from earthworks.core.arrays import Pixels
from earthworks.core.colour import channels
from earthworks.core.errors import UserError
from earthworks.core.params import BoolParam, ChoiceParam, Settings
from earthworks.core.rect import Rect, Size
from earthworks.core.work import Work
from earthworks.formats.format import PREVIEW_SIDE, Format
from earthworks.formats.images.png_writer import write_png
from earthworks.land.model import Land
from earthworks.land.render3d.frame import FULL, RenderFrame
from earthworks.views.relief.ui.scene import ReliefScene

_SIZES = {
    "1280x720": "HD",
    "1920x1080": "Full HD",
    "2560x1440": "QHD",
    "2560x1600": "Laptop",
    "3440x1440": "Ultrawide",
    "3840x2160": "4K",
    "1080x1080": "Square",
    "2160x2160": "Large square",
    "1290x2796": "Phone",
}
SIZE = ChoiceParam(
    "size",
    "Size",
    "1920x1080",
    {size: f"{size.replace('x', ' × ')} ({name})" for size, name in _SIZES.items()},
)
BACKDROP = BoolParam("backdrop", "Background", True)


def screenshot_format(scene: ReliefScene) -> Format:
    """Make the export format that draws this scene."""

    def frame_of(size: Size) -> RenderFrame:
        # The same camera at a higher pixel ratio keeps blocks and wires as coarse as they are on the screen.
        ratio = min(size[0] / scene.camera.width, size[1] / scene.camera.height)
        return RenderFrame(scene.camera.reframed(size[0] / ratio, size[1] / ratio), FULL, ratio)

    def size_in(settings: Settings) -> Size:
        width, height = map(int, settings[SIZE.name].split("x"))
        return width, height

    def paint(frame: RenderFrame, piece: Rect, backdrop: bool) -> Pixels:
        if scene.problem or not scene.canvas or scene.camera.land is not frame.model.land:
            raise UserError(f"The picture could not be finished. {scene.problem}")
        pixels = scene.canvas.render_pixels(frame, piece, backdrop=backdrop)
        if not backdrop:
            parts = channels(pixels)
            parts[..., :3] = np.minimum(parts[..., :3] * np.float32(255) / np.maximum(parts[..., 3:], 1), 255)
        return pixels

    def write(_: Land, settings: Settings) -> Work[bytes]:
        frame, backdrop = frame_of(size_in(settings)), settings[BACKDROP.name]
        return write_png(frame.bounds, lambda piece: paint(frame, piece, backdrop), opaque=backdrop)

    def preview(_: Land, settings: Settings) -> Pixels | str:
        width, height = size_in(settings)
        shrink = PREVIEW_SIDE / max(width, height)
        frame = frame_of((round(width * shrink), round(height * shrink)))
        return scene.problem or paint(frame, frame.bounds, settings[BACKDROP.name])

    def summary(_: Land, settings: Settings) -> str:
        if scene.problem:
            raise UserError(scene.problem)
        return (
            "The whole land, in this style and light." if scene.camera.shows_all else "What the window shows."
        )

    return Format(
        "relief-png",
        "PNG picture",
        "The land in 3D.",
        ".png",
        "image/png",
        kinds=("land",),
        write=write,
        params=(SIZE, BACKDROP),
        preview=preview,
        summary=summary,
    )
