extends "stage.gd"

const MAX_GAP := 0.001
const MAX_MEDIAN_GAP := 0.005
# Speeds in metres a second, and angles in degrees.
const LAUNCHES := [Vector2(8, 50), Vector2(13, 20), Vector2(17, -10), Vector2(22, 35)]


func material(bounce: float, friction: float) -> PhysicsMaterial:
	var made := PhysicsMaterial.new()
	made.bounce = bounce
	made.friction = friction
	return made


# A preview at a height of 1.5 m that points along +x, and up by this angle.
func add_preview(gun: LobshotGun, degrees: float) -> Node:
	var preview := add("LobshotPreview", {"gun": gun, "position": at(0, 1.5), "duration": 6.0})
	var angle := deg_to_rad(degrees)
	if is_flat:
		preview.rotation = -angle
	else:
		preview.rotation = Vector3(angle, -PI / 2.0, 0.0)
	preview.hide()
	preview.update()
	return preview


# The largest gaps in metres between a preview and the real body: up to the first contact, and
# from there to the third. The scene has a floor, and a wall that leans back.
func gaps(body: Dictionary, speed: float, degrees: float) -> Array[float]:
	var gun := gun_for(make_ball(body), {"speed": speed * metre})
	var preview := add_preview(gun, degrees)
	var ball := gun.launch(preview.shot, self)
	var positions := await track(ball, preview.points.size() - 1)
	var worst: Array[float] = [0.0, 0.0]
	preview.max_bounces = 0
	var bounced: Variant = preview.points
	ball.free()
	preview.update()
	check(preview.contacts.size() == 1, "it meets something")
	var free_steps: int = preview.points.size()
	for step in positions.size():
		var part := int(step >= free_steps)
		worst[part] = maxf(worst[part], positions[step].distance_to(bounced[step]) / metre)
	preview.free()
	return worst


func test_it_matches_the_body_through_bounces() -> void:
	add_wall(at(0, -5), 400, 10)
	var wall := add_wall(at(24, 0), 6, 60, {"physics_material_override": material(0.1, 0.5)})
	wall.rotation = 0.2 if is_flat else Vector3(0, 0.3, -0.2)
	await steps(2)
	for is_continuous: bool in [false, true]:
		var before := 0.0
		var after: Array[float] = []
		for bounce: float in [0.0, 0.4, 0.8]:
			for friction: float in [0.0, 0.2, 1.0]:
				for launch: Vector2 in LAUNCHES:
					var body := {
						"physics_material_override": material(bounce, friction),
						"continuous_cd": int(is_continuous),
					}
					var worst := await gaps(body, launch.x, launch.y)
					before = maxf(before, worst[0])
					after.append(worst[1])
		after.sort()
		var name := "36 previews" + (" with continuous_cd" if is_continuous else "")
		report(name + ", up to the first bounce, worst", before)
		report(name + ", through two bounces, median", after[after.size() / 2])
		report(name + ", through two bounces, worst", after[-1])
		check_at_most(before, MAX_GAP, name + " before the first bounce")
		check_at_most(after[after.size() / 2], MAX_MEDIAN_GAP, name + " after it")


func test_with_a_target_it_shows_the_hit_or_nothing() -> void:
	var gun := gun_for(make_ball())
	var enemy := add("Node", {"position": at(40, 0, 9)})
	var preview := add("LobshotPreview", {"gun": gun, "target": enemy, "duration": 0.1})
	await steps(2)
	check_at_most(preview.points[-1].distance_to(enemy.position) / metre, 0.5, "its end")
	check_at_most(await miss(gun.launch(preview.shot, self), enemy), MAX_MISS, "its shot")
	enemy.position = at(400, 0)
	await steps(2)
	check(preview.points.is_empty() and preview.shot.reason == &"out_of_range", "out of range")


func test_a_scripted_projectile_stops_or_bounces_at_a_wall() -> void:
	add_wall(at(11, 0), 2, 60)
	await steps(2)
	for bullet: Node in [make("Node"), make_ball({}, "CharacterBody")]:
		var preview := add_preview(gun_for(bullet), 10.0)
		check_at_most(absf(preview.contacts[0].x / metre - 10.0), 0.005, "the contact")
		check(preview.contacts.size() == 1 and preview.points.size() < 30, "it ends there")
		preview.gun.script_bounce = 0.5
		preview.update()
		var steps_along: Array = Array(preview.points).map(func(at: Variant) -> float: return at.x)
		var back: float = steps_along[30] - steps_along[31]
		check(absf(back / steps_along[1] - 0.5) < 0.001, "it comes back at half the speed")
