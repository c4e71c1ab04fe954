-- The mount, the ship that may carry it, the target, and the shells in flight.

mount = {
  block = { x = 10, y = 64, z = -20 }, pitch = 0, yaw = 0, lowest = -30, highest = 60, facing = "south",
  rpm = 16, assembled = true,
}
-- What the cannon fires: `speed`, `barrel`, `gravity`, `drag`, `spread`, and for an autocannon the ticks to `reload`.
round = {}
-- Each shell that has been fired, with the `pitch` and `yaw`, its `nearest` pass and where it `landed`.
shells = {}
-- Functions of the tick: the target's place, and the pose of the cannon's ship.
target, pose = nil, nil

local seed = 1
function random()
  seed = seed * 16807 % 2147483647
  return seed / 2147483647
end

function float32(x)
  local fraction, exponent = math.frexp(x)
  return math.ldexp(math.floor(math.ldexp(fraction, 24) + 0.5), exponent - 24)
end

function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2) end

function gap(a, b) return (a - b + 180) % 360 - 180 end

-- A pose is a `centre`, a `heading` about the world's Y and then a `roll` about the ship's Z, in radians.
-- The ship's own coordinates have their `origin` at the centre.
origin = { x = 14, y = 62, z = -26 }
local function turned(at, x, y, z)
  x, y = x * math.cos(at.roll) - y * math.sin(at.roll), x * math.sin(at.roll) + y * math.cos(at.roll)
  return x * math.cos(at.heading) + z * math.sin(at.heading), y, z * math.cos(at.heading) - x * math.sin(at.heading)
end

function in_world(point, time)
  if not pose then return point end
  local at = pose(time)
  local x, y, z = turned(at, point.x - origin.x, point.y - origin.y, point.z - origin.z)
  return { x = at.centre.x + x, y = at.centre.y + y, z = at.centre.z + z }
end

function shoot()
  if not mount.assembled or clock < (mount.loaded_at or 0) then return end
  mount.loaded_at = clock + (round.reload or 0)
  -- It fires at the angles of the tick before.
  local pitch, yaw = mount.last_pitch or mount.pitch, mount.last_yaw or mount.yaw
  local shell = { pitch = pitch, yaw = yaw % 360, fired_at = clock, nearest = math.huge }
  shells[#shells + 1] = shell
  if not round.speed then return end
  local way = {
    x = -math.sin(math.rad(yaw)) * math.cos(math.rad(pitch)), y = math.sin(math.rad(pitch)),
    z = math.cos(math.rad(yaw)) * math.cos(math.rad(pitch)),
  }
  local muzzle, ahead = {}, {}
  for axis, lift in pairs({ x = 0.5, y = 2.5, z = 0.5 }) do muzzle[axis] = mount.block[axis] + lift + way[axis] * round.barrel end
  for _, axis in ipairs({ "x", "y", "z" }) do
    ahead[axis] = muzzle[axis] + round.speed * (way[axis] + 0.0172275 * round.spread * (random() - random()))
  end
  local start, next_place, later = in_world(muzzle, clock), in_world(ahead, clock), in_world(muzzle, clock + 0.001)
  shell.place, shell.velocity = start, {}
  for axis in pairs(way) do
    shell.velocity[axis] = next_place[axis] - start[axis] + (round.inherits and (later[axis] - start[axis]) * 1000 or 0)
  end
end

function set_signal(on)
  if on and not mount.signal and not round.reload then shoot() end
  mount.signal = on
end

local function move_shell(shell)
  local p, v, before, after = shell.place, shell.velocity, target(clock), target(clock + 1)
  local loss = round.drag * (round.quadratic and math.sqrt(v.x ^ 2 + v.y ^ 2 + v.z ^ 2) or 1)
  local from, step = {}, {}
  for axis in pairs(v) do
    local change = -loss * v[axis] - (axis == "y" and round.gravity or 0)
    from[axis], step[axis] = p[axis] - before[axis], v[axis] + change / 2 - (after[axis] - before[axis])
    p[axis], v[axis] = p[axis] + v[axis] + change / 2, v[axis] + change
  end
  local function off(share) return distance(from, { x = -share * step.x, y = -share * step.y, z = -share * step.z }) end
  local nearest = -(from.x * step.x + from.y * step.y + from.z * step.z) / (step.x ^ 2 + step.y ^ 2 + step.z ^ 2)
  shell.nearest = math.min(shell.nearest, off(math.max(0, math.min(1, nearest))))
  if from.y > 0 and from.y + step.y <= 0 then shell.landed = off(from.y / -step.y) end
  if shell.landed and v.y < 0 or clock > shell.fired_at + (round.lifetime or 400) then shell.place = nil end
end

function turn_shaft(axis, degrees)
  if axis == "yaw" then
    mount.yaw = math.fmod(mount.yaw + (rig.old_yaw and 1 or -1) * degrees / 8, 360)
  else
    local raises = mount.facing == "east" or mount.facing == "north"
    mount.pitch = math.max(mount.lowest, math.min(mount.highest, mount.pitch + (raises and 1 or -1) * degrees / 8))
  end
end

function move_world()
  if mount.signal and round.reload then shoot() end
  -- Angles that were set at once reach the cannon in this tick, as if a shaft had turned it.
  mount.last_pitch, mount.last_yaw = mount.cannon_pitch or mount.pitch, mount.cannon_yaw or mount.yaw
  for _, device in pairs(devices) do
    if device.tick then device.tick() end
  end
  mount.cannon_pitch, mount.cannon_yaw = mount.pitch, mount.yaw
  if rig.each_tick then rig.each_tick() end
  for _, shell in ipairs(shells) do
    if shell.place and target then move_shell(shell) end
  end
end

-- The share of all shells for which `measure`, "landed" or "nearest", is within these blocks.
function share_within(measure, blocks)
  for _ = 1, 400 do pass_tick() end
  local hits = 0
  for _, shell in ipairs(shells) do hits = hits + ((shell[measure] or math.huge) <= blocks and 1 or 0) end
  return hits / math.max(#shells, 1)
end
