extends Node
# A projectile or a target that moves itself, in 2D or 3D.

@export var gravity: Variant
@export var damp := 0.0
@export var moves_first := false

var velocity: Variant


func _physics_process(delta: float) -> void:
	var node: Variant = self
	if moves_first:
		node.position += velocity * delta
	velocity *= 1.0 - damp * delta
	velocity += gravity * delta
	if not moves_first:
		node.position += velocity * delta
