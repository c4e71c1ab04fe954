@tool
extends RefCounted
# Asks Godot's physics space what a ball meets. The library calls it, in 3D vectors.

const Physics := preload("physics.gd")
const Vectors := preload("vectors.gd")

# As many as meet in a corner.
const _MAX_TOUCHES := 3
# The share of its radius by which a swept ball stops short, as Godot ignores what a cast starts in.
const _SKIN := 0.002

var _is_flat: bool
var _left_out: Array[RID] = []
var _ball: Dictionary
# Each is of the 2D or the 3D class.
var _state: Variant
var _shape_query: Variant
var _ray_query: Variant


# The nodes that are left out, and the bodies that they are part of, are no obstacles. Nor are the
# bodies whose RIDs are in `flying`.
func _init(node: Node, ball: Dictionary, left_out: Array, flying: Array) -> void:
	_left_out.assign(flying)
	_is_flat = node is Node2D
	_ball = ball
	_state = (node.get_world_2d() if _is_flat else node.get_world_3d()).direct_space_state
	if _is_flat:
		_shape_query = PhysicsShapeQueryParameters2D.new()
		_shape_query.shape = CircleShape2D.new()
		_ray_query = PhysicsRayQueryParameters2D.new()
	else:
		_shape_query = PhysicsShapeQueryParameters3D.new()
		_shape_query.shape = SphereShape3D.new()
		_ray_query = PhysicsRayQueryParameters3D.new()
	if ball.radius > 0.0:
		_shape_query.shape.radius = ball.radius
	for part: Node in left_out:
		while part != null:
			if part is CollisionObject2D or part is CollisionObject3D:
				_left_out.append(part.get_rid())
			part = part.get_parent()
	for query: Variant in [_shape_query, _ray_query]:
		query.collision_mask = ball.mask
		query.exclude = _left_out


# Physics on a thread of its own can be asked only during a physics frame.
func is_open() -> bool:
	return _state != null


# The surface's normal and the fraction of the way at the first touch, as a Vector4, or null. The
# radius is the ball's, or 0 for a ray.
func sweep(from: Vector3, to: Vector3, radius: float) -> Variant:
	if radius == 0.0:
		_ray_query.from = Vectors.from_3d(from, _is_flat)
		_ray_query.to = Vectors.from_3d(to, _is_flat)
		var hit: Dictionary = _state.intersect_ray(_ray_query)
		if hit.is_empty():
			return null
		var way := from.distance_to(Vectors.to_3d(hit.position))
		return _contact(hit.normal, way / from.distance_to(to))
	_place(from, to - from, 0.0)
	var fractions: PackedFloat32Array = _state.cast_motion(_shape_query)
	if fractions[0] >= 1.0:
		return null
	# The ball only grazes the surface there, and Godot reports no contact as shallow as that.
	_place(from.lerp(to, fractions[1]), Vector3.ZERO, 0.05 * radius)
	var rest: Dictionary = _state.get_rest_info(_shape_query)
	if rest.is_empty():
		return _contact((from - to).normalized(), fractions[0])
	# Against a large shape Godot's cast can end centimetres deep. The contact's plane is exact.
	var normal := Vectors.to_3d(rest.normal)
	var gap := (from - Vectors.to_3d(rest.point)).dot(normal) - radius * (1.0 + _SKIN)
	var closing := (from - to).dot(normal)
	return _contact(normal, clampf(gap / closing, 0.0, fractions[0]) if closing > 0.0 else fractions[0])


# What a ball at this place touches: its deepest contact with each of a few bodies.
func touches(centre: Vector3) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var bodies := _left_out.duplicate()
	_place(centre, Vector3.ZERO, _ball.get("margin", 0.0))
	while found.size() < _MAX_TOUCHES:
		var rest: Dictionary = _state.get_rest_info(_shape_query)
		if rest.is_empty():
			break
		var surface := Physics.read_material(instance_from_id(rest.collider_id))
		found.append({
			"body": rest.rid,
			"point": Vectors.to_3d(rest.point),
			"normal": Vectors.to_3d(rest.normal),
			"restitution": clampf(_ball.restitution + surface.restitution, 0.0, 1.0),
			"friction": absf(minf(_ball.friction, surface.friction)),
		})
		bodies.append(rest.rid)
		_shape_query.exclude = bodies
	if found:
		_shape_query.exclude = _left_out
	return found


func _place(centre: Vector3, motion: Vector3, margin: float) -> void:
	_shape_query.margin = margin
	if _is_flat:
		_shape_query.transform = Transform2D(0.0, Vector2(centre.x, centre.y))
	else:
		_shape_query.transform = Transform3D(Basis.IDENTITY, centre)
	_shape_query.motion = Vectors.from_3d(motion, _is_flat)


static func _contact(normal: Variant, fraction: float) -> Vector4:
	var outward := Vectors.to_3d(normal)
	return Vector4(outward.x, outward.y, outward.z, fraction)
