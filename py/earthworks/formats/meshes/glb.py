"""A Land as a glTF model, with its tile picture for a texture."""

import numpy as np

from earthworks.core.arrays import Floats, Pixels
from earthworks.core.colour import channels
from earthworks.core.params import BoolParam, Settings
from earthworks.core.work import Work
from earthworks.formats.format import Format
from earthworks.formats.images import land_picture
from earthworks.formats.images.land_picture import TILE
from earthworks.formats.meshes import gltf, oblique, terrain_meshes, vertex_grid
from earthworks.formats.meshes.kind_weights import ROCK
from earthworks.formats.meshes.preview_grid import preview_grid, sample_bilinear
from earthworks.formats.meshes.vertex_grid import HEIGHT_SCALE, POINTS, WATERS
from earthworks.formats.sampling import heights_at
from earthworks.land.grids.filters import pad_edges
from earthworks.land.masks.rock import painted_with_rock, rock_cover, rock_kind
from earthworks.land.masks.slope import smoothstep_between
from earthworks.land.model import Land
from earthworks.land.render2d import overview

SIDES = BoolParam("sides", "Sides and a base", True)
_USUAL_TEXTURE = 4096


def defaults(land: Land) -> Settings:
    return vertex_grid.defaults(land) | {
        TILE.name: min(TILE.default, max(_USUAL_TEXTURE // max(land.size), 1))
    }


def summary(land: Land, settings: Settings) -> str:
    vertices, texture = (
        vertex_grid.vertex_grid_for(land, settings),
        land_picture.bounds_at(land, settings[TILE.name]),
    )
    width, depth = (f"{round(side, 2):,.10g}" for side in vertices.extent)
    columns, rows = vertices.grid.size
    return (
        f"{vertex_grid.describe_vertices(land, vertices)}: {2 * (columns - 1) * (rows - 1):,} triangles\n"
        f"{width} × {depth} m, with a texture of {texture.width} × {texture.height} pixels"
    )


def preview(land: Land, settings: Settings) -> Pixels:
    vertices, scale = vertex_grid.vertex_grid_for(land, settings), np.float32(settings[HEIGHT_SCALE.name])
    where, shape, _ = preview_grid(land, oblique.SIDE)
    bed, top = (heights * scale for heights in shape)
    top = top if settings[WATERS.name] else bed
    side = 640 if max(land.size) <= oblique.SIDE else 400
    # Framed, because a picture may be one pixel wide.
    picture = channels(pad_edges(overview(land, side)))[..., :3].astype(np.float32)
    water, thickness = terrain_meshes.water_material(land), terrain_meshes.thickness(vertices)
    blue, soil, rock = (
        np.array(each.colour, np.float32) for each in (water, terrain_meshes.SOIL, terrain_meshes.ROCK)
    )
    wet = (top > bed)[..., None] * np.float32(water.opacity * 0.6)
    bare = rock_cover(land, *where)[..., None] * np.float32(settings[ROCK.name] and land.content.shows_kinds)
    stone = np.array(land.colour_of(rock_kind(land.content.kinds)), np.float32)

    def on_top(u: Floats, v: Floats) -> Floats:
        colours = sample_bilinear(picture, u, v)
        colours += (stone - colours) * smoothstep_between(sample_bilinear(bare, u, v), 0.35, 0.65)
        return colours + (blue - colours) * sample_bilinear(wet, u, v)

    def on_wall(u: Floats, v: Floats, level: Floats) -> Floats:
        depth = sample_bilinear(bed[..., None], u, v) - level[:, None]
        return np.where(depth < 0, blue, np.where(depth < thickness * terrain_meshes.SOIL_SHARE, soil, rock))

    wall = on_wall if settings[SIDES.name] else None
    return oblique.draw_block(oblique.Block(top, vertices.extent, float(bed.min()) - thickness, on_top, wall))


def write(land: Land, settings: Settings) -> Work[bytes]:
    vertices, scale = vertex_grid.vertex_grid_for(land, settings), np.float32(settings[HEIGHT_SCALE.name])
    drawn = (yield from painted_with_rock(land)) if settings[ROCK.name] else land
    picture = yield from land_picture.write(drawn, settings)
    bed = (yield from heights_at(land, vertices.grid.size)) * scale
    meshes = [(yield from terrain_meshes.terrain(vertices, bed, picture))]
    if settings[SIDES.name]:
        meshes += terrain_meshes.sides(vertices, bed, float(bed.min()) - terrain_meshes.thickness(vertices))
    if settings[WATERS.name]:
        top = (yield from heights_at(land, vertices.grid.size, water=True)) * scale
        material, sea = terrain_meshes.water_material(land), float(np.float32(land.climate.sea_level) * scale)
        water = terrain_meshes.water(vertices, material, bed, top, sea, walled=settings[SIDES.name])
        meshes.append((yield from water))
    return (yield from gltf.write_glb(land.name, [mesh for mesh in meshes if mesh.triangles]))


FORMAT = Format(
    "glb",
    "3D model (GLB)",
    "A textured mesh in metres, for Blender or any engine that reads glTF.",
    ".glb",
    "model/gltf-binary",
    kinds=("land",),
    write=write,
    params=(POINTS, HEIGHT_SCALE, TILE, SIDES, WATERS, ROCK),
    defaults=defaults,
    preview=preview,
    summary=summary,
)
