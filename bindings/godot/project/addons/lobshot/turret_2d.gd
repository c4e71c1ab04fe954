@tool
class_name LobshotTurret2D
extends Node2D
## Turns toward a moving target, reloads, and fires when the shot will hit.
##
## The barrel turns around the node's origin, and rests along its X axis. The node itself does not
## turn, so it can ride on a vehicle or hang on a wall.

## It has fired. [param projectile] is null if the gun has no [member LobshotGun.projectile], and
## the game then launches its own from [param shot].
signal fired(projectile: Node2D, shot: LobshotShot)
## Its [member state] has changed.
signal state_changed(state: StringName)

const Gunner := preload("gunner.gd")
const Vectors := preload("vectors.gd")

## Its projectile, speed, barrel and arcs.
@export var gun: LobshotGun
## What it follows, if anything. For one that does not keep its velocity, see [LobshotTarget].
@export var target: Node2D
## Whether it fires whenever it is ready. Otherwise call [method fire].
@export var fires_at_will := true
## Whether it holds fire, or takes the other arc, when something on the projectile's collision mask
## is in the way.
@export var avoids_obstacles := true
## The seconds from one shot until the next is loaded.
@export_range(0.0, 10.0, 0.01, "or_greater", "suffix:s") var reload_time := 1.0
## The standard deviation of its aim.
@export_range(0.0, 45.0, 0.01) var scatter_degrees := 0.0

@export_group("Turning")
## How fast it turns, in degrees a second.
@export var rotation_speed_degrees := 90.0
## How far it can turn anticlockwise, which is negative, and clockwise. A whole circle is no limit.
@export var rotation_limits_degrees := Vector2(-180.0, 180.0)
## A child whose rotation it sets.
@export var barrel_node: Node2D

## One of [code]idle[/code], [code]out_of_range[/code], [code]gave_up[/code],
## [code]cannot_bear[/code], [code]blocked[/code], [code]reloading[/code], [code]turning[/code] and
## [code]ready[/code].
var state: StringName:
	get:
		return _gunner.state
## Why it has no shot, as in [member LobshotShot.reason]; otherwise empty.
var reason: StringName:
	get:
		return _gunner.reason
## How far the reload has come, from 0 to 1.
var reload_progress: float:
	get:
		return _gunner.reload_progress

var _gunner := Gunner.new()


func _init() -> void:
	# It must see the turret and the target after their scripts have moved them.
	process_physics_priority = 100


func _physics_process(delta: float) -> void:
	var ahead := Vectors.to_3d(global_transform.x)
	var below := Vectors.to_3d(global_transform.y)
	# A node that is mirrored in 2D has been turned over in 3D.
	var basis := Basis(ahead, below, ahead.cross(below))
	_gunner.step(self, delta, basis, {
		"yaw_rate": rotation_speed_degrees,
		"pitch_rate": rotation_speed_degrees,
		"yaw_limits": Gunner.limits(rotation_limits_degrees),
		"pitch_limits": null,
	})
	if Engine.is_editor_hint():
		return
	if is_instance_valid(barrel_node):
		barrel_node.rotation = _gunner.yaw
	_gunner.fire_if_wanted(self)


## Pulls the trigger. It fires in the turret's next physics step if it is ready then, since only
## there is its aim up to date. [signal fired] tells whether it did.
func fire() -> void:
	_gunner.is_triggered = true


func _get_configuration_warnings() -> PackedStringArray:
	return _gunner.complaint.warnings()
