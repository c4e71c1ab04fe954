extends SceneTree
# Flies a RigidBody3D for each line of standard input, or with `-- 2d` a RigidBody2D.


func _initialize() -> void:
	var is_flat := "2d" in OS.get_cmdline_user_args()
	await physics_frame
	while true:
		var numbers := OS.read_string_from_stdin(1024).split_floats(" ", false)
		if numbers.is_empty():
			break
		var body: Node = RigidBody2D.new() if is_flat else RigidBody3D.new()
		root.add_child(body)
		if is_flat:
			body.linear_velocity = Vector2(numbers[1], numbers[2])
		else:
			body.linear_velocity = Vector3(numbers[1], numbers[2], numbers[3])
		if numbers.size() > 4:
			body.linear_damp = numbers[4]
		var line := String.num(1.0 / Engine.physics_ticks_per_second, 17)
		for step in int(numbers[0]) + 1:
			var place: Variant = body.position
			line += "  %.9f %.9f %.9f" % [place.x, place.y, 0.0 if is_flat else place.z]
			await physics_frame
		print(line)
		body.free()
	quit()
