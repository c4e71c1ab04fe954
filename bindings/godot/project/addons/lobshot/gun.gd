@tool
class_name LobshotGun
extends LobshotSolver
## Aims one kind of projectile, in 2D or 3D.
##
## [codeblock]
## var shot := gun.aim(self, enemy)
## if shot.hits:
##     gun.launch(shot, get_parent())
## else:
##     print(shot.message)
## [/codeblock]
## The quickest calls are [code]velocity_3d(from, to, target_velocity = Vector3.ZERO)[/code] and
## [code]velocity_2d()[/code]. They give only the launch velocity, or a zero vector if no shot hits.
## [br][br]
## It reads gravity, damping, the tick rate, the time scale and the physics engine from the project
## and the projectile, once in each physics frame in which it is used. Lengths are metres in 3D and
## pixels in 2D. Use it from the main thread.

## What is fixed about a shot.
enum Request {
	## The launch [member speed].
	SPEED,
	## The launch [member angle_degrees].
	ANGLE,
	## The [member flight_time].
	TIME,
	## The [member apex_height].
	APEX,
	## The [member lateral_speed].
	LATERAL_SPEED,
	## Nothing: the slowest launch that hits.
	LEAST_SPEED,
}

## Which of the arcs to a target is fired.
enum Arc {
	## The quickest one that is not refused.
	PREFER_LOW,
	## The slowest one that is not refused.
	PREFER_HIGH,
	## Only the quickest.
	LOW,
	## Only the slowest.
	HIGH,
}

## The order in which a script moves its projectile in [code]_physics_process[/code].
enum ScriptOrder {
	## It changes the velocity and then moves, as Godot's [CharacterBody3D] template does.
	GRAVITY_THEN_MOVE,
	## It moves and then changes the velocity.
	MOVE_THEN_GRAVITY,
}

const Physics := preload("physics.gd")
const Space := preload("space.gd")
const Vectors := preload("vectors.gd")

# The property that holds each request's number.
const _AMOUNTS: Array[StringName] = [
	&"speed", &"angle_degrees", &"flight_time", &"apex_height", &"lateral_speed", &"max_speed"
]

## The scene that is fired. Its root is a rigid body, or a node that a script moves. Its settings
## are read as they are saved, so those that it changes in [code]_ready[/code] are not seen.
@export var projectile: PackedScene:
	set(value):
		projectile = value
		_saved = {}
		_set_fresh(false)
## What is fixed about a shot.
@export var request := Request.SPEED:
	set(value):
		request = value
		_set_fresh(false)
		notify_property_list_changed()
## The launch speed, in units a second.
@export var speed := 20.0:
	set(value):
		speed = value
		_set_fresh(false)
## The launch angle above level.
@export_range(-90.0, 90.0, 0.1) var angle_degrees := 45.0:
	set(value):
		angle_degrees = value
		_set_fresh(false)
## The seconds from the launch to the hit.
@export var flight_time := 1.0:
	set(value):
		flight_time = value
		_set_fresh(false)
## How far above the gun the shot climbs.
@export var apex_height := 5.0:
	set(value):
		apex_height = value
		_set_fresh(false)
## The level part of the launch speed, in units a second.
@export var lateral_speed := 10.0:
	set(value):
		lateral_speed = value
		_set_fresh(false)
## Where the speed is not fixed, a faster launch than this is refused. 0 sets no limit.
@export var max_speed := 0.0:
	set(value):
		max_speed = value
		_set_fresh(false)
## Which of the arcs to a target is fired.
@export var arc := Arc.PREFER_LOW:
	set(value):
		arc = value
		_set_fresh(false)

@export_group("Barrel")
## The distance from where the gun turns to where shots start.
@export var barrel_length := 0.0:
	set(value):
		barrel_length = value
		_set_fresh(false)
## The lowest and the highest launch angle above level. A [LobshotTurret2D] has
## [member LobshotTurret2D.rotation_limits_degrees] instead.
@export var pitch_limits_degrees := Vector2(-90.0, 90.0):
	set(value):
		pitch_limits_degrees = value
		_set_fresh(false)
## The share of the shooter's velocity that a shot keeps.
@export_range(0.0, 1.0) var inherit_velocity := 0.0:
	set(value):
		inherit_velocity = value
		_set_fresh(false)
## A shot that takes more seconds than this is refused.
@export var lifetime := 30.0:
	set(value):
		lifetime = value
		_set_fresh(false)
## A touch this near to the target is an arrival, not an obstacle, as for a blast. With 0 the shot
## must reach the target, or the ground that it lies on.
@export var arrival_distance := 0.0

@export_group("Moved by a script", "script_")
## For a projectile that is not a rigid body: the order of its script's two lines.
@export var script_order := ScriptOrder.GRAVITY_THEN_MOVE:
	set(value):
		script_order = value
		_set_fresh(false)
