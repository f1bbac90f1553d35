"""The graphics card's copy of a Land, kept up to date a rectangle at a time."""

from earthworks.browser.bridge import Js
from earthworks.core.colour import channels
from earthworks.core.rect import NOWHERE, Rect
from earthworks.core.work import Work
from earthworks.land.model import Land
from earthworks.land.render2d import NEUTRAL, Picture
from earthworks.land.render3d.covers import covers
from earthworks.land.render3d.model import Model
from earthworks.land.render3d.noise import gullies, white_noise
from earthworks.land.render3d.stale_cells import StaleCells
from earthworks.land.render3d.sunlight import FINE_SAMPLES, ROUGH_SAMPLES, light_map
from earthworks.land.render3d.texels import REACH, texels
from earthworks.land.render3d.trees import trees
from earthworks.views.relief.ui.gl import Mesh, Texture

_CELLS_AT_ONCE, _PIXELS_AT_ONCE = 40_000, 150_000
_DRAPE_PIXELS, _DRAPE_SIDE, _LARGEST_TILE = 4_400_000, 4096, 64


class Textures:
    """The textures and trees of a Land, with a record of what is out of date in them."""

    def __init__(self, gl: Js, land: Land) -> None:
        self._layers = (
            Texture(gl, "heights", "RG32F", smooth=False),
            Texture(gl, "ground", "RGBA16F"),
            Texture(gl, "slopes", "RG16F"),
            Texture(gl, "cover", "RGBA8"),
            Texture(gl, "streams", "RGBA8"),
            Texture(gl, "painted", "RGBA8"),
        )
        self._light, self._drape = Texture(gl, "light", "RG8"), Texture(gl, "drape", "RGBA8")
        Texture(gl, "noise", "RGBA8", repeats=True).load(white_noise())
        Texture(gl, "gullies", "RGBA8", repeats=True).load(gullies())
        self.trees = Mesh(gl, 4)
        self.show(land)

    def show(self, land: Land) -> None:
        self._land, self._stale, self._stale_drape = land, StaleCells(land.bounds), StaleCells(land.bounds)
        self._covers, self._edited_under_drape = covers(land), NOWHERE
        self.has_own_colours = self._covers.own_colours is not None
        """Whether any kind needs the painted texture."""
        self._lit_for: object = None
        self._finely_lit = False
        self._replant, self._edited, self._mipmapped = True, False, False

    @property
    def revision(self) -> int:
        """A number that changes whenever the cells' textures or the light map do."""
        return self._layers[0].uploads + self._light.uploads

    def invalidate(self, rect: Rect) -> None:
        """Mark all that depends on these cells as out of date."""
        self._stale.add(rect.grown(REACH) & self._land.bounds)
        self._edited_under_drape |= rect
        self._edited = True

    def upload(self, model: Model, *, fine: bool = False) -> Work[None]:
        """Upload what the next picture cannot do without. Dropping this work halfway loses nothing."""
        land, settings = self._land, model.settings
        for texture in self._layers:
            texture.resize(land.bounds)
        while self._stale:
            strip = self._stale.take(_CELLS_AT_ONCE)
            for texture, layer in zip(self._layers, texels(land, strip, self._covers), strict=True):
                if layer is not None:
                    texture.put(strip, layer)
            yield strip.bottom / land.bounds.height
        if settings.style == "tiles" and self._edited_under_drape:
            self._stale_drape.add(Picture(land).affected(self._edited_under_drape) & land.bounds)
            self._edited_under_drape = NOWHERE
        if settings.style == "tiles" and self._stale_drape:
            tile = _drape_tile(land)
            self._drape.resize(land.bounds.scaled(tile))
            self._drape.shrink_smoothly(False)
            self._mipmapped = False
            while self._stale_drape:
                strip = self._stale_drape.take(_PIXELS_AT_ONCE // tile**2)
                self._drape.put(
                    strip.scaled(tile),
                    channels(Picture(land, backdrop=NEUTRAL).paint(strip.scaled(tile), tile)),
                )
                yield strip.bottom / land.bounds.height
        lighting = settings.sun_bearing, settings.sun_height, settings.shadows, settings.height, settings.wet
        if (lighting != self._lit_for or fine > self._finely_lit) and settings.style != "wireframe":
            self._lit_for, self._finely_lit = lighting, fine
            self._light.load(light_map(model, FINE_SAMPLES if fine else ROUGH_SAMPLES))
            if fine:
                yield 1
        if self._replant:
            self._replant = False
            self.trees.load(trees(land).repeat(6, axis=0))

    def upload_all(self, model: Model) -> Work[None]:
        """Upload everything, including shadows, trees and mipmaps.

        Those reach beyond the edited cells, and so wait until the editing rests.
        """
        if self._edited:
            self._edited, self._lit_for, self._replant = False, None, True
        yield from self.upload(model, fine=True)
        if model.settings.style == "tiles" and not self._mipmapped:
            self._drape.shrink_smoothly(True)
            self._mipmapped = True


def _drape_tile(land: Land) -> int:
    """Choose the pixels to a cell of the tile picture that is draped over the land, as many as fit."""
    tile = _LARGEST_TILE
    while tile > 1 and (
        land.bounds.area * tile * tile > _DRAPE_PIXELS or max(land.size) * tile > _DRAPE_SIDE
    ):
        tile //= 2
    return tile
