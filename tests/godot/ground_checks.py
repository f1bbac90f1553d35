"""Runs GDScript in a Godot project for the tests of Grounds and of the recipes, and reads what it reports."""

import json
import re
from textwrap import indent

from tests.godot import engine

_SCRIPT = """extends SceneTree

var given = JSON.parse_string(FileAccess.get_file_as_string("res://given.json"))

func _initialize():
	await process_frame
	var found = await check()
	FileAccess.open("res://found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()

func steps(count):
	for step in count:
		await physics_frame

func add(node):
	root.add_child(node)
	return node

func with_ball(body, place, radius):
	var collider = CollisionShape2D.new()
	collider.shape = CircleShape2D.new()
	collider.shape.radius = radius
	body.add_child(collider)
	body.position = Vector2(place[0], place[1])
	return add(body)

# Drops a box of 8 pixels from each place for five seconds. Gives its place, and how far it went in the last.
func drop(places):
	var boxes = []
	for place in places:
		var box = RigidBody2D.new()
		var collider = CollisionShape2D.new()
		collider.shape = RectangleShape2D.new()
		collider.shape.size = Vector2(8, 8)
		box.add_child(collider)
		box.collision_layer = 0
		box.lock_rotation = true
		box.position = Vector2(place[0], place[1])
		boxes.append(add(box))
	await steps(240)
	var before = boxes.map(func(box): return box.position)
	await steps(60)
	var ends = []
	for box in boxes:
		ends.append([box.position.x, box.position.y, box.position.distance_to(before.pop_front())])
	return ends

func check():
"""


def found_by(project, body, **given):
    """Import a project's files, run `body` as a function, and return its result. Godot must not complain."""
    (project / "project.godot").write_text("config_version=5\n")
    (project / "given.json").write_text(json.dumps(given))
    (project / "check.gd").write_text(_SCRIPT + indent(body.replace("    ", "\t"), "\t") + "\n")
    has_resources = any(path.suffix in (".png", ".glb") for path in project.rglob("*"))
    printed = engine.run(project, "--import") if has_resources else ""
    # After an error in a script, only the limit on frames ends the run.
    printed += engine.run(project, "--fixed-fps", "60", "--quit-after", "5000", "--script", "check.gd")
    assert not re.findall("(?:ERROR|WARNING).*\n.*", printed)
    return json.loads((project / "found.json").read_text())


def drop_places(ground, *, roofed):
    """Find places 30 pixels above a nearly level floor, in caves or under the sky, one to a column."""
    solid, places = ground.cells != 0, []
    for x in range(20, ground.size[0] - 20, 16):
        for floor in (solid[1:, x] & ~solid[:-1, x]).nonzero()[0].tolist():
            room, base = (
                solid[floor - 40 : floor - 2, x - 8 : x + 8],
                solid[floor + 4 : floor + 9, x - 8 : x + 8],
            )
            if floor > 40 and not room.any() and base.all() and solid[:floor, x].any() == roofed:
                places.append([x, floor - 30])
                break
    return places


def assert_at_rest(places, boxes):
    """Assert that each box lies still on the floor below its place."""
    assert len(boxes) == len(places) >= 3
    for (x, y), (box_x, box_y, moved) in zip(places, boxes, strict=True):
        assert abs(box_x - x) < 8
        assert abs(box_y + 4 - (y + 31)) < 6
        assert moved < 1
