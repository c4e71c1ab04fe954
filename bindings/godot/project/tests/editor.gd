extends SceneTree
# Runs in the editor, with the demo open: its previews must be drawn there too, and its turret must
# keep still.


func _initialize() -> void:
	for frame in 600:
		await process_frame
		if EditorInterface.get_edited_scene_root() != null:
			break
	for step in 30:
		await physics_frame
	var demo := EditorInterface.get_edited_scene_root()
	var throw: LobshotPreview3D = demo.get_node("Thrower/Preview")
	var lob: LobshotPreview3D = demo.get_node("Turret/Preview")
	var is_right: bool = (
		throw.contacts.size() > 2 and lob.shot.hits and lob.shot.time > 3.0
		and demo.get_node("Turret/Barrel").rotation == Vector3.ZERO
	)
	print("the previews %s in the editor" % ("bounce and see the wall" if is_right else "FAILED"))
	quit(0 if is_right else 1)
