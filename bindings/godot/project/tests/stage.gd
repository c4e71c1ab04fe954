extends Node
# What the tests share. They are written once, in metres with y up. In 2D a metre is 100 pixels,
# and z is dropped. Every miss is measured on a body that Godot has moved.

const MAX_MISS := 0.002

var is_flat: bool
var errors: Array[String]
var failures: Array[String] = []
var checks := 0
var metre: float:
	get:
		return 100.0 if is_flat else 1.0


func check(is_right: bool, what: String) -> void:
	checks += 1
	if not is_right:
		failures.append(what)


func check_at_most(metres: float, limit: float, what: String) -> void:
	check(metres <= limit, "%s: %.3f mm, above %.3f mm" % [what, 1e3 * metres, 1e3 * limit])


# Checks that one error or warning was reported since the last time, and that it has these words.
func check_error(words: String) -> void:
	check(errors.size() == 1 and words in errors[0], "expected `%s`, but got %s" % [words, errors])
	errors.clear()


# A figure for the docs.
func report(what: String, metres: float) -> void:
	print("result: %s, %s: %.3f mm" % ["2D" if is_flat else "3D", what, 1e3 * metres])


func at(x: float, y: float, z := 0.0) -> Variant:
	if is_flat:
		return Vector2(x, -y) * metre
	return Vector3(x, y, z)


# A node or a resource of the 2D or the 3D class.
func make(kind: String, properties := {}) -> Variant:
	var name := kind + ("2D" if is_flat else "3D")
	var made: Object
	if ClassDB.class_exists(name):
		made = ClassDB.instantiate(name)
	else:
		made = load("res://addons/lobshot/%s.gd" % name.to_snake_case().trim_prefix("lobshot_")).new()
	for key: String in properties:
		made.set(key, properties[key])
	return made


func add(kind: String, properties := {}, parent: Node = self) -> Node:
	var node: Node = make(kind, properties)
	parent.add_child(node)
	return node


# A ball of radius 0.2 m that meets only walls.
func make_ball(properties := {}, kind := "RigidBody") -> Node:
	var ball: Node = make(kind, properties.merged({"collision_layer": 2}))
	var shape: Resource = make("CircleShape" if is_flat else "SphereShape", {"radius": 0.2 * metre})
	add("CollisionShape", {"shape": shape}, ball).owner = ball
	return ball


func add_ball(properties := {}) -> Node:
	var ball := make_ball(properties)
	add_child(ball)
	return ball


func add_wall(centre: Variant, width: float, height: float, properties := {}) -> Node:
	var size: Variant = at(width, height, 200.0).abs()
	var wall := add("StaticBody", properties.merged({"position": centre}))
	var shape: Resource = make("RectangleShape" if is_flat else "BoxShape", {"size": size})
	add("CollisionShape", {"shape": shape}, wall)
	return wall


func gun_for(projectile: Node, properties := {}) -> LobshotGun:
	var gun := LobshotGun.new()
	gun.projectile = PackedScene.new()
	gun.projectile.pack(projectile)
	projectile.free()
	gun.speed = 30.0 * metre
	for key: String in properties:
		gun.set(key, properties[key])
	return gun


func steps(count: int) -> void:
	for step in count:
		await get_tree().physics_frame


# The body's positions now and after each of so many steps.
func track(body: Node, count: int) -> Array:
	var positions := [body.global_position]
	for step in count:
		await get_tree().physics_frame
		positions.append(body.global_position)
	return positions


# How near, in metres, a body comes to a target within so many seconds. The target is a point, a
# node or a function of the time. Both go straight from step to step.
func miss(body: Node, target: Variant, seconds := 7.0) -> float:
	var dt := Engine.time_scale / Engine.physics_ticks_per_second
	var least := INF
	var last: Variant = null
	for step in int(seconds / dt) + 3:
		var place: Variant = target.call(step * dt) if target is Callable else target
		var gap: Variant = body.global_position - (place.global_position if place is Node else place)
		if last != null and gap != last:
			var fraction := clampf(-last.dot(gap - last) / (gap - last).length_squared(), 0.0, 1.0)
			least = minf(least, last.lerp(gap, fraction).length())
		last = gap
		await get_tree().physics_frame
	return least / metre


# Aims from the origin, fires, and gives the miss.
func fire(gun: LobshotGun, target: Variant, truth: Variant = target) -> float:
	var shot := gun.aim(at(0, 0), target)
	check(shot.hits, shot.message)
	return await miss(gun.launch(shot, self), truth, shot.time) if shot.hits else INF
