@tool
extends RefCounted
# What the 2D and the 3D turret share: feeds the library's turret, and fires for it.

const Complaint := preload("complaint.gd")
const Vectors := preload("vectors.gd")

var state := &"idle"
var reason := &""
# In radians from the rest direction.
var yaw := 0.0
var pitch := 0.0
var reload_progress := 1.0
var is_triggered := false
var complaint := Complaint.new()

var _mount := LobshotMount.new()
# What the library was last given, and its answer.
var _settings := {}
var _verdict := {}
# The last frame's positions of the turret and its target, by instance id.
var _last_positions := {}


# Limits as the library takes them: none for a whole circle, so that it can turn the short way.
static func limits(degrees: Vector2) -> Variant:
	return null if degrees.y - degrees.x >= 360.0 else degrees


# `basis` is the node's rotation in 3D, and `settings` are those that differ between 2D and 3D.
func step(node: Node, delta: float, basis: Basis, settings: Dictionary) -> void:
	# While the game's clock stands, no shot flies.
	if delta == 0.0:
		return
	var answer := _track(node, delta, basis, settings)
	complaint.make(node, answer.get("error", ""))
	yaw = answer.get("yaw", yaw)
	pitch = answer.get("pitch", pitch)
	reload_progress = answer.get("reload_progress", reload_progress)
	reason = answer.get("reason", "invalid_input" if answer.has("error") else "")
	_enter(node, answer.get("state", "idle"))


func fire_if_wanted(node: Node) -> void:
	var is_wanted: bool = (is_triggered or node.fires_at_will) and Engine.time_scale > 0.0
	is_triggered = false
	var launch := _mount._fire() if is_wanted and state == &"ready" else {}
	if launch.is_empty():
		return
	var gun: LobshotGun = node.gun
	var shot := gun._shot_of(launch)
	var projectile := gun.launch(shot, _top_of(node)) if gun.projectile else null
	if projectile is PhysicsBody2D or projectile is PhysicsBody3D:
		var carrier := node.get_parent()
		while carrier != null:
			if carrier is PhysicsBody2D if projectile is Node2D else carrier is PhysicsBody3D:
				projectile.add_collision_exception_with(carrier)
			carrier = carrier.get_parent()
	reload_progress = 0.0
	_enter(node, &"reloading")
	node.fired.emit(projectile, shot)


func _track(node: Node, delta: float, basis: Basis, settings: Dictionary) -> Dictionary:
	var gun: LobshotGun = node.gun
	var problem := Complaint.about_gun(node, gun)
	if problem != "":
		return {"error": problem}
	settings.merge({
		"reload": node.reload_time,
		"scatter": node.scatter_degrees,
		"seed": _settings.get("seed") if _settings else node.get_path().hash(),
	})
	settings.merge(gun._settings)
	if settings != _settings:
		_settings = settings
		_verdict = _mount._configure(settings)
	if _verdict.has("error") or Engine.is_editor_hint():
		return _verdict
	var last := _last_positions
	_last_positions = {}
	var base := _motion(node, last, delta)
	base.rotation = basis.get_rotation_quaternion()
	var target := {}
	if Vectors.is_placed_node(node.target, gun._is_flat):
		if node.target.has_method(&"lobshot_target"):
			target = LobshotTarget._describe(node.target, gun._is_flat)
		else:
			target = _motion(node.target, last, delta)
	var world := gun._world(node, [node.target]) if node.avoids_obstacles and target else {}
	for part: Dictionary in [target, world]:
		if part.has("error"):
			return part
	# A velocity that is not known yet must not be taken for standing still.
	if base.has("is_guess") or target.has("is_guess"):
		return {"state": "turning" if target else "idle"}
	return _mount._track(delta, base, target, world)


# A node's position and velocity. One that reports no velocity is watched from frame to frame.
func _motion(node: Node, last: Dictionary, delta: float) -> Dictionary:
	var id := node.get_instance_id()
	var position := Vectors.to_3d(node.global_position)
	_last_positions[id] = position
	var velocity: Variant = Vectors.velocity_of(node)
	if velocity != null:
		return LobshotTarget._steady(position, velocity)
	var motion := LobshotTarget._steady(position, (position - last.get(id, position)) / delta)
	if not last.has(id):
		motion.is_guess = true
	return motion


func _enter(node: Node, next: StringName) -> void:
	if next != state:
		state = next
		node.state_changed.emit(state)


# The root of the scene that the node is in, which outlives the turret and shares its world.
static func _top_of(node: Node) -> Node:
	while not (node.get_parent() is Viewport or node.get_parent() is CanvasLayer):
		node = node.get_parent()
	return node
