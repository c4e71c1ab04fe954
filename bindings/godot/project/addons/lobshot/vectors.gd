@tool
extends Object
# The library works in 3D, where a 2D game is the plane z = 0.


static func to_3d(vector: Variant) -> Vector3:
	return vector if vector is Vector3 else Vector3(vector.x, vector.y, 0.0)


static func from_3d(vector: Vector3, is_flat: bool) -> Variant:
	if is_flat:
		return Vector2(vector.x, vector.y)
	return vector


static func is_vector(value: Variant, is_flat: bool) -> bool:
	return typeof(value) == (TYPE_VECTOR2 if is_flat else TYPE_VECTOR3)


static func is_placed_node(value: Variant, is_flat: bool) -> bool:
	if not is_instance_valid(value):
		return false
	return (value is Node2D if is_flat else value is Node3D) and value.is_inside_tree()


# Where the next physics step finds a node. Between physics frames, as in `_process` or on a
# timer, the node of a rigid body is one step behind the physics server.
static func position_of(node: Node) -> Vector3:
	var body: Node = null if Engine.is_in_physics_frame() or Engine.is_editor_hint() else node
	while body != null and not (body is RigidBody2D or body is RigidBody3D):
		body = body.get_parent()
	if body == null or body.freeze or (body is Node2D) != (node is Node2D):
		return to_3d(node.global_position)
	# The server has yet to hear of a move that a script has just made.
	body.force_update_transform()
	var stepped: Variant = _state_of(body, PhysicsServer3D.BODY_STATE_TRANSFORM)
	var local: Variant = body.global_transform.orthonormalized().inverse() * node.global_position
	return to_3d(stepped.orthonormalized() * local)


# The velocity that a node itself reports, or null.
static func velocity_of(node: Node) -> Variant:
	if node is RigidBody2D or node is RigidBody3D:
		if node.freeze:
			return null
		return to_3d(_state_of(node, PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY))
	if node is CharacterBody2D or node is CharacterBody3D:
		# Only move_and_slide() sets the real velocity, and a body may be new or be moved otherwise.
		if node.get_real_velocity() or node.get_slide_collision_count() > 0:
			return to_3d(node.get_real_velocity())
	var velocity: Variant = node.get(&"velocity")
	return to_3d(velocity) if velocity is Vector2 or velocity is Vector3 else null


# The velocity of a node, or else that of the nearest node above it that reports one.
static func carried_velocity(node: Node) -> Vector3:
	while node != null:
		var velocity: Variant = velocity_of(node)
		if velocity != null:
			return velocity
		node = node.get_parent()
	return Vector3.ZERO


# The two servers number a body's states alike.
static func _state_of(body: Node, state: int) -> Variant:
	var server: Object = PhysicsServer2D if body is Node2D else PhysicsServer3D
	return server.body_get_state(body.get_rid(), state)
