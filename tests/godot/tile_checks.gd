extends SceneTree
## Loads the scene that job.json names, does what that asks, and writes what it finds to found.json.

var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
var found := {}
var scene: Node2D
var terrain: TileMapLayer
var side: Vector2


func _initialize() -> void:
	scene = load(job.scene).instantiate()
	root.add_child(scene)
	terrain = scene.get_node("Terrain")
	side = terrain.tile_set.tile_size
	await settle()
	for step: Array in job.steps:
		found[step[0]] = await callv(step[1], step.slice(2))
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func settle() -> void:
	for frame in 4:
		await physics_frame
		await process_frame


func pixels(point: Array) -> Vector2:
	return Vector2(point[0], point[1]) * side


func in_cells(point: Vector2) -> Array:
	return [point.x / side.x, point.y / side.y]


func each_cell(ask: Callable, more := 0) -> Array:
	var size := terrain.get_used_rect().size + Vector2i.ONE * more
	return range(size.y).map(func(y): return range(size.x).map(func(x): return ask.call(Vector2i(x, y))))


func kinds() -> Array:
	return each_cell(terrain.kind_at)


func data(path: String, x: int, y: int) -> Dictionary:
	var layer: TileMapLayer = scene.get_node(path)
	var tile := layer.get_cell_tile_data(Vector2i(x, y))
	var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(Vector2i(x, y)))
	var at := layer.get_cell_atlas_coords(Vector2i(x, y))
	var values := {"probability": tile.probability, "seconds": source.get_tile_animation_total_duration(at)}
	values.frames = source.get_tile_animation_frames_count(at)
	for index in layer.tile_set.get_custom_data_layers_count():
		values[layer.tile_set.get_custom_data_layer_name(index)] = tile.get_custom_data_by_layer_id(index)
	return values


## Tells for each point whether a body covers it.
func solid(points: Array) -> Array:
	var query := PhysicsPointQueryParameters2D.new()
	query.exclude = [scene.get_node("Player").get_rid()]
	return points.map(func(point):
		query.position = pixels(point)
		return not scene.get_world_2d().direct_space_state.intersect_point(query, 1).is_empty())


## Holds some keys, and returns where the player gets to.
func walk(start: Variant, keys: Array, frames: int) -> Array:
	var player: Node2D = scene.get_node("Player")
	if start:
		player.position = pixels(start)
	for pressed in [true, false]:
		for key in keys:
			var event := InputEventKey.new()
			event.keycode = OS.find_keycode_from_string(key)
			event.physical_keycode = event.keycode
			event.pressed = pressed
			Input.parse_input_event(event)
		Input.flush_buffered_events()
		for frame in frames if pressed else 1:
			await physics_frame
	return in_cells(player.position)


func path(start: Array, end: Array) -> Array:
	var map := scene.get_world_2d().navigation_map
	await settle()
	return Array(NavigationServer2D.map_get_path(map, pixels(start), pixels(end), true)).map(in_cells)


## Paints with Godot's own terrain brush.
func brush(path: String, cells: Array, name: String) -> void:
	var layer: TileMapLayer = scene.get_node(path)
	for index in layer.tile_set.get_terrains_count(0):
		if layer.tile_set.get_terrain_name(0, index) == name:
			layer.set_cells_terrain_connect(cells.map(func(at): return Vector2i(at[0], at[1])), 0, index)
	await settle()


## Lists the terrains at each tile's top left, top right, bottom left and bottom right.
func corners(path: String) -> Array:
	var layer: TileMapLayer = scene.get_node(path)
	return each_cell(func(cell):
		var tile := layer.get_cell_tile_data(cell)
		return [11, 15, 7, 3].map(func(bit):
			return tile.get_terrain_peering_bit(bit) if tile and tile.terrain_set == 0 else -1))


func nodes() -> Dictionary:
	var all := {}
	for node in [scene] + scene.find_children("*"):
		var about := {"class": node.get_class(), "visible": node.visible, "opacity": node.modulate.a}
		about.merge({"at": in_cells(node.global_position), "z": node.z_index, "sorts": node.y_sort_enabled})
		about.merge({"filter": node.texture_filter, "meta": {}})
		for name in node.get_meta_list():
			if name != "_rules":
				about.meta[name] = [type_string(typeof(node.get_meta(name))), node.get_meta(name)]
		all[str(scene.get_path_to(node))] = about
	return all


## Draws the whole map without the player.
func picture(file: String) -> void:
	var view := SubViewport.new()
	view.size = Vector2(terrain.get_used_rect().size) * side
	view.world_2d = root.world_2d
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	scene.get_node("Player").hide()
	await settle()
	view.get_texture().get_image().save_png(file)
	scene.get_node("Player").show()
	view.free()


func screen(file: String) -> void:
	await settle()
	root.get_texture().get_image().save_png(file)


## Lists the atlas coordinates of a layer whose tiles lie between the cells.
func tiles(path: String) -> Array:
	var layer: TileMapLayer = scene.get_node(path)
	return each_cell(func(at): return [layer.get_cell_atlas_coords(at).x, layer.get_cell_atlas_coords(at).y], 1)