## Whether its script uses the project's gravity, and not [member script_gravity].
@export var script_uses_project_gravity := true:
	set(value):
		script_uses_project_gravity = value
		_set_fresh(false)
## Its script's own gravity, downward, in units a second².
@export var script_gravity := 9.8:
	set(value):
		script_gravity = value
		_set_fresh(false)
## For a script with [code]velocity *= 1.0 - damp * delta[/code] just before it adds gravity.
@export var script_damp := 0.0:
	set(value):
		script_damp = value
		_set_fresh(false)
## For previews of a script with [code]velocity = velocity.bounce(normal) * share[/code]. With 0 the
## path ends at the first contact.
@export_range(0.0, 1.0) var script_bounce := 0.0

## A body that exists, whose settings are read in place of [member projectile]'s.
var body: Node:
	set(value):
		body = value
		_set_fresh(false)

# What the projectile's scene says: its "flight" and its "contacts".
var _saved := {}
# What the library was last given, and what it found wrong with that.
var _settings := {}
var _settings_problem := ""
var _problem := ""
var _is_flat := false
# The viewport whose world the settings were last read in.
var _viewport: Viewport
# The bodies that it has launched and that are on their own collision mask, by RID.
var _launched := {}


## A gun for a body that exists, with a fixed speed.
static func for_body(existing: Node, launch_speed: float) -> LobshotGun:
	var gun := LobshotGun.new()
	gun.body = existing
	gun.speed = launch_speed
	return gun


## The shot from [param from], a point or a node, that hits [param target], which is a point, a
## node or a [LobshotTarget].
func aim(from: Variant, target: Variant) -> LobshotShot:
	return _reported(_shot(from, target, false))


## Like [method aim], but an arc is refused if it touches something on the projectile's collision
## mask. The shooter, a target that is a node, and the gun's own shots in flight do not count.
func aim_around(from: Node, target: Variant) -> LobshotShot:
	return _reported(_shot(from, target, true))


## Adds a new [member projectile] to [param parent], on its way along [param shot]. A rigid body is
## given its [code]linear_velocity[/code], and any other node its [code]velocity[/code].
func launch(shot: LobshotShot, parent: Node) -> Node:
	if shot == null or not shot.hits or projectile == null or not is_instance_valid(parent):
		push_error("lobshot: launch() needs a shot that hits, a parent and the gun's projectile")
		return null
	var node := projectile.instantiate()
	var property := &"linear_velocity" if node is RigidBody2D or node is RigidBody3D else &"velocity"
	if property not in node:
		push_error("lobshot: a projectile that a script moves needs a variable called velocity")
		node.free()
		return null
	node.top_level = true
	node.position = shot.origin
	node.set(property, shot.velocity)
	if (node is PhysicsBody2D or node is PhysicsBody3D) and node.collision_layer & node.collision_mask:
		_launched[node.get_rid()] = node
		node.tree_exiting.connect(_forget.bind(node.get_rid()), CONNECT_ONE_SHOT)
	parent.add_child(node)
	return node


## Reads the project and the projectile again, for a change made earlier in this physics frame.
func refresh() -> void:
	_saved = {}
	_set_fresh(false)


func _validate_property(property: Dictionary) -> void:
	var is_used: bool = (
		_AMOUNTS.find(property.name) == request
		or (property.name == "max_speed" and request != Request.SPEED)
	)
	if StringName(property.name) in _AMOUNTS and not is_used:
		property.usage = PROPERTY_USAGE_NO_EDITOR


# The library calls this before its first quick solve in a frame.
func _is_usable() -> bool:
	if _prepare(null) != "":
		push_error("lobshot: " + _problem)
		_set_fresh(false)
	return _problem == ""


# Brings the library's settings up to date for the node's world, and gives what is wrong, if anything.
func _prepare(node: Node) -> String:
	if node == null and is_instance_valid(body) and body.is_inside_tree():
		node = body
	var viewport := node.get_viewport() if node else null
	if _is_fresh() and viewport == _viewport:
		return _problem
	_viewport = viewport
	var settings := _read_settings()
	if not settings.has("error") and settings != _settings:
		_settings = settings
		_settings_problem = _configure(settings)
	_problem = settings.get("error", _settings_problem)
	_set_fresh(_problem == "")
	return _problem


