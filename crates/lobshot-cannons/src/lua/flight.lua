
---------------------------------------------------------------- Flight
-- A scene is the target's `position`, `velocity` and `acceleration` as seen from the pivot at the
-- shot, and the velocity `carried` that the shell takes from its ship. An arc is a `direction` in
-- the world, the `ticks` of the flight, and whether it `is_high`.

local MAX_TICKS = 20000

-- One tick along one axis: position, velocity, gravity, and the fraction of speed kept.
local function tick(p, v, g, keep)
  if GUN.tick_rule == "move_then_drag" then return p + v + g, (v + g) * keep end
  local w = v * keep + g
  if GUN.tick_rule == "gravity_then_drag" then w = (v + g) * keep end
  return p + (v + w) / 2, w
end

-- Under linear drag a flight is the sum of two: `reach` and `kept` are the place and velocity for a
-- unit of launch velocity, and `fall` and `sink` those of a shell that was dropped.
local function row_at(air, n)
  local rows = air.rows or { [0] = { reach = 0, kept = 1, fall = 0, sink = 0 } }
  air.rows = rows
  for index = #rows + 1, n do
    local last, row = rows[index - 1], {}
    row.reach, row.kept = tick(last.reach, last.kept, 0, air.keep)
    row.fall, row.sink = tick(last.fall, last.sink, -air.gravity, air.keep)
    rows[index] = row
  end
  return rows[n]
end

local function quadratic_tick(air, x, y, z, vx, vy, vz)
  local keep = max(1 - air.quadratic_drag * sqrt(vx * vx + vy * vy + vz * vz), 0)
  local wx, wy, wz = vx * keep, vy * keep - air.gravity, vz * keep
  return x + (vx + wx) / 2, y + (vy + wy) / 2, z + (vz + wz) / 2, wx, wy, wz
end

