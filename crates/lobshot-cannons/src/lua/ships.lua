
---------------------------------------------------------------- Ships
-- Both mods count in blocks and radians a second. A ship's blocks have coordinates of their own.

-- Some releases give a quaternion as a scalar `a` and a vector `v`.
local function quaternion(q) return q.v and { x = q.v.x, y = q.v.y, z = q.v.z, w = q.a } or q end

local function sable_pose()
  local state = together({ pose = sublevel.getLogicalPose, velocity = sublevel.getLinearVelocity, spin = sublevel.getAngularVelocity })
  local pose, rotation = state.pose, quaternion(state.pose.orientation)
  return {
    position = pose.position, origin = pose.rotationPoint, scale = pose.scale, rotation = rotation,
    velocity = state.velocity, spin = rotate(rotation, state.spin, 1), inherits = GUN.inherits_on_sable,
  }
end

-- Valkyrien Skies adds the ship's velocity to every entity that leaves it.
local function valkyrien_pose()
  local pose = together({
    position = ship.getWorldspacePosition, origin = ship.getShipyardPosition, scale = ship.getScale,
    rotation = ship.getQuaternion, velocity = ship.getVelocity, spin = ship.getOmega or ship.getAngularVelocity,
  })
  pose.rotation, pose.inherits = quaternion(pose.rotation), true
  return pose
end

-- The function that reads the pose of this computer's ship, or nil on land.
local function find_ship()
  if sublevel and sublevel.isInPlotGrid() then return sable_pose end
  -- On land this API is absent, or its calls fail.
  if ship and ship.getQuaternion and pcall(ship.getQuaternion) then return valkyrien_pose end
end

-- The frame of a point that is given in the ship's coordinates.
local function frame_aboard(pose, point)
  local offset, scale = plus(point, pose.origin, -1), pose.scale or vec(1, 1, 1)
  local arm = rotate(pose.rotation, vec(offset.x * scale.x, offset.y * scale.y, offset.z * scale.z), 1)
  local spin = plus(ZERO, pose.spin, 1 / 20)
  return {
    pivot = plus(pose.position, arm, 1), velocity = plus(cross(spin, arm), pose.velocity, 1 / 20),
    rotation = pose.rotation, spin = spin, inherits = pose.inherits,
  }
end
