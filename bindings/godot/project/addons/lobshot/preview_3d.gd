@tool
class_name LobshotPreview3D
extends Node3D
## Draws the path of a shot, with its bounces, in the game and in the editor.
##
## With a [member target] it shows the shot that hits it. Without one it shows the shot along the
## node's -Z axis. It bounces off everything on the projectile's collision mask, except the bodies
## that it is a part of. It does no work while it is hidden.

const Sight := preload("sight.gd")

# How much larger than the others a contact's dot is.
const _CONTACT_SCALE := 3.0

## The gun whose shot is shown.
@export var gun: LobshotGun
## What is aimed at, if anything.
@export var target: Node3D
## Whether the shot at the target takes an arc that is clear of obstacles.
@export var avoids_obstacles := false
## The most seconds of flight that are shown. A shot at the target is shown at least that far.
@export_range(0.1, 30.0, 0.1, "suffix:s") var duration := 4.0
## The path ends at the contact after this many bounces.
@export_range(0, 16) var max_bounces := 2
## The colour of the dots.
@export var color := Color(1.0, 0.8, 0.2)
## The radius of the dots, of which there is one for each physics step. 0 draws nothing.
@export_range(0.0, 1.0, 0.01, "suffix:m") var dot_radius := 0.06

## The projectile's global position at the launch and after each physics step.
var points: PackedVector3Array:
	get:
		return _sight.points
## The global points at which it strikes something.
var contacts: PackedVector3Array:
	get:
		return _sight.contacts
## The shot that is shown, to pass to [method LobshotGun.launch], or the reason why there is none.
## It is null while the node has a warning about its gun.
var shot: LobshotShot:
	get:
		return _sight.shot

var _sight := Sight.new()
var _dots := MultiMeshInstance3D.new()


func _init() -> void:
	var dot := SphereMesh.new()
	dot.radius = 1.0
	dot.height = 2.0
	dot.radial_segments = 8
	dot.rings = 4
	dot.material = StandardMaterial3D.new()
	dot.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_dots.multimesh = MultiMesh.new()
	_dots.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	_dots.multimesh.mesh = dot
	_dots.top_level = true
	_dots.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(_dots, false, INTERNAL_MODE_FRONT)


func _physics_process(_delta: float) -> void:
	if is_visible_in_tree():
		update()


## Works out the path now, without waiting for the next physics frame.
func update() -> void:
	_sight.update(self, -global_basis.z.normalized())
	var centres := points + contacts if dot_radius > 0.0 else PackedVector3Array()
	_dots.multimesh.mesh.material.albedo_color = color
	_dots.multimesh.instance_count = centres.size()
	for index in centres.size():
		var radius := dot_radius * (1.0 if index < points.size() else _CONTACT_SCALE)
		var place := Transform3D(Basis.from_scale(Vector3.ONE * radius), centres[index])
		_dots.multimesh.set_instance_transform(index, place)


func _get_configuration_warnings() -> PackedStringArray:
	return _sight.complaint.warnings()
