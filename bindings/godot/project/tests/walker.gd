extends Node
# A PathFollow2D or PathFollow3D that walks its path.

var speed := 0.0


func _physics_process(delta: float) -> void:
	set(&"progress", get(&"progress") + speed * delta)


func lobshot_target() -> LobshotTarget:
	return LobshotTarget.following(self, speed)
