extends SceneTree
# Runs every `test_` method of the suites, in 3D and in 2D. It needs Godot 4.5 or later, whose
# Logger lets a test fail on an error that it did not expect.

const SUITES := ["aiming", "refusals", "previews", "turrets"]


class Log:
	extends Logger
	var errors: Array[String] = []

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_editor_notify: bool, _type: int, _traces: Array[ScriptBacktrace]
	) -> void:
		# Jolt says this on a busy machine, when steps follow each other without a pause.
		if "exceeded the maximum number of jobs" not in code + rationale:
			errors.append(code + rationale)


func _initialize() -> void:
	var log := Log.new()
	OS.add_logger(log)
	var passed := 0
	var failures: Array[String] = []
	var only := OS.get_cmdline_user_args()
	# Jolt is only for 3D.
	var is_jolt: bool = ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics"
	for is_flat: bool in [false] if is_jolt else [false, true]:
		for name: String in SUITES:
			var suite: GDScript = load("res://tests/%s.gd" % name)
			if not suite.can_instantiate():
				failures.append(name + " does not compile")
				continue
			for method in suite.get_script_method_list():
				if not method.name.begins_with("test_") or (only and only[0] not in method.name):
					continue
				await physics_frame
				var stage: Node = suite.new()
				stage.is_flat = is_flat
				stage.errors = log.errors
				root.add_child(stage)
				await stage.call(method.name)
				stage.check(stage.checks > 0, "it checked nothing")
				stage.check(log.errors.is_empty(), "unexpected errors: %s" % [log.errors])
				log.errors.clear()
				passed += int(stage.failures.is_empty())
				for failure: String in stage.failures:
					failures.append("%s in %s: %s" % [method.name, "2D" if is_flat else "3D", failure])
				stage.queue_free()
	for failure in failures:
		print("FAILED ", failure)
	print("result: %d tests passed, with %d failures" % [passed, failures.size()])
	OS.remove_logger(log)
	quit(0 if failures.is_empty() and passed > 0 else 1)
