@tool
class_name LobshotTurret3D
extends Node3D
## Turns toward a moving target, reloads, and fires when the shot will hit.
##
## The barrel turns around the node's origin, and rests along its -Z axis. The node itself does not
## turn, so it can ride on a vehicle or hang on a wall.

## It has fired. [param projectile] is null if the gun has no [member LobshotGun.projectile], and
## the game then launches its own from [param shot].
signal fired(projectile: Node3D, shot: LobshotShot)
## Its [member state] has changed.
signal state_changed(state: StringName)

const Gunner := preload("gunner.gd")

## Its projectile, speed, barrel and arcs.
@export var gun: LobshotGun
## What it follows, if anything. For one that does not keep its velocity, see [LobshotTarget].
@export var target: Node3D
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
## How fast it turns left and right, in degrees a second.
@export var yaw_speed_degrees := 90.0
## How fast it turns up and down, in degrees a second.
@export var pitch_speed_degrees := 60.0
## How far it can turn to the right, which is negative, and to the left. A whole circle is no limit.
@export var yaw_limits_degrees := Vector2(-180.0, 180.0)
## A child whose Y rotation it sets.
@export var yaw_node: Node3D
## The barrel, whose X rotation it sets: [member yaw_node] itself, or a child of that.
@export var pitch_node: Node3D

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
	_gunner.step(self, delta, global_basis, {
		"yaw_rate": yaw_speed_degrees,
		"pitch_rate": pitch_speed_degrees,
		"yaw_limits": Gunner.limits(yaw_limits_degrees),
	})
	if Engine.is_editor_hint():
		return
	if is_instance_valid(yaw_node):
		yaw_node.rotation.y = _gunner.yaw
	if is_instance_valid(pitch_node):
		pitch_node.rotation.x = _gunner.pitch
	_gunner.fire_if_wanted(self)


## Pulls the trigger. It fires in the turret's next physics step if it is ready then, since only
## there is its aim up to date. [signal fired] tells whether it did.
func fire() -> void:
	_gunner.is_triggered = true


func _get_configuration_warnings() -> PackedStringArray:
	return _gunner.complaint.warnings()
