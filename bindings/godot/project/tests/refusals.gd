extends "stage.gd"


func test_the_speed_that_a_refusal_names_hits() -> void:
	var gun := gun_for(make_ball(), {"speed": 15.0 * metre})
	var shot := gun.aim(at(0, 0), at(40, 0))
	check(not shot.hits and shot.reason == &"out_of_range" and not shot.velocity, shot.message)
	gun.speed = shot.speed_needed * 1.0001
	check_at_most(await fire(gun, at(40, 0)), MAX_MISS, "at the speed needed")


func test_a_locked_axis_bars_a_target_off_its_plane() -> void:
	# A 2D body has no locks.
	var gun := gun_for(make_ball({} if is_flat else {"axis_lock_linear_y": true}))
	check(gun.aim(at(0, 0), at(40, 0)).hits, "a target in the plane")
	check(gun.aim(at(0, 0), at(40, 3)).reason == (&"" if is_flat else &"no_such_shot"), "a target above it")
	if not is_flat:
		check(gun.velocity_3d(at(0, 0), at(40, 0)) != Vector3.ZERO, "the quick call in the plane")
		check(gun.velocity_3d(at(0, 0), at(40, 3)) == Vector3.ZERO, "the quick call above it")


func test_the_one_line_warns_with_the_reason() -> void:
	check(Lobshot.velocity(add_ball(), at(400, 0), 10.0 * metre) == at(0, 0), "a zero vector")
	check_error("out of range")


func test_limits_give_their_reasons() -> void:
	var cases := {
		&"above_pitch_limit": {"pitch_limits_degrees": Vector2(0, 5)},
		&"below_pitch_limit": {"pitch_limits_degrees": Vector2(30, 90), "arc": LobshotGun.Arc.LOW},
		&"expires": {"lifetime": 0.5},
		&"above_max_speed": {"request": LobshotGun.Request.TIME, "max_speed": 10.0 * metre},
	}
	for reason: StringName in cases:
		var shot := gun_for(make_ball(), cases[reason]).aim(at(0, 0), at(40, 0))
		check(shot.reason == reason, "%s, not %s" % [shot.reason, reason])


func test_a_wall_on_the_mask_bars_the_low_arc() -> void:
	var wall := add_wall(at(20, 0), 2, 20)
	var muzzle := add("Node", {}, add_wall(at(0, 0), 1, 1))
	var enemy := add_wall(at(40, 0), 1, 1)
	await steps(2)
	var gun := gun_for(make_ball(), {"arc": LobshotGun.Arc.LOW})
	var shot := gun.aim_around(muzzle, enemy)
	check(shot.reason == &"blocked", "the low arc: " + shot.message)
	check_at_most(absf(shot.blocked_at.x / metre - 18.8), 0.005, "where it is blocked")
	check(gun_for(make_ball({"collision_mask": 4})).aim_around(muzzle, enemy).time < 2.0, "the mask")
	gun.arc = LobshotGun.Arc.PREFER_LOW
	shot = gun.aim_around(muzzle, enemy)
	var ball := gun.launch(shot, self)
	ball.add_collision_exception_with(muzzle.get_parent())
	ball.add_collision_exception_with(enemy)
	check_at_most(await miss(ball, enemy), MAX_MISS, "over the wall")
	wall.free()


func test_bad_input_is_an_error() -> void:
	var gun := gun_for(make_ball())
	var freed := Node3D.new()
	freed.free()
	var other_kind: Variant = Vector3.ONE
	if not is_flat:
		other_kind = Vector2.ONE
	for target: Variant in [null, "there", 7, freed, self, other_kind, LobshotTarget.moving(1, 2)]:
		check(gun.aim(at(0, 0), target).reason == &"invalid_input", "a bad target")
		check_error("the target must be")
	for case: Array in [
		[at(NAN, 0), "the target's position"],
		[LobshotTarget.moving(at(9, 0), at(INF, 0)), "the target's velocity"],
		[LobshotTarget.path(Callable()), "must be a function"],
		[LobshotTarget.path(func(_time: float) -> int: return 3), "must give a finite vector"],
		[LobshotTarget.route(5, 1.0), "the target must be"],
		[LobshotTarget.route([], 1.0), "waypoints"],
		[LobshotTarget.route([at(9, 0), at(9, 9)], -1.0), "speed"],
		[LobshotTarget.following(self, 1.0), "PathFollow"],
	]:
		check(not gun.aim(at(0, 0), case[0]).hits, case[1])
		check_error(case[1])
	gun.aim(null, at(9, 0))
	check_error("the shooter must be")
	gun.aim_around(null, at(9, 0))
	check_error("the shooter must be")
	gun.launch(LobshotShot.new(), self)
	check_error("a shot that hits")
	Lobshot.velocity(null, at(9, 0), 10.0)
	check_error("needs a projectile")
	if is_flat:
		gun.velocity_3d(Vector3.ZERO, Vector3.ONE)
	else:
		gun.velocity_2d(Vector2.ZERO, Vector2.ONE)
	check_error("is for a 2D projectile")


func test_bad_settings_are_an_error() -> void:
	for case: Array in [
		[{"speed": -1.0}, "the speed"],
		[{"speed": NAN}, "the speed"],
		[{"barrel_length": -1.0}, "barrel"],
		[{"pitch_limits_degrees": Vector2(50, 10)}, "pitch"],
		[{"lifetime": -1.0}, "lifetime"],
		[{"request": 77}, "not a LobshotGun.Request"],
		[{"arc": -1}, "not a LobshotGun.Arc"],
		[{"projectile": null}, "needs a projectile"],
	]:
		var gun := gun_for(make_ball(), case[0])
		check(gun.aim(at(0, 0), at(9, 0)).reason == &"invalid_input", case[1])
		check_error(case[1])
		check(not gun.call("velocity_2d" if is_flat else "velocity_3d", at(0, 0), at(9, 0)), case[1])
		check_error(case[1])


func test_a_node_reports_its_fault_once() -> void:
	for kind: String in ["LobshotPreview", "LobshotTurret"]:
		add(kind)
		await steps(5)
		check_error("needs a gun")
	var turret := add("LobshotTurret", {"gun": gun_for(make_ball()), "reload_time": -1.0})
	await steps(5)
	check_error("reload")
	check(turret.reason == &"invalid_input", "its reason")
