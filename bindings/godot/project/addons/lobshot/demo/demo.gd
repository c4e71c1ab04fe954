extends Node3D
# A turret that lobs over a wall at a walker, and a throw that the arrow keys aim.

const TURN_SPEED := 0.8

var _shots := 0
var _hits := 0

@onready var _throw: LobshotPreview3D = $Thrower/Preview
@onready var _turret: LobshotTurret3D = $Turret


func _physics_process(delta: float) -> void:
	_throw.rotation.y += Input.get_axis(&"ui_right", &"ui_left") * TURN_SPEED * delta
	_throw.rotation.x += Input.get_axis(&"ui_down", &"ui_up") * TURN_SPEED * delta
	if Input.is_action_just_pressed(&"ui_accept"):
		_throw.gun.launch(_throw.shot, self)
	$Label.text = "The arrow keys aim the yellow throw, and space throws.\n"
	$Label.text += "Turret: %s. Shots: %d. Hits: %d." % [_turret.state, _shots, _hits]


func _on_turret_fired(_ball: Node3D, _shot: LobshotShot) -> void:
	_shots += 1


func _on_walker_struck(ball: Node3D) -> void:
	_hits += 1
	ball.queue_free()
