"""Writes meshes as GLB, glTF's binary container."""

import io
import json
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from earthworks.core.arrays import Array, Floats
from earthworks.core.colour import Colour
from earthworks.core.work import Work

_FLOAT, _UNSIGNED_INT = 5126, 5125
_VERTICES, _INDICES = 34962, 34963
_LINEAR, _MIPMAPS, _CLAMP = 9729, 9987, 33071


class Material(NamedTuple):
    """How a mesh's surface looks."""

    name: str
    colour: Colour | bytes
    """A plain colour, or the bytes of a PNG texture."""
    roughness: float = 1
    opacity: float = 1


class Mesh(NamedTuple):
    """Triangles of one material. Each list holds an array in pieces, so nothing large is copied at once."""

    material: Material
    positions: list[Floats]
    normals: list[Floats]
    triangles: list[Array]
    uvs: Sequence[Floats] = ()


class _GltfBuilder:
    """Collects the JSON lists and the binary buffer of a glTF file. Its methods return new indices."""

    def __init__(self) -> None:
        self.lists: dict[str, list[dict[str, Any]]] = {}
        self.pieces: list[memoryview] = []
        self.length = 0

    def add(self, kind: str, **entry: Any) -> int:
        entries = self.lists.setdefault(kind, [])
        entries.append(entry)
        return len(entries) - 1

    def view(self, pieces: Sequence[memoryview], **more: int) -> int:
        """Append bytes to the buffer, padded to a multiple of four, as one buffer view."""
        start, length = self.length, sum(piece.nbytes for piece in pieces)
        self.pieces += [*pieces, memoryview(bytes(-length % 4))]
        self.length += length + -length % 4
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=length, **more)

    def vectors(self, pieces: Sequence[Floats], **more: list[float]) -> int:
        """Add an accessor for one attribute of the vertices."""
        width = pieces[0].shape[-1]
        view = self.view([np.ascontiguousarray(piece, "<f4").data for piece in pieces], target=_VERTICES)
        count = sum(piece.size for piece in pieces) // width
        return self.add(
            "accessors", bufferView=view, componentType=_FLOAT, count=count, type=f"VEC{width}", **more
        )

    def material(self, material: Material) -> int:
        surface: dict[str, Any] = {"metallicFactor": 0, "roughnessFactor": material.roughness}
        if isinstance(material.colour, bytes):
            view = self.view([memoryview(material.colour)])
            image = self.add("images", bufferView=view, mimeType="image/png")
            sampler = self.add("samplers", magFilter=_LINEAR, minFilter=_MIPMAPS, wrapS=_CLAMP, wrapT=_CLAMP)
            surface["baseColorTexture"] = {"index": self.add("textures", source=image, sampler=sampler)}
        else:
            surface["baseColorFactor"] = [*map(_linear, material.colour), material.opacity]
        mode = "BLEND" if material.opacity < 1 else "OPAQUE"
        return self.add("materials", name=material.name, pbrMetallicRoughness=surface, alphaMode=mode)

    def primitive(self, mesh: Mesh) -> Work[dict[str, Any]]:
        """Store a mesh's arrays and material, and return the primitive that refers to them."""
        ends, triangles = [], []
        for piece in mesh.positions:
            ends += [[end(piece[..., axis]) for axis in range(3)] for end in (np.min, np.max)]
            yield 0
        for piece in mesh.triangles:
            triangles.append(np.ascontiguousarray(piece, "<u4").ravel().data)
            yield 0
        box = {"min": np.min(ends, axis=0).tolist(), "max": np.max(ends, axis=0).tolist()}
        attributes = {"POSITION": self.vectors(mesh.positions, **box), "NORMAL": self.vectors(mesh.normals)}
        if mesh.uvs:
            attributes["TEXCOORD_0"] = self.vectors(mesh.uvs)
        view, count = self.view(triangles, target=_INDICES), sum(map(len, triangles))
        corners = self.add(
            "accessors", bufferView=view, componentType=_UNSIGNED_INT, count=count, type="SCALAR"
        )
        return {"attributes": attributes, "indices": corners, "material": self.material(mesh.material)}


def _linear(channel: int) -> float:
    """Convert an sRGB channel to linear light, which a material's own colour is in, unlike a texture's."""
    share = channel / 255
    return round(share / 12.92 if share <= 0.04045 else float(((share + 0.055) / 1.055) ** 2.4), 5)


def write_glb(name: str, meshes: Sequence[Mesh]) -> Work[bytes]:
    """Write a GLB file in which each mesh is an object, named after its material."""
    builder = _GltfBuilder()
    for mesh in meshes:
        primitive = yield from builder.primitive(mesh)
        number = builder.add("meshes", name=mesh.material.name, primitives=[primitive])
        builder.add("nodes", name=mesh.material.name, mesh=number)
    builder.add("scenes", name=name, nodes=list(range(len(meshes))))
    builder.add("buffers", byteLength=builder.length)
    text = json.dumps({"asset": {"version": "2.0", "generator": "Earthworks"}, "scene": 0, **builder.lists})
    header = (text + " " * (-len(text) % 4)).encode()
    file = io.BytesIO()
    file.write(struct.pack("<4s3I4s", b"glTF", 2, 28 + len(header) + builder.length, len(header), b"JSON"))
    file.write(header + struct.pack("<I4s", builder.length, b"BIN"))
    for done, piece in enumerate(builder.pieces):
        file.write(piece)
        yield done / len(builder.pieces)
    return file.getvalue()
