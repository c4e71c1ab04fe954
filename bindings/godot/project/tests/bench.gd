extends SceneTree
# A solve from GDScript, beside the textbook formula written in GDScript. Each time is the best of
# several rounds, and includes the loop.

const ROUNDS := 100
const SPEED := 30.0

var _targets := PackedVector3Array()
var _ball := RigidBody3D.new()
var _gun := LobshotGun.for_body(_ball, SPEED)


func _initialize() -> void:
	seed(1)
	for index in 500:
		var level := Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU) * randf_range(10.0, 60.0)
		_targets.append(level + Vector3.UP * randf_range(-5.0, 5.0))
	root.add_child(_ball)
	await physics_frame
	var cases := {
		"the textbook formula, a still target": _textbooks,
		"`gun.velocity_3d`, a still target": _quick.bind(Vector3.ZERO),
		"`gun.velocity_3d`, a moving target": _quick.bind(Vector3(2.0, 0.0, -3.0)),
		"`gun.velocity_3d`, its first call in a frame": _first_calls,
		"`gun.aim`": _aims,
		"`Lobshot.velocity`": _one_lines,
	}
	var best := {}
	for round in ROUNDS:
		for name: String in cases:
			var start := Time.get_ticks_usec()
			cases[name].call()
			best[name] = minf(best.get(name, INF), Time.get_ticks_usec() - start)
	print("| Call | Time | Ratio to the textbook |\n|---|--:|--:|")
	for name: String in cases:
		var ratio: float = best[name] / best.values()[0]
		print("| %s | %.2f µs | %.2f |" % [name, best[name] / _targets.size(), ratio])
	var demo: Node = load("res://addons/lobshot/demo/demo.tscn").instantiate()
	root.add_child(demo)
	await physics_frame
	await physics_frame
	var preview: LobshotPreview3D = demo.get_node("Thrower/Preview")
	var quickest := INF
	for round in ROUNDS:
		var start := Time.get_ticks_usec()
		preview.update()
		quickest = minf(quickest, Time.get_ticks_usec() - start)
	print("The demo's preview of %d steps takes %.1f ms." % [preview.points.size(), quickest / 1e3])
	quit()


# The low arc of the parabola, with no trigonometry.
static func textbook(from: Vector3, to: Vector3, speed: float, gravity: float) -> Vector3:
	var offset := to - from
	var half := speed * speed - gravity * offset.y
	var discriminant := half * half - gravity * gravity * offset.length_squared()
	if discriminant < 0.0:
		return Vector3.ZERO
	var time := sqrt(2.0 * (half - sqrt(discriminant))) / gravity
	return offset / time + Vector3.UP * (0.5 * gravity * time)


func _textbooks() -> void:
	for target in _targets:
		var _velocity := textbook(Vector3.ZERO, target, SPEED, 9.8)


func _quick(motion: Vector3) -> void:
	for target in _targets:
		var _velocity := _gun.velocity_3d(Vector3.ZERO, target, motion)


func _first_calls() -> void:
	for target in _targets:
		_gun._set_fresh(false)
		var _velocity := _gun.velocity_3d(Vector3.ZERO, target, Vector3.ZERO)


func _aims() -> void:
	for target in _targets:
		var _shot := _gun.aim(Vector3.ZERO, target)


func _one_lines() -> void:
	for target in _targets:
		var _velocity: Vector3 = Lobshot.velocity(_ball, target, SPEED)
