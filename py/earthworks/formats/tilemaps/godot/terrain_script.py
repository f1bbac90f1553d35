"""The GDScript of the node `Terrain`."""

from earthworks.land.kinds.natural import WATER
from earthworks.land.render2d.tile_variants import DEEP

SOURCE = """@tool
extends TileMapLayer
## The kind of each cell, with its collision and navigation. Paint this layer with its terrains.
##
## It shows nothing itself. Its children are the picture, and follow each change from Godot 4.4 on.

const WATER = $WATER
## Corners with this number or a higher one are deep water.
const DEEP = $DEEP
const CORNERS: Array[Vector2i] = [Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 1)]
## The cells at the corners of a tile that lies between cells.
const UNDER: Array[Vector2i] = [Vector2i(-1, -1), Vector2i(0, -1), Vector2i(-1, 0), Vector2i(0, 0)]
const AROUND: Array[Vector2i] = [
    Vector2i(0, -1), Vector2i(1, -1), Vector2i(1, 0), Vector2i(1, 1),
    Vector2i(0, 1), Vector2i(-1, 1), Vector2i(-1, 0), Vector2i(-1, -1),
]

## For each kind's number, its place in the order in which kinds overlap.
@export_storage var ranks := PackedByteArray()
## For each kind's number, 2 if it is a bridge and 1 if it is a road.
@export_storage var ways := PackedByteArray()
## The cells that have no navigation because of a solid tile or object.
@export_storage var blocked := PackedVector2Array()

var _drawn: TileMapLayer  # the kinds that the picture shows
var _changed := {}
var _tables := {}


## Returns the name of a cell's kind, or "" off the map.
func kind_at(cell: Vector2i) -> String:
    var data := get_cell_tile_data(cell)
    return data.get_custom_data("kind") if data else ""


## Returns the cell at a global position.
func cell_at(point: Vector2) -> Vector2i:
    return local_to_map(to_local(point))


## Paints cells with the kind of that name.
func paint(cells: Array[Vector2i], kind: String) -> void:
    for terrain in tile_set.get_terrains_count(0) if tile_set.get_terrain_sets_count() else 0:
        if tile_set.get_terrain_name(0, terrain) == kind:
            set_cells_terrain_connect(cells, 0, terrain)
            return
    push_error("There is no kind named %s." % kind)


func _notification(what: int) -> void:
    if what == NOTIFICATION_PARENTED or what == NOTIFICATION_READY:
        if not _drawn:
            _drawn = TileMapLayer.new()
            _drawn.tile_map_data = tile_map_data
    elif what == NOTIFICATION_PREDELETE and _drawn:
        _drawn.free()


func _update_cells(cells: Array[Vector2i], _forced_cleanup: bool) -> void:
    if not is_instance_valid(_drawn):
        return
    for cell in cells:
        if get_cell_atlas_coords(cell) != _drawn.get_cell_atlas_coords(cell):
            if _changed.is_empty():
                _follow_changes.call_deferred()
            _changed[cell] = true


func _follow_changes() -> void:
    var near := _grown(_changed)
    for cell: Vector2i in _changed:
        _drawn.set_cell(cell, get_cell_source_id(cell), get_cell_atlas_coords(cell))
    for cell: Vector2i in near:
        _reshape(cell)
    var reached := _grown(near)
    for layer in get_children():
        if layer is TileMapLayer and layer.has_meta("_rules"):
            var rules: Dictionary = layer.get_meta("_rules")
            if not _tables.has(layer):
                _tables[layer] = _table(rules)
            for at: Vector2i in reached:
                if rules.layout == "kinds":
                    _lay(layer, at, _drawn_pattern(layer, rules, at, near))
                else:
                    _lay(layer, at, _art_pattern(rules, at))
    _changed = {}


func _grown(cells: Dictionary) -> Dictionary:
    var grown := cells.duplicate()
    for cell: Vector2i in cells:
        for step in AROUND:
            grown[cell + step] = true
    return grown


func _number(cell: Vector2i) -> int:
    var data := get_cell_tile_data(cell)
    return data.get_custom_data("kind_number") if data else 0


func _is_solid(cell: Vector2i) -> bool:
    var data := get_cell_tile_data(cell)
    return data != null and data.get_custom_data("solid")


## Chooses a cell's alternative. A solid one opens each corner by which a road passes diagonally.
func _reshape(cell: Vector2i) -> void:
    if not _number(cell):
        return
    var alternative := 0
    if _is_solid(cell):
        for bit in 4:
            var step := CORNERS[bit] * 2 - Vector2i.ONE
            var a := cell + Vector2i(step.x, 0)
            var b := cell + Vector2i(0, step.y)
            if ways[_number(a)] + ways[_number(b)] >= 2 and _is_solid(cell + step):
                alternative |= int(not (_is_solid(a) or _is_solid(b))) << bit
    else:
        alternative = int(blocked.has(cell))
    set_cell(cell, get_cell_source_id(cell), get_cell_atlas_coords(cell), alternative)


## Indexes a layer's tiles, each as its source, column and row.
func _table(rules: Dictionary) -> Dictionary:
    var rows: PackedInt32Array = rules.tiles.to_int32_array()
    var table := {"patterns": {}, "tiles": {}}
    for rare: bool in [false, true]:
        for row in range(0, rows.size(), 4):
            if rules.rare.has(row >> 2) == rare:
                var tile := Vector3i(rows[row + 1], rows[row + 2], rows[row + 3])
                table.patterns[tile] = rows[row]
                if not (rare and table.tiles.has(rows[row])):
                    table.tiles.get_or_add(rows[row], []).append(tile)
    return table


func _pattern_at(layer: TileMapLayer, at: Vector2i) -> int:
    var place := layer.get_cell_atlas_coords(at)
    return _tables[layer].patterns.get(Vector3i(layer.get_cell_source_id(at), place.x, place.y), -1)


## Lays one of a pattern's tiles, by their probabilities. The pattern -1 is no tile.
func _lay(layer: TileMapLayer, at: Vector2i, pattern: int) -> void:
    if pattern == _pattern_at(layer, at):
        return
    var tiles: Array = _tables[layer].tiles.get(pattern, [])
    if tiles.is_empty():
        layer.erase_cell(at)
        return
    var weights := PackedFloat32Array()
    for tile: Vector3i in tiles:
        var source: TileSetAtlasSource = layer.tile_set.get_source(tile.x)
        weights.append(source.get_tile_data(Vector2i(tile.y, tile.z), 0).probability)
    var random := RandomNumberGenerator.new()
    random.seed = hash(at)
    var chosen: Vector3i = tiles[maxi(random.rand_weighted(weights), 0)]
    layer.set_cell(at, chosen.x, Vector2i(chosen.y, chosen.z))


## Returns a cell's kind, or off the map that of a cell beside it.
func _extended(cell: Vector2i) -> int:
    var number := _number(cell)
    for index: int in [0, 2, 4, 6, 1, 3, 5, 7]:
        if number:
            break
        number = _number(cell + AROUND[index])
    return number


func _is_on_map(at: Vector2i) -> bool:
    return UNDER.any(func(step: Vector2i) -> bool: return _number(at + step) != 0)


func _packed(corners: Array) -> int:
    return corners[0] | corners[1] << 8 | corners[2] << 16 | corners[3] << 24


## Finds the kinds at a tile's corners, or the most alike that the layer has a tile for.
func _drawn_pattern(layer: TileMapLayer, rules: Dictionary, at: Vector2i, shallow: Dictionary) -> int:
    var corners := UNDER.map(func(step: Vector2i) -> int: return _extended(at + step))
    var own := corners.filter(func(kind: int) -> bool: return kind in rules.kinds)
    if not _is_on_map(at) or (own.is_empty() and not rules.opaque):
        return -1
    var old := _pattern_at(layer, at)
    var deep := corners.duplicate()
    for index in 4:
        var face := old >> 8 * index & 255
        if old >= 0 and face >= DEEP and corners[index] == WATER and not shallow.has(at + UNDER[index]):
            deep[index] = face
    var tiles: Dictionary = _tables[layer].tiles
    for wanted: Array in [deep, corners]:
        if tiles.has(_packed(wanted)):
            return _packed(wanted)
    if own.is_empty():
        return old if old >= 0 else tiles.keys()[0]
    own.sort_custom(func(a: int, b: int) -> bool: return ranks[a] < ranks[b])
    var lowest: int = rules.kinds.map(func(kind: int) -> int: return ranks[kind]).min()
    for index in 4:
        if corners[index] not in rules.kinds:
            corners[index] = own[-1] if ranks[corners[index]] > lowest else rules.beneath
    return _nearest(tiles, corners, at)


## Finds the tile that differs least from some corners, above all in those that were just painted.
func _nearest(tiles: Dictionary, corners: Array, at: Vector2i) -> int:
    var best := -1
    var least := INF
    for choice in 256:
        var pattern := 0
        var cost := 0
        for index in 4:
            var kind: int = corners[choice >> 2 * index & 3]
            pattern |= kind << 8 * index
            if kind != corners[index]:
                cost += 1000 * (3 if _changed.has(at + UNDER[index]) else 1) + ranks[corners[index]]
        if cost < least and tiles.has(pattern):
            best = pattern
            least = cost
    return best


## Finds where a kind with art lies. It goes on under its higher neighbours, so that no gap shows.
func _art_pattern(rules: Dictionary, at: Vector2i) -> int:
    var rank := ranks[rules.kinds[0]]
    var rank_at := func(cell: Vector2i) -> int:
        var kind := _extended(cell)
        return ranks[WATER if kind in rules.bridges and ranks[kind] > rank else kind]
    var covers := func(cell: Vector2i) -> bool:
        var own: int = rank_at.call(cell)
        if own <= rank:
            return own == rank
        return AROUND.any(func(step: Vector2i) -> bool: return rank_at.call(cell + step) == rank)
    var pattern := 0
    if rules.layout == "corners":
        for bit in 4:
            pattern |= int(covers.call(at + UNDER[bit])) << bit
        var shows := UNDER.any(func(step: Vector2i) -> bool: return rank_at.call(at + step) <= rank)
        return pattern if pattern and shows and _is_on_map(at) else -1
    if not (_number(at) and covers.call(at)):
        return -1
    if AROUND.all(func(step: Vector2i) -> bool: return rank_at.call(at + step) >= rank):
        return 255
    for bit in 8:
        pattern |= int(covers.call(at + AROUND[bit])) << bit
    # A corner counts only with both of its sides.
    return pattern & (0x55 | pattern << 1 & (pattern >> 1 | pattern << 7) & 0xAA)
""".replace("$WATER", str(WATER)).replace("$DEEP", str(DEEP))
