@tool
class_name LobshotTarget
extends RefCounted
## A target's motion from now on.
##
## Points and nodes are targets as they are, and a node is taken to keep its velocity. A node that
## knows better can say so:
## [codeblock]
## func lobshot_target() -> LobshotTarget:
##     return LobshotTarget.following(self, speed)
## [/codeblock]

const Vectors := preload("vectors.gd")

var _fields := {}
# The vectors that it was given, so that a gun can check their kind.
var _vectors := []


## A target with a constant velocity, and optionally a constant acceleration.
static func moving(
	position: Variant, velocity: Variant, acceleration: Variant = null
) -> LobshotTarget:
	var target := LobshotTarget.new()
	target._vectors = [position, velocity] + ([] if acceleration == null else [acceleration])
	target._fields = {"position": position, "velocity": velocity, "acceleration": acceleration}
	return target


## A target that is at the first of [param points] now, and goes through the others at
## [param speed]. It stops at the last, or with [param loops] goes on to the first again.
static func route(points: Variant, speed: float, loops := false) -> LobshotTarget:
	var target := LobshotTarget.new()
	if points is PackedVector2Array or points is PackedVector3Array:
		target._vectors = Array(points.slice(0, 1))
	else:
		target._vectors = points.duplicate() if points is Array else [null]
	target._fields = {"route": points, "speed": speed, "loops": loops}
	return target


## A [PathFollow2D] or [PathFollow3D] whose [code]progress[/code] changes by [param speed] each
## second. One that loops on an open curve is not aimed at beyond the curve's end.
static func following(follower: Node, speed: float) -> LobshotTarget:
	var is_follower := follower is PathFollow2D or follower is PathFollow3D
	var track := follower.get_parent() if is_follower else null
	if not (track is Path2D or track is Path3D) or track.curve == null:
		return route(null, speed)
	var curve: Resource = track.curve
	if speed == 0.0 or curve.get_baked_length() == 0.0:
		return moving(follower.global_position, follower.global_position * 0.0)
	var local: Variant = curve.get_baked_points().duplicate()
	if speed < 0.0:
		local.reverse()
	# Its offsets from the curve are taken to stay as they are now.
	var placing: Variant = track.global_transform
	placing.origin += follower.global_position - placing * curve.sample_baked(follower.progress)
	var is_closed: bool = local[0].is_equal_approx(local[-1])
	var target := route(placing * local, absf(speed), follower.loop and is_closed)
	target._fields.merge({
		"vanishes": follower.loop and not is_closed,
		"travelled": follower.progress if speed > 0.0 else curve.get_baked_length() - follower.progress,
		"unscaled": local,
	})
	return target


## A target on any path: [param position_at] takes the seconds from now and gives a point. It is
## called some hundreds of times for one shot.
static func path(position_at: Callable) -> LobshotTarget:
	var target := LobshotTarget.new()
	target._fields = {"path": position_at}
	return target


# Any target as the library takes it, or a dictionary with only "error".
static func _describe(target: Variant, is_flat: bool) -> Dictionary:
	var kind := "2" if is_flat else "3"
	if Vectors.is_placed_node(target, is_flat):
		# The editor runs no game's scripts.
		if Engine.is_editor_hint() or not target.has_method(&"lobshot_target"):
			return _steady(Vectors.position_of(target), Vectors.carried_velocity(target))
		target = target.lobshot_target()
	if Vectors.is_vector(target, is_flat):
		return _steady(target, Vector3.ZERO)
	if not is_instance_valid(target) or not target is LobshotTarget:
		var expected := "a Vector%s, a Node%sD in the tree or a LobshotTarget" % [kind, kind]
		return {"error": "the target must be " + expected}
	for vector: Variant in target._vectors:
		if not Vectors.is_vector(vector, is_flat):
			return {"error": "the target must be made from Vector%ss or a PathFollow%sD" % [kind, kind]}
	var fields: Dictionary = target._fields.duplicate()
	if fields.has("path"):
		var position_at: Callable = fields.path
		if not position_at.is_valid():
			return {"error": "the target's path must be a function"}
		fields.path = func(time: float) -> Variant:
			var point: Variant = position_at.call(time)
			return Vectors.to_3d(point) if Vectors.is_vector(point, is_flat) else null
	elif fields.has("route"):
		if fields.route is Array:
			fields.route = PackedVector3Array(target._vectors.map(Vectors.to_3d))
	else:
		for key: String in fields:
			fields[key] = Vector3.ZERO if fields[key] == null else Vectors.to_3d(fields[key])
	return fields


static func _steady(position: Variant, velocity: Vector3) -> Dictionary:
	return {"position": Vectors.to_3d(position), "velocity": velocity, "acceleration": Vector3.ZERO}
