@tool
class_name Lobshot
extends Object
## Aims a body in one line.
##
## [codeblock]
## ball.linear_velocity = Lobshot.velocity(ball, enemy, 30.0)
## [/codeblock]
## Gravity, damping, the tick rate and the physics engine are read from the project and the body.
## For other arcs, limits and obstacles, and for many shots, use a [LobshotGun].


## The launch velocity with which [param body], from where it is, hits [param target] on the low
## arc at [param speed]. The target is a point, a node or a [LobshotTarget]. If no shot hits, it
## gives a zero vector, and warns with the reason.
static func velocity(body: Node, target: Variant, speed: float) -> Variant:
	var shot := aim(body, target, speed)
	if not shot.hits and shot.reason != &"invalid_input":
		push_warning("lobshot: no shot: " + shot.message)
	return shot.velocity


## Like [method velocity], but gives the whole shot or the reason why there is none.
static func aim(body: Node, target: Variant, speed: float) -> LobshotShot:
	return LobshotGun.for_body(body, speed).aim(body, target)
