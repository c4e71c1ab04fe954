extends "stage.gd"

const Request := LobshotGun.Request
const Scripted := preload("scripted.gd")


func test_one_line_hits() -> void:
	var ball := add_ball({"position": at(1, 2, 3)})
	var enemy := add("Node", {"position": at(33, 2, 27)})
	ball.linear_velocity = Lobshot.velocity(ball, enemy, 30.0 * metre)
	check_at_most(await miss(ball, enemy), MAX_MISS, "the miss")


func test_the_textbook_shot_misses() -> void:
	var part := sqrt(9.8 * 40.0 / 2.0)
	var textbook := await miss(add_ball({"linear_velocity": at(part, part)}), at(40, 0))
	check(textbook > 4.0, "it missed by only %s m" % textbook)


func test_every_request_arc_and_body_hits_at_40_m() -> void:
	var requests := [
		{"arc": LobshotGun.Arc.LOW},
		{"arc": LobshotGun.Arc.HIGH, "barrel_length": 1.5 * metre},
		{"request": Request.ANGLE, "angle_degrees": 35.0},
		{"request": Request.TIME, "flight_time": 2.01},
		{"request": Request.APEX, "apex_height": 9.0 * metre},
		{"request": Request.LATERAL_SPEED, "lateral_speed": 25.0 * metre},
		{"request": Request.LEAST_SPEED},
	]
	var bodies := [
		{},
		{"linear_damp": 0.15, "gravity_scale": 0.8, "mass": 7.0},
		{"linear_damp": 0.05, "linear_damp_mode": RigidBody3D.DAMP_MODE_REPLACE},
		{"constant_force": at(1, -1, 2), "mass": 2.0},
	]
	var place: Variant = at(40, 0) if is_flat else at(32, 0, 24)
	var drift: Variant = at(-1.5, 0.5)
	var worst := 0.0
	for body: Dictionary in bodies:
		for request: Dictionary in requests:
			var gun := gun_for(make_ball(body), request)
			worst = maxf(worst, await fire(gun, place))
			var truth := func(time: float) -> Variant: return place + drift * time
			worst = maxf(worst, await fire(gun, LobshotTarget.moving(place, drift), truth))
	report("the worst of 56 shots at 40 m", worst)
	check_at_most(worst, MAX_MISS, "the worst miss")


func test_each_request_fixes_what_it_names() -> void:
	var shot_for := func(request: Dictionary) -> LobshotShot:
		return gun_for(make_ball(), request).aim(at(0, 0), at(40, 0))
	var low: LobshotShot = shot_for.call({})
	check(is_equal_approx(low.velocity.length(), 30.0 * metre), "the speed")
	check(shot_for.call({"arc": LobshotGun.Arc.PREFER_HIGH}).time > low.time + 1.0, "the high arc")
	var angled: LobshotShot = shot_for.call({"request": Request.ANGLE, "angle_degrees": 30.0})
	check(is_equal_approx(absf(angled.direction.y), 0.5), "the angle")
	check(is_equal_approx(shot_for.call({"request": Request.TIME}).time, 1.0), "the time")
	var level := {"request": Request.LATERAL_SPEED, "lateral_speed": 25.0 * metre}
	check(is_equal_approx(shot_for.call(level).velocity.x, 25.0 * metre), "the lateral speed")
	var least: float = shot_for.call({"request": Request.LEAST_SPEED}).velocity.length()
	check(not shot_for.call({"speed": 0.999 * least}).hits, "the least speed")
	var gun := gun_for(make_ball(), {"request": Request.APEX, "apex_height": 5.0 * metre})
	var positions := await track(gun.launch(gun.aim(at(0, 0), at(40, 0)), self), 100)
	var top: float = positions.map(func(place: Variant) -> float: return absf(place.y)).max()
	check_at_most(absf(top / metre - 5.0), MAX_MISS, "the apex")


func test_the_quick_call_follows_changes() -> void:
	var ball := add_ball()
	var gun := LobshotGun.for_body(ball, 20.0 * metre)
	var quick := Callable(gun, "velocity_2d" if is_flat else "velocity_3d")
	check(not quick.call(at(0, 0), at(60, 0)), "60 m is out of range")
	gun.speed = 35.0 * metre
	check(quick.call(at(0, 0), at(60, 0)) != at(0, 0), "a new speed counts at once")
	ball.gravity_scale = 1.5
	await steps(1)
	var start: Variant = ball.global_position
	ball.linear_velocity = quick.call(start, at(40, 0), at(-2, 0, 1))
	var truth := func(time: float) -> Variant: return at(40, 0) + at(-2, 0, 1) * time
	check_at_most(await miss(ball, truth), MAX_MISS, "the miss")


