
---------------------------------------------------------------- Advice
-- A frame is the `pivot` in the world. Aboard a ship it also has the ship's `rotation`, the pivot's
-- `velocity`, the `spin` in radians a tick about the world's axes, and whether a shell `inherits` them.

-- The scene of a shot that is fired `delay` ticks from now, along about `direction`.
local function scene_of(target, frame, delay, direction)
  local carried = ZERO
  if frame.inherits then
    carried = plus(frame.velocity, cross(frame.spin, direction or ZERO), GUN.spawn_distance)
  end
  local position = plus(place_after(target, delay), plus(frame.pivot, frame.velocity or ZERO, delay), -1)
  if GUN.fuze and GUN.fuze.kind == "timed" then position.y = position.y + GUN.fuze.height end
  local velocity = plus(target.velocity, target.acceleration, delay)
  return { position = position, velocity = velocity, acceleration = target.acceleration, carried = carried }
end

-- The ship's further turn within `delay` ticks, as a quaternion.
local function turn_within(frame, delay)
  local half = length(frame.spin) * delay / 2
  local turn = plus(ZERO, unit(frame.spin, ZERO), math.sin(half))
  turn.w = math.cos(half)
  return turn
end

-- Gives an arc the pitch and yaw at which the mount fires it.
local function set_angles(arc, frame, delay)
  local way = arc.direction
  if frame.rotation then way = rotate(frame.rotation, rotate(turn_within(frame, delay), way, -1), -1) end
  local pitch, yaw = angles_of(way)
  arc.pitch, arc.yaw = pitch, (yaw - GUN.yaw_offset) % 360
  return arc
end

local function direction_in_world(pitch, yaw, frame, delay)
  local way = direction_of(pitch, yaw + GUN.yaw_offset)
  return frame.rotation and rotate(turn_within(frame, delay), rotate(frame.rotation, way, 1), 1) or way
end

-- Why an arc cannot be fired, or nil.
local function objection(arc, sectors)
  if arc.ticks > GUN.lifetime then return "the round expires first" end
  if arc.pitch < GUN.pitch_limits[1] or arc.pitch > GUN.pitch_limits[2] then
    return string.format("needs pitch %.2f, beyond the mount's limit", arc.pitch)
  end
  if is_inside(sectors, arc.yaw) then return string.format("needs yaw %.2f, in a forbidden sector", arc.yaw) end
end

