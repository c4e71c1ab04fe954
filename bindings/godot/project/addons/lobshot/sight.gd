@tool
extends RefCounted
# What the 2D and the 3D preview share: works out the path of the node's next shot.

const Complaint := preload("complaint.gd")
const Vectors := preload("vectors.gd")

var points := PackedVector3Array()
var contacts := PackedVector3Array()
var shot: LobshotShot
var complaint := Complaint.new()


# `ahead` is the unit vector along which the node points.
func update(node: Node, ahead: Vector3) -> void:
	var trace := _trace(node, ahead)
	points = trace.get("points", PackedVector3Array())
	contacts = trace.get("contacts", PackedVector3Array())
	complaint.make(node, trace.get("error", ""))


func _trace(node: Node, ahead: Vector3) -> Dictionary:
	var gun: LobshotGun = node.gun
	shot = null
	var problem := Complaint.about_gun(node, gun)
	if problem != "":
		return {"error": problem}
	if is_instance_valid(node.target):
		shot = gun._shot(node, node.target, node.avoids_obstacles)
	elif gun.request == LobshotGun.Request.SPEED:
		shot = gun._shot_of({
			"origin": Vectors.position_of(node) + ahead * gun.barrel_length,
			"velocity": ahead * gun.speed + Vectors.carried_velocity(node) * gun.inherit_velocity,
			"direction": ahead,
		})
	else:
		return {"error": "without a target, the gun's request must be Speed"}
	if not shot.hits:
		return {"error": shot.message} if shot.reason == &"invalid_input" else {}
	var world := gun._world(node, [])
	var launch := {
		"origin": Vectors.to_3d(shot.origin),
		"velocity": Vectors.to_3d(shot.velocity),
		"duration": maxf(node.duration, shot.time),
		"bounces": node.max_bounces,
	}
	return world if world.has("error") else gun._trace(launch, world)
