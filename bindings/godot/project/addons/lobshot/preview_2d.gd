@tool
class_name LobshotPreview2D
extends Node2D
## Draws the path of a shot, with its bounces, in the game and in the editor.
##
## With a [member target] it shows the shot that hits it. Without one it shows the shot along the
## node's X axis. It bounces off everything on the projectile's collision mask, except the bodies
## that it is a part of. It does no work while it is hidden.

const Sight := preload("sight.gd")
const Vectors := preload("vectors.gd")

# A contact's radius, in line widths.
const _CONTACT_SCALE := 2.5

## The gun whose shot is shown.
@export var gun: LobshotGun
## What is aimed at, if anything.
@export var target: Node2D
## Whether the shot at the target takes an arc that is clear of obstacles.
@export var avoids_obstacles := false
## The most seconds of flight that are shown. A shot at the target is shown at least that far.
@export_range(0.1, 30.0, 0.1, "suffix:s") var duration := 4.0
## The path ends at the contact after this many bounces.
@export_range(0, 16) var max_bounces := 2
## The colour of the line.
@export var color := Color(1.0, 0.8, 0.2)
## The width of the line. 0 draws nothing.
@export_range(0.0, 20.0, 0.1, "suffix:px") var width := 2.0

## The projectile's global position at the launch and after each physics step.
var points := PackedVector2Array()
## The global points at which it strikes something.
var contacts := PackedVector2Array()
## The shot that is shown, to pass to [method LobshotGun.launch], or the reason why there is none.
## It is null while the node has a warning about its gun.
var shot: LobshotShot:
	get:
		return _sight.shot

var _sight := Sight.new()


func _physics_process(_delta: float) -> void:
	if is_visible_in_tree():
		update()


## Works out the path now, without waiting for the next physics frame.
func update() -> void:
	_sight.update(self, Vectors.to_3d(global_transform.x.normalized()))
	points = Array(_sight.points).map(Vectors.from_3d.bind(true))
	contacts = Array(_sight.contacts).map(Vectors.from_3d.bind(true))
	queue_redraw()


func _draw() -> void:
	if points.size() < 2 or width <= 0.0:
		return
	draw_set_transform_matrix(global_transform.affine_inverse())
	draw_polyline(points, color, width, true)
	for contact in contacts:
		draw_circle(contact, _CONTACT_SCALE * width, color)


func _get_configuration_warnings() -> PackedStringArray:
	return _sight.complaint.warnings()