-- The arcs of one load that can be fired within `last` ticks, and the reason why another cannot.
local function solve(load, target, frame, delay, wanted_arc, sectors, last)
  local scene, shots, why = scene_of(target, frame, delay), {}, "out of range"
  if length(scene.position) < GUN.spawn_distance then return shots, "the target is nearer than the muzzle" end
  local arcs = all_arcs(scene, load.speed, last)
  for index, arc in ipairs(arcs) do
    -- A turning ship throws the shell sideways, by an amount that depends on the barrel's direction.
    for _ = 1, frame.inherits and 3 or 0 do
      arc = arc and same_arc(scene_of(target, frame, delay, arc.direction), load.speed, arc, 1e-6)
    end
    if arc and (not wanted_arc or index == (wanted_arc == "low" and 1 or #arcs)) then
      arc.load, arc.arc = load, index == 1 and "low" or "high"
      local reason = objection(set_angles(arc, frame, delay), sectors)
      if not reason then shots[#shots + 1] = arc elseif why == "out of range" then why = reason end
    end
  end
  return shots, why
end

-- Where gearshifts would leave the mount, as `lobshot cannon` counts it.
local function reachable(shot, way)
  local reached = { pitch = shot.pitch, yaw = shot.yaw }
  if GUN.rounding == "exact" or #GUN.rpm > 0 then
    for _, axis in ipairs(AXES) do
      local _, done = plan(#GUN.rpm > 0 and GUN.rpm or { 256 }, way[axis])
      reached[axis] = reached[axis] + done - way[axis].turn
    end
  end
  return reached
end

-- Adds a shot's expected `miss`, to first order, from its scatter, from firing along `fired`, and
-- from physics that no landing has measured. `passing` is the same across the shell's path.
local function weigh(shot, scene, fired)
  local speed, ticks, nudge = shot.load.speed, shot.ticks, 1e-4
  local launch = plus(scene.carried, shot.direction, speed)
  local place, velocity = fly(GUN.air, launch, ticks)
  local function moved_by(change) return plus(fly(GUN.air, plus(launch, change, nudge), ticks), place, -1) end
  local by_x, by_y, by_z = moved_by(vec(1, 0, 0)), moved_by(UP), moved_by(vec(0, 0, 1))
  local function gradient(axis) return vec(dot(by_x, axis) / nudge, dot(by_y, axis) / nudge, dot(by_z, axis) / nudge) end
  local closing = plus(velocity, plus(scene.velocity, scene.acceleration, ticks), -1)
  local heading = unit(closing, vec(0, -1, 0))
  local side = unit(cross(heading, UP), vec(1, 0, 0))
  local over = cross(side, heading)
  local swing = plus(fired, shot.direction, -1)
  local function turned(axis) return GUN.spawn_distance * dot(swing, axis) + speed * dot(gradient(axis), swing) end
  local function variance(axis) return turned(axis) ^ 2 + (length(gradient(axis)) * speed * shot.load.launch_error) ^ 2 end

  local over_variance = variance(over)
  if GUN.doubt then
    local slopes = { speed * dot(gradient(over), shot.direction) }
    for _, air in ipairs(GUN.doubt.airs) do
      slopes[#slopes + 1] = dot(plus(fly(air, launch, ticks), place, -1), over) / GUN.doubt.nudge
    end
    for index, share in ipairs(GUN.doubt.covariance) do
      over_variance = over_variance + share * slopes[(index - 1) % 3 + 1] * slopes[math.ceil(index / 3)]
    end
  end
  shot.falls = scene.velocity.y == 0 and scene.acceleration.y == 0 and -heading.y > GUN.least_slope
  shot.early = shot.falls and turned(UP) / closing.y or turned(heading) / max(length(closing), 1e-6)
  shot.miss = sqrt(variance(side) + over_variance / (shot.falls and heading.y ^ 2 or 1))
  shot.passing = sqrt(variance(side) + over_variance)
end

-- Of the shots that stand best, the one with the least miss; of those that are alike, the first.
local function best_of(all)
  local shots, best = {}, nil
  local function standing(shot) return shot.load.standing[shot.arc] end
  for _, shot in ipairs(all) do
    -- A miss across the path is smaller than one on the ground, so a weaker load is held to the same measure.
    local is_flattered = false
    for _, weaker in ipairs(not shot.falls and shot.miss > GUN.graze_blocks and all or {}) do
      if weaker.load == shot.load then break end
      is_flattered = is_flattered or standing(weaker) == standing(shot) and weaker.passing < shot.miss
    end
    if not is_flattered then shots[#shots + 1] = shot end
  end
  for _, shot in ipairs(shots) do
    if not best or standing(shot) < standing(best) or standing(shot) == standing(best) and shot.miss < best.miss then
      best = shot
    end
  end
  for _, shot in ipairs(shots) do
    if standing(shot) == standing(best) and shot.miss <= best.miss + max(GUN.alike_blocks, GUN.alike_share * best.miss) then
      return shot
    end
  end
end

-- The load that was ordered, or the only one that the gun has.
local function load_of(charges)
  local only = GUN.loads[1].charges == nil and GUN.loads[1] or nil
  charges = charges or GUN.charges
  for _, load in ipairs(GUN.loads) do
    if charges and load.charges == charges then return load end
  end
  if charges and not only then fail("This gun takes no load of %s charges.", tostring(charges)) end
  return only
end

local function checked_vector(v, what)
  for _, axis in ipairs({ "x", "y", "z" }) do
    if type(v) ~= "table" or type(v[axis]) ~= "number" or not (abs(v[axis]) <= 3.1e7) then
      fail("%s needs the numbers x, y and z, within the world.", what)
    end
  end
  return v
end

-- The best shot at `target`, or nil and the reason why there is none. The manual lists the options.
local function aim(target, options)
  options = options or {}
  local body = {
    position = checked_vector(target, "The target"),
    velocity = checked_vector(target.velocity or ZERO, "The target's velocity"),
    acceleration = checked_vector(target.acceleration or ZERO, "The target's acceleration"),
  }
  local frame = options.frame or { pivot = GUN.pivot or fail("This gun has no place of its own; give a frame.") }
  local ordered, delay = load_of(options.charges), (options.delay or 0) + GUN.firing_delay
  local from, sectors = options.angles or GUN.start or GUN.rest, with_limits(options.sectors)
  local shots, why, unsafe = {}, "out of range", nil
  for _, load in ipairs(ordered and { ordered } or GUN.loads) do
    local found, reason = solve(load, body, frame, delay, options.arc or GUN.arc, sectors, MAX_TICKS)
    local is_allowed = ordered or load.safe and (not load.needs or options.trusts and options.trusts(load))
    if is_allowed and #found == 0 then why = reason end
    for _, shot in ipairs(options.quickest and { found[1] } or found) do
      local way = route(from, shot, sectors)
      if not way then
        why = "forbidden sectors bar both ways round"
      elseif not is_allowed then
        unsafe = unsafe or load
      else
        local reached = reachable(shot, way)
        shot.fired = direction_in_world(reached.pitch, reached.yaw, frame, delay)
        weigh(shot, scene_of(body, frame, delay, shot.direction), shot.fired)
        shots[#shots + 1] = shot
      end
    end
  end
  local best = best_of(shots)
  if not best and unsafe then
    local load = unsafe.charges and "a load of " .. unsafe.charges or "it"
    return nil, load .. " reaches, but " .. (unsafe.warning or unsafe.needs or "is not safe")
  elseif not best then
    return nil, why
  end
  local load, is_coarse = best.load, #GUN.rpm > 0
  return {
    pitch = best.pitch, yaw = best.yaw, arc = best.arc, ticks = best.ticks, miss = best.miss,
    will_miss = best.miss > GUN.hit_blocks and best.passing > GUN.graze_blocks,
    charges = load.charges, needs = load.needs, warning = load.warning, curing_length = load.curing_length,
    fuze = GUN.fuze and set_fuze(
      scene_of(body, frame, delay, best.direction), load.speed, is_coarse and best.fired or best.direction,
      max(best.ticks - (is_coarse and best.early or 0), 0), best.falls),
  }
end