-- A shell's place and velocity, `ticks` after it left the origin at the velocity `launch`.
local function fly(air, launch, ticks)
  local whole, ends = floor(ticks), {}
  local x, y, z, vx, vy, vz = 0, 0, 0, launch.x, launch.y, launch.z
  for n = air.keep and whole or 0, whole + 1 do
    if air.keep then
      local row = row_at(air, n)
      x, y, z = launch.x * row.reach, launch.y * row.reach + row.fall, launch.z * row.reach
      vx, vy, vz = launch.x * row.kept, launch.y * row.kept + row.sink, launch.z * row.kept
    elseif n > 0 then
      x, y, z, vx, vy, vz = quadratic_tick(air, x, y, z, vx, vy, vz)
    end
    if n >= whole then ends[#ends + 1] = { vec(x, y, z), vec(vx, vy, vz) } end
  end
  breathe(air.keep and 4 or whole)
  local function between(a, b) return plus(a, plus(b, a, -1), ticks - whole) end
  return between(ends[1][1], ends[2][1]), between(ends[1][2], ends[2][2])
end

-- Where a body with a position, velocity and acceleration is after `ticks`.
local function place_after(body, ticks)
  return plus(plus(body.position, body.velocity, ticks), body.acceleration, ticks * ticks / 2)
end

-- Under linear drag, a shell lies on a sphere that grows and sinks. It can hit when the sphere passes
-- through the target, and within one tick that is a quadratic.
local function arcs_on_sphere(scene, speed, first, last)
  local p, v, a, u, arcs = scene.position, scene.velocity, scene.acceleration, scene.carried, {}
  local x0, y0, z0, r0
  for n = first, last + 1 do
    local row, half = row_at(GUN.air, n), n * n / 2
    local x = p.x + v.x * n + a.x * half - u.x * row.reach
    local y = p.y + v.y * n + a.y * half - u.y * row.reach - row.fall
    local z = p.z + v.z * n + a.z * half - u.z * row.reach
    local r = GUN.spawn_distance + speed * row.reach
    if x0 then
      local dx, dy, dz, dr = x - x0, y - y0, z - z0, r - r0
      local k2, k1 = dx * dx + dy * dy + dz * dz - dr * dr, x0 * dx + y0 * dy + z0 * dz - r0 * dr
      local k0 = x0 * x0 + y0 * y0 + z0 * z0 - r0 * r0
      local square = k1 * k1 - k2 * k0
      if square >= 0 then
        -- This form of the roots suffers no cancellation. The nearer one comes first.
        local q = -k1 - (k1 < 0 and -1 or 1) * sqrt(square)
        for root = 1, 2 do
          local share = root == 1 and k0 / q or q / k2
          local is_new = #arcs == 0 or n - 1 + share > arcs[#arcs].ticks + 1e-7
          if share >= -1e-9 and share <= 1 + 1e-9 and is_new then
            local way = vec(x0 + share * dx, y0 + share * dy, z0 + share * dz)
            arcs[#arcs + 1] = { direction = unit(way, UP), ticks = max(n - 1 + share, 0), is_high = k1 + k2 * share > 0 }
          end
        end
      end
      if #arcs >= 2 or (y > r and dy >= dr and a.y >= 0) then break end
    end
    x0, y0, z0, r0 = x, y, z, r
    breathe()
  end
  return arcs
end

-- How far above and to the right of the target a shell passes under quadratic drag, when, and how
-- far out. A shell that never gets there counts as far below.
local function pass(scene, speed, pitch, yaw, last)
  local aim, ahead = direction_of(pitch, yaw), direction_of(0, yaw)
  local start, launch = plus(ZERO, aim, GUN.spawn_distance), plus(scene.carried, aim, speed)
  local p, v, a, air = scene.position, scene.velocity, scene.acceleration, GUN.air
  local x, y, z, vx, vy, vz = start.x, start.y, start.z, launch.x, launch.y, launch.z
  local beyond0, over0, right0
  for n = 0, last + 1 do
    local half = n * n / 2
    local ex, ez = x - p.x - v.x * n - a.x * half, z - p.z - v.z * n - a.z * half
    local beyond, over = ex * ahead.x + ez * ahead.z, y - p.y - v.y * n - a.y * half
    local right = ez * ahead.x - ex * ahead.z
    if beyond >= 0 and n > 0 and beyond0 < 0 then
      local share = beyond0 / (beyond0 - beyond)
      breathe(n)
      return over0 + share * (over - over0), right0 + share * (right - right0), n - 1 + share, x * ahead.x + z * ahead.z
    elseif n > last or (over < -100 and vy < v.y + a.y * n) then
      breathe(n)
      return -100 - abs(beyond)
    end
    beyond0, over0, right0 = beyond, over, right
    x, y, z, vx, vy, vz = quadratic_tick(air, x, y, z, vx, vy, vz)
  end
end

-- Newton's method from a nearby arc, until it misses by less than `within`. The slope of height by
-- pitch is measured anew only when the miss has not halved.
local function polish(scene, speed, near, within, last)
  local slope, before, pitch, yaw = near.slope, math.huge, angles_of(near.direction)
  for _ = 1, 30 do
    local over, right, ticks, far = pass(scene, speed, pitch, yaw, last)
    if not ticks then return nil end
    local miss = abs(over) + abs(right)
    if not slope or miss > before / 2 then slope = (pass(scene, speed, pitch + 1e-4, yaw, last) - over) / 1e-4 end
    if miss < within then
      return { direction = direction_of(pitch, yaw), ticks = ticks, is_high = slope < 0, slope = slope }
    end
    pitch, yaw, before = pitch - clamp(over / slope, -5, 5), yaw - math.deg(math.atan2(right, far)), miss
  end
end

-- Quadratic drag has no sphere. Find the pitch that passes highest, then halve on each side of it.
local function arcs_by_shooting(scene, speed, last)
  local _, yaw = angles_of(scene.position)
  local function over(pitch) return (pass(scene, speed, pitch, yaw, last)) end
  local best, best_height = 0, -math.huge
  for pitch = -88, 88, 8 do
    local height = over(pitch)
    if height > best_height then best, best_height = pitch, height end
  end
  local low, high = max(best - 8, -90), min(best + 8, 90)
  for _ = 1, best_height < 0 and 24 or 0 do
    local third = (high - low) / 3
    if over(low + third) < over(high - third) then low = low + third else high = high - third end
    best = low
  end
  local arcs = {}
  for _, below in ipairs(over(best) >= 0 and { -90, 90 } or {}) do
    local above = best
    for _ = 1, 14 do
      local middle = (above + below) / 2
      if over(middle) >= 0 then above = middle else below = middle end
    end
    arcs[#arcs + 1] = polish(scene, speed, { direction = direction_of(above, yaw) }, 1e-8, last)
  end
  return arcs
end

-- The arcs that hit within `last` ticks, the quickest first.
local function all_arcs(scene, speed, last)
  if GUN.air.keep then return arcs_on_sphere(scene, speed, 0, last) end
  return arcs_by_shooting(scene, speed, last)
end

-- What has become of an arc now that the scene has changed a little, or nil.
local function same_arc(scene, speed, near, within)
  local whole = floor(near.ticks)
  if not GUN.air.keep then
    local arc = polish(scene, speed, near, within, 2 * whole + 20)
    return arc and arc.is_high == near.is_high and arc or nil
  end
  for width = 1, 21, 10 do
    for _, arc in ipairs(arcs_on_sphere(scene, speed, max(whole - width, 0), whole + width)) do
      if arc.is_high == near.is_high then return arc end
    end
  end
end
