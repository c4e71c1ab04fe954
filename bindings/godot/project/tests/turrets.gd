extends "stage.gd"

const DRIFTING := {"gravity_scale": 0.0, "linear_damp_mode": RigidBody3D.DAMP_MODE_REPLACE}


func add_turret(properties: Dictionary, parent: Node = self) -> Node:
	var gun := gun_for(make_ball(), {"barrel_length": 1.5 * metre, "inherit_velocity": 1.0})
	var turret := add("LobshotTurret", properties.merged({"gun": gun}), parent)
	var barrel := add("Node", {}, turret)
	for name: String in ["barrel_node"] if is_flat else ["yaw_node", "pitch_node"]:
		turret.set(name, barrel)
	return turret


# The miss of the turret's next shot, or INF if it fires none in 10 s.
func next_miss(turret: Node, target: Variant) -> float:
	var fired := []
	turret.fired.connect(func(ball: Node, shot: LobshotShot) -> void:
		var barrel: Node = turret.get_child(0)
		var muzzle: Variant = barrel.to_global(at(1.5, 0) if is_flat else Vector3(0, 0, -1.5))
		check_at_most(muzzle.distance_to(shot.origin) / metre, 0.001, "the drawn muzzle")
		fired.append(miss.bind(ball, target, shot.time))
	, CONNECT_ONE_SHOT)
	for step in 600:
		await steps(1)
		if fired:
			return await fired[0].call()
	return INF


func test_it_turns_fires_and_hits_from_a_tilted_vehicle() -> void:
	var hull := add_ball(DRIFTING.merged({"linear_velocity": at(2, 0, 1), "collision_layer": 1}))
	hull.rotation = 0.3 if is_flat else Vector3(0.2, 1.0, -0.1)
	var enemy := add_ball(DRIFTING.merged({"linear_velocity": at(-1, 1, 3), "position": at(-35, 0)}))
	var turret := add_turret({"target": enemy, "position": at(0, 1)}, hull)
	var states := []
	turret.state_changed.connect(states.append)
	check_at_most(await next_miss(turret, enemy), MAX_MISS, "the miss")
	check(states.slice(0, 4) == [&"turning", &"ready", &"reloading", &"ready"], str(states))


func test_it_holds_its_fire_at_a_target_off_a_locked_plane() -> void:
	var enemy := add("Node", {"position": at(40, 0) if is_flat else Vector3(40, 0, 5)})
	var turret := add_turret({"target": enemy})
	if not is_flat:
		turret.gun = gun_for(make_ball({"axis_lock_linear_z": true}), {"barrel_length": 1.5})
		await steps(3)
		check(turret.state == &"cannot_bear" and turret.reason == &"no_such_shot", turret.state)
		enemy.position = Vector3(40, 0, 0)
	check_at_most(await next_miss(turret, enemy), MAX_MISS, "the miss in the plane")


func test_a_mirrored_turret_hits() -> void:
	var enemy := add("Node", {"position": at(-40, 0)})
	var tank := add("Node", {"scale": Vector2(-1, 1) if is_flat else Vector3.ONE})
	var limits := {"rotation_limits_degrees": Vector2(-45, 0), "target": enemy}
	check_at_most(await next_miss(add_turret(limits, tank), enemy), MAX_MISS, "the miss")


func test_it_leads_a_walker_on_a_curve() -> void:
	var curve: Resource = make("Curve")
	curve.add_point(at(0, 0), at(0, 0), at(0, 10, 5))
	curve.add_point(at(-15, 5, 10), at(5, 10), at(0, 0))
	var road := add("Path", {"curve": curve, "position": at(38, 0), "scale": at(1, 1, 1).abs() / metre * 1.5})
	var walker: Node = make("PathFollow", {"loop": false, "cubic_interp": false})
	walker.set_script(preload("walker.gd"))
	road.add_child(walker)
	# A body shows its step at the start of the next frame, in which the walker has yet to move.
	var stepped := func(_time: float) -> Variant:
		return road.global_transform * curve.sample_baked(walker.progress + walker.speed / 60.0)
	for speed: float in [3.0, -1.0]:
		walker.speed = speed * metre
		var turret := add_turret({"target": walker})
		check_at_most(await next_miss(turret, stepped), MAX_MISS, "at a speed of %s" % speed)
		turret.free()
		walker.progress = 12.0 * metre


func test_it_watches_a_target_that_reports_no_velocity() -> void:
	var enemy := add("Node", {"position": at(35, 0)})
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(enemy, "position", at(15, 20, 30), 20.0)
	check_at_most(await next_miss(add_turret({"target": enemy}), enemy), 0.005, "the miss")


func test_it_lobs_over_a_wall_and_holds_fire_under_a_roof() -> void:
	add_wall(at(20, 0), 2, 20)
	var enemy := add("Node", {"position": at(40, 0)})
	var turret := add_turret({"target": enemy})
	check_at_most(await next_miss(turret, enemy), MAX_MISS, "over the wall")
	add_wall(at(20, 20), 100, 2)
	await steps(2)
	check(await next_miss(turret, enemy) == INF, "it fired at the roof")
	check(turret.state == &"blocked" and turret.reason == &"blocked", turret.state)


func test_its_own_shots_do_not_block_it() -> void:
	var turret := add("LobshotTurret", {
		"gun": gun_for(make_ball({"collision_layer": 1})),
		"target": add("Node", {"position": at(40, 0)}),
		"reload_time": 0.1,
	})
	var times := []
	turret.fired.connect(func(_ball: Node, shot: LobshotShot) -> void: times.append(shot.time))
	await steps(180)
	check(times.size() >= 15 and times.max() < 2.0, "quick shots on the low arc: %s" % [times])


func test_it_says_why_it_holds_fire() -> void:
	var enemy := add("Node", {"position": at(400, 0)})
	var turret := add_turret({
		"target": enemy, "yaw_limits_degrees": Vector2(-10, 10), "rotation_limits_degrees": Vector2(0, 10)
	})
	await steps(3)
	check(turret.state == &"out_of_range" and turret.reason == &"out_of_range", turret.state)
	enemy.position = at(40, 0)
	await steps(3)
	check(turret.state == &"cannot_bear" and turret.reason == &"beyond_yaw_limit", turret.state)
	enemy.free()
	await steps(2)
	check(turret.state == &"idle" and turret.reason == &"", turret.state)


func test_the_trigger_and_the_reload_outlast_a_change_of_settings() -> void:
	var enemy := add("Node", {"position": at(40, 0)})
	var turret := add_turret({"target": enemy, "fires_at_will": false, "reload_time": 5.0})
	var shots := []
	turret.fired.connect(func(ball: Node, _shot: LobshotShot) -> void: shots.append(ball))
	await steps(120)
	check(turret.state == &"ready" and shots.is_empty(), "it waits")
	turret.fire()
	await steps(2)
	var heading: Variant = turret.get_child(0).rotation
	turret.gun.lifetime = 20.0
	turret.fire()
	await steps(2)
	check(shots.size() == 1 and turret.state == &"reloading", "it reloads")
	check(turret.get_child(0).rotation == heading, "its barrel stays")


func test_the_demo_hits_its_walker() -> void:
	var demo: Node = load("res://addons/lobshot/demo/demo.tscn").instantiate()
	add_child(demo)
	await steps(1200)
	# The last few shots are still in the air.
	check(demo._hits >= 15 and demo._hits >= demo._shots - 6, "%d of %d" % [demo._hits, demo._shots])