func test_it_follows_the_clock_and_the_world() -> void:
	var gun := gun_for(make_ball())
	var server: Object = PhysicsServer2D if is_flat else PhysicsServer3D
	var space: RID = get_viewport().world_2d.space if is_flat else get_viewport().world_3d.space
	var changes := [
		[Engine.set_physics_ticks_per_second, 30, 60],
		[Engine.set_time_scale, 0.5, 1.0],
	]
	for change: Array in [
		[PhysicsServer3D.AREA_PARAM_GRAVITY, 5.0 * metre],
		[PhysicsServer3D.AREA_PARAM_GRAVITY_VECTOR, at(0.6, -0.8) / metre],
		[PhysicsServer3D.AREA_PARAM_LINEAR_DAMP, 0.3],
	]:
		var apply := func(value: Variant) -> void: server.area_set_param(space, change[0], value)
		changes.append([apply, change[1], server.area_get_param(space, change[0])])
	for change: Array in changes:
		change[0].call(change[1])
		await steps(4)
		check_at_most(await fire(gun, at(40, 0)), MAX_MISS, "with %s" % [change[1]])
		change[0].call(change[2])


func test_a_launch_above_jolts_cap_hits() -> void:
	var gun := gun_for(make_ball(), {"speed": 618.0 * metre})
	check_at_most(await fire(gun, at(40, 3)), MAX_MISS, "a new body")
	var ball := add_ball()
	ball.linear_velocity = Lobshot.velocity(ball, at(40, 3), 618.0 * metre)
	check_at_most(await miss(ball, at(40, 3), 1.0), MAX_MISS, "a body in the tree")


func test_bodies_that_fall_up_or_not_at_all() -> void:
	for body: Dictionary in [{"gravity_scale": -0.5}, {"gravity_scale": 0.0}, {"axis_lock_linear_y": true}]:
		check_at_most(await fire(gun_for(make_ball(body)), at(40, 0)), MAX_MISS, str(body))


func test_a_body_moved_by_a_script() -> void:
	for order: int in LobshotGun.ScriptOrder.values():
		for gravity: float in [9.8, 14.0]:
			var bullet: Node = make("Node")
			bullet.set_script(Scripted)
			bullet.gravity = at(0, -gravity)
			bullet.damp = 0.05 * order
			bullet.moves_first = order == LobshotGun.ScriptOrder.MOVE_THEN_GRAVITY
			var gun := gun_for(bullet, {
				"script_order": order,
				"script_damp": bullet.damp,
				"script_uses_project_gravity": gravity == 9.8,
				"script_gravity": 14.0 * metre,
			})
			check_at_most(await fire(gun, at(40, 0)), MAX_MISS, "order %d" % order)


func test_a_moving_shooter_and_a_target_node() -> void:
	var drifting := {"gravity_scale": 0.0, "linear_damp_mode": RigidBody3D.DAMP_MODE_REPLACE}
	var hull := add_ball(drifting.merged({"linear_velocity": at(3, 1, -4)}))
	var enemy := add_ball(drifting.merged({"linear_velocity": at(-2, 1, 5), "position": at(40, 0)}))
	var shot := gun_for(make_ball(), {"inherit_velocity": 1.0}).aim(add("Node", {}, hull), enemy)
	check(is_equal_approx((shot.velocity - at(3, 1, -4)).length(), 30.0 * metre), "its own speed")
	check_at_most(await miss(add_ball({"linear_velocity": shot.velocity}), enemy), MAX_MISS, "the miss")


func test_rigid_bodies_between_physics_frames() -> void:
	var drifting := {"gravity_scale": 0.0, "linear_damp_mode": RigidBody3D.DAMP_MODE_REPLACE}
	var enemy := add_ball(drifting.merged({"linear_velocity": at(-2, 4, 5), "position": at(40, 0)}))
	for is_moved: bool in [false, true]:
		var ball := add_ball()
		await steps(30)
		await get_tree().process_frame
		if is_moved:
			ball.global_position = at(3, 2)
		ball.linear_velocity = Lobshot.velocity(ball, enemy, 30.0 * metre)
		await steps(1)
		check_at_most(await miss(ball, enemy, 2.5), MAX_MISS, "moved first: %s" % is_moved)


func test_a_character_that_has_not_slid_yet() -> void:
	var enemy := add("CharacterBody", {"position": at(40, 0), "velocity": at(-2, 0, 5)})
	var truth := func(time: float) -> Variant: return at(40, 0) + at(-2, 0, 5) * time
	check_at_most(await fire(gun_for(make_ball()), enemy, truth), MAX_MISS, "the miss")


func test_accelerating_targets_and_paths() -> void:
	var gun := gun_for(make_ball())
	var rising := func(time: float) -> Variant: return at(40 - 2 * time, time * time)
	var target := LobshotTarget.moving(at(40, 0), at(-2, 0), at(0, 2))
	check_at_most(await fire(gun, target, rising), MAX_MISS, "an accelerating target")
	var circling := func(time: float) -> Variant: return at(35 + 5 * cos(time), 3 * sin(time), time)
	check_at_most(await fire(gun, LobshotTarget.path(circling), circling), MAX_MISS, "a path")


func test_a_route_round_a_corner() -> void:
	var route := LobshotTarget.route([at(40, 0, 9), at(36, 0, 9), at(36, 30, 9)], 5.0 * metre)
	var truth := func(time: float) -> Variant:
		return at(maxf(40 - 5 * time, 36), maxf(5 * time - 4, 0), 9)
	check_at_most(await fire(gun_for(make_ball()), route, truth), MAX_MISS, "the miss")
