@tool
class_name LobshotShot
extends RefCounted
## A launch that hits, or the reason why there is none.
##
## Its vectors are [Vector2]s for a 2D projectile and [Vector3]s for a 3D one. Without a hit they
## are zero.

## Whether there is a shot.
var hits := false
## Where the projectile must start: the muzzle.
var origin: Variant
## The launch velocity, with any part that it inherits from the shooter.
var velocity: Variant
## The unit vector along the barrel.
var direction: Variant
## Where it meets the target.
var impact: Variant
## The seconds from the launch to the hit.
var time := 0.0
## Why there is no shot, for programs: such as [code]out_of_range[/code], [code]blocked[/code],
## [code]above_pitch_limit[/code], [code]expires[/code] or [code]invalid_input[/code].
var reason := &""
## The same for people, with its figures.
var message := ""
## The least speed that would hit, if the gun is too slow and there is one; otherwise 0.
var speed_needed := 0.0
## Where the projectile's centre is when it is blocked.
var blocked_at: Variant