func _read_settings() -> Dictionary:
	var flight := _read_projectile("flight")
	if flight.is_empty():
		return {"error": "the gun needs a projectile scene or a body, which is a Node2D or a Node3D"}
	_is_flat = flight.is_flat
	var world := Physics.read_world(_viewport, _is_flat)
	var settings := Physics.rigid_settings(flight, world) if flight.is_rigid else {
		"acceleration": (
			world.gravity if script_uses_project_gravity
			else Vector3(0.0, script_gravity if _is_flat else -script_gravity, 0.0)
		),
		"damp": script_damp,
		"moves_first": script_order == ScriptOrder.MOVE_THEN_GRAVITY,
	}
	# A game whose clock stands still is taken to go on at its usual pace.
	var pace := Engine.time_scale if Engine.time_scale != 0.0 else 1.0
	settings.merge({
		"is_flat": _is_flat,
		"dt": pace / Engine.physics_ticks_per_second,
		"request": request,
		"amount": get(_AMOUNTS[clampi(request, 0, _AMOUNTS.size() - 1)]),
		"max_speed": max_speed if max_speed != 0.0 and request != Request.SPEED else null,
		"arc": arc,
		"barrel": barrel_length,
		"pitch_limits": pitch_limits_degrees,
		"inherit": inherit_velocity,
		"lifetime": lifetime,
	})
	# Jolt cuts a faster launch, at once or in the first step, by whether the body is in the tree yet.
	# Below the cap that makes no difference.
	var cap: Variant = settings.get("jolt_speed_cap")
	if cap != null and request == Request.SPEED and speed > cap:
		settings.amount = cap
	elif cap != null and request != Request.SPEED and (max_speed == 0.0 or max_speed > cap):
		settings.max_speed = cap
	return settings


# The projectile's "flight" or "contacts", or nothing if there is no projectile.
func _read_projectile(part: String) -> Dictionary:
	if is_instance_valid(body):
		if not (body is Node2D or body is Node3D):
			return {}
		return Physics.read_flight(body) if part == "flight" else Physics.read_contacts(body)
	# In the editor the scene may have been changed since.
	var is_stale := _saved.is_empty() or (Engine.is_editor_hint() and part == "flight")
	if is_stale and projectile != null and projectile.can_instantiate():
		var node := projectile.instantiate()
		if node is Node2D or node is Node3D:
			_saved = {"flight": Physics.read_flight(node), "contacts": Physics.read_contacts(node)}
		node.free()
	return _saved.get(part, {})


# The node's physics space as the library takes it, or a dictionary with only "error".
func _world(node: Node, left_out: Array) -> Dictionary:
	var world := _read_projectile("contacts").duplicate()
	var nodes := (left_out + [node, body]).filter(Vectors.is_placed_node.bind(_is_flat))
	# Its own shots will have moved on, unless they have come to rest.
	var flying := _launched.keys().filter(func(rid: RID) -> bool: return not _launched[rid].get(&"sleeping"))
	var space := Space.new(node, world.duplicate(), nodes, flying)
	if not space.is_open():
		return {"error": "with physics on its own thread, obstacles can be seen only in _physics_process"}
	world.merge({"space": space, "arrival_distance": arrival_distance, "bounce": script_bounce})
	return world


func _forget(rid: RID) -> void:
	_launched.erase(rid)


func _shot(from: Variant, target: Variant, sees_obstacles: bool) -> LobshotShot:
	var answer := _answer(from, target, sees_obstacles)
	if answer.has("error"):
		answer = {"reason": "invalid_input", "message": answer.error}
	return _shot_of(answer)


func _answer(from: Variant, target: Variant, sees_obstacles: bool) -> Dictionary:
	var is_node: bool = is_instance_valid(from) and from is Node and from.is_inside_tree()
	if _prepare(from if is_node else null) != "":
		return {"error": _problem}
	var shooter: Dictionary
	if Vectors.is_placed_node(from, _is_flat):
		var velocity := Vectors.carried_velocity(from) if inherit_velocity != 0.0 else Vector3.ZERO
		shooter = {"position": Vectors.position_of(from), "velocity": velocity}
	elif Vectors.is_vector(from, _is_flat):
		shooter = {"position": Vectors.to_3d(from), "velocity": Vector3.ZERO}
	else:
		var kind := "2" if _is_flat else "3"
		return {"error": "the shooter must be a Vector%s, or a Node%sD in the tree" % [kind, kind]}
	var described := LobshotTarget._describe(target, _is_flat)
	var world := _world(from, [target]) if sees_obstacles else {}
	for part: Dictionary in [described, world]:
		if part.has("error"):
			return part
	return _aim(shooter, described, world)


func _shot_of(answer: Dictionary) -> LobshotShot:
	var shot := LobshotShot.new()
	shot.hits = not answer.has("reason")
	for name: String in ["origin", "velocity", "direction", "impact", "blocked_at"]:
		shot.set(name, Vectors.from_3d(answer.get(name, Vector3.ZERO), _is_flat))
	shot.time = answer.get("time", 0.0)
	shot.reason = answer.get("reason", "")
	shot.message = answer.get("message", "")
	shot.speed_needed = answer.get("speed_needed", 0.0)
	return shot


static func _reported(shot: LobshotShot) -> LobshotShot:
	if shot.reason == &"invalid_input":
		push_error("lobshot: " + shot.message)
	return shot
