extends PathFollow3D
# Walks its road, and tells the turret that it will go on doing so.

@export var speed := 4.0


func _physics_process(delta: float) -> void:
	progress += speed * delta


func lobshot_target() -> LobshotTarget:
	return LobshotTarget.following(self, speed)
