@tool
extends RefCounted
# What is wrong with a node that works in every frame. It is said once: in the editor as the node's
# warning, and in a game as an error.

var _problem := ""


static func about_gun(node: Node, gun: LobshotGun) -> String:
	if gun == null:
		return "it needs a gun"
	var problem := gun._prepare(node)
	if problem == "" and gun._is_flat != (node is Node2D):
		return "the gun's projectile must be a " + ("Node2D" if node is Node2D else "Node3D")
	return problem


func make(node: Node, problem: String) -> void:
	if problem == _problem:
		return
	_problem = problem
	if Engine.is_editor_hint():
		node.update_configuration_warnings()
	elif problem != "":
		push_error("lobshot: %s: %s" % [node.name, problem])


func warnings() -> PackedStringArray:
	return [] if _problem == "" else [_problem[0].to_upper() + _problem.substr(1) + "."]
