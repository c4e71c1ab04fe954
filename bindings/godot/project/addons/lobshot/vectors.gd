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


# The velocity that a node itself reports, or null.
static func velocity_of(node: Node) -> Variant:
	if node is RigidBody2D or node is RigidBody3D:
		return null if node.freeze else to_3d(node.linear_velocity)
	if node is CharacterBody2D or node is CharacterBody3D:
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
