@tool
extends Object
# Reads what moves a projectile from its body, its world and the project.

const Vectors := preload("vectors.gd")

const GODOT_PHYSICS := ["DEFAULT", "GodotPhysics2D", "GodotPhysics3D"]
const JOLT := "Jolt Physics"
# A solid ball's and a disc's moment of inertia, as a share of mass × radius².
const BALL_INERTIA := 0.4
const DISC_INERTIA := 0.5


static func setting(name: String) -> Variant:
	return ProjectSettings.get_setting_with_override(name)


static func engine(is_flat: bool) -> String:
	return setting("physics/2d/physics_engine" if is_flat else "physics/3d/physics_engine")


static func is_rigid(body: Node) -> bool:
	return (body is RigidBody2D or body is RigidBody3D) and not body.custom_integrator


# What a body says about its own flight.
static func read_flight(body: Node) -> Dictionary:
	var flight := {"is_flat": body is Node2D, "is_rigid": is_rigid(body)}
	if flight.is_rigid:
		flight.gravity_scale = body.gravity_scale
		flight.push = Vectors.to_3d(body.constant_force) / body.mass
		flight.damp = body.linear_damp
		flight.adds_damp = body.linear_damp_mode == RigidBody3D.DAMP_MODE_COMBINE
		flight.free_axes = Vector3.ONE
	if flight.is_rigid and body is RigidBody3D:
		flight.free_axes -= Vector3(
			float(body.axis_lock_linear_x), float(body.axis_lock_linear_y), float(body.axis_lock_linear_z)
		)
	return flight


# The gravity and damping of a viewport's world, or of the main one. They start as the project's,
# and a game can change them.
static func read_world(viewport: Viewport, is_flat: bool) -> Dictionary:
	# The editor's own worlds do not follow the project's settings.
	if Engine.is_editor_hint():
		var prefix := "physics/2d/default_" if is_flat else "physics/3d/default_"
		var pull: Variant = setting(prefix + "gravity_vector") * setting(prefix + "gravity")
		return {"gravity": Vectors.to_3d(pull), "damp": setting(prefix + "linear_damp")}
	if viewport == null:
		viewport = Engine.get_main_loop().root
	var server: Object = PhysicsServer2D if is_flat else PhysicsServer3D
	var space := viewport.find_world_2d().space if is_flat else viewport.find_world_3d().space
	# The two servers number these parameters alike.
	var down: Variant = server.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR)
	var strength: float = server.area_get_param(space, PhysicsServer3D.AREA_PARAM_GRAVITY)
	return {
		"gravity": Vectors.to_3d(down) * strength,
		"damp": server.area_get_param(space, PhysicsServer3D.AREA_PARAM_LINEAR_DAMP),
	}


# A rigid body's part of a gun's settings, or a dictionary with only "error".
static func rigid_settings(flight: Dictionary, world: Dictionary) -> Dictionary:
	var name := engine(flight.is_flat)
	if name != JOLT and name not in GODOT_PHYSICS:
		return {"error": "only Godot Physics and Jolt Physics are known, but the project uses " + name}
	return {
		"acceleration": (world.gravity * flight.gravity_scale + flight.push) * flight.free_axes,
		"damp": flight.damp + (world.damp if flight.adds_damp else 0.0),
		"moves_first": false,
		"locked_axes": Vector3.ONE - flight.free_axes,
		"jolt_speed_cap": (
			setting("physics/jolt_physics_3d/limits/max_linear_velocity") if name == JOLT else null
		),
	}


# What a body says about its collisions, taking it for a ball.
static func read_contacts(body: Node) -> Dictionary:
	var is_flat := body is Node2D
	var contacts := read_material(body)
	contacts.radius = _radius(body)
	contacts.mask = body.collision_mask if "collision_mask" in body else 1
	var casts_shape: bool = body is RigidBody2D and body.continuous_cd == body.CCD_MODE_CAST_SHAPE
	contacts.is_rigid_ball = is_rigid(body) and contacts.radius > 0.0 and not casts_shape
	if not contacts.is_rigid_ball:
		return contacts
	contacts.is_continuous = bool(body.continuous_cd)
	var prefix := "physics/2d/" if is_flat else "physics/3d/"
	var inertia: float = body.inertia if is_flat else body.inertia.x
	if inertia <= 0.0:
		inertia = (DISC_INERTIA if is_flat else BALL_INERTIA) * body.mass * contacts.radius ** 2
	contacts.agility = 0.0 if body.lock_rotation else body.mass / inertia
	contacts.angular_damp = body.angular_damp
	if body.angular_damp_mode == RigidBody3D.DAMP_MODE_COMBINE:
		contacts.angular_damp += setting(prefix + "default_angular_damp")
	contacts.is_jolt = engine(is_flat) == JOLT
	if contacts.is_jolt:
		contacts.slop = setting("physics/jolt_physics_3d/simulation/penetration_slop")
		contacts.margin = setting("physics/jolt_physics_3d/simulation/speculative_contact_distance")
		contacts.max_spin = setting("physics/jolt_physics_3d/limits/max_angular_velocity")
	else:
		contacts.slop = setting(prefix + "solver/contact_max_allowed_penetration")
	return contacts


# Bounce and friction as Godot combines them: negative where a material is absorbent or rough.
static func read_material(body: Object) -> Dictionary:
	var material: PhysicsMaterial = body.get(&"physics_material_override") if body else null
	if material == null:
		return {"restitution": 0.0, "friction": 1.0}
	return {
		"restitution": -material.bounce if material.absorbent else material.bounce,
		"friction": -material.friction if material.rough else material.friction,
	}


# Half the longest side of the body's first shape, or 0 if it has none.
static func _radius(body: Node) -> float:
	for child in body.get_children():
		if not (child is CollisionShape2D or child is CollisionShape3D) or child.shape == null:
			continue
		var shape: Resource = child.shape
		if shape is CircleShape2D or shape is SphereShape3D:
			return shape.radius * absf(child.scale.x)
		var size: Variant = (
			shape.get_rect().size if shape is Shape2D else shape.get_debug_mesh().get_aabb().size
		)
		size = (size * child.scale).abs()
		return size[size.max_axis_index()] / 2.0
	return 0.0
