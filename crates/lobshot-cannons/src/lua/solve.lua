
---------------------------------------------------------------- Aiming

local MAX_TICKS = 20000

-- A computer that works for seven seconds without a pause is stopped.
local work = 0
local function breathe()
  work = work + 1
  if work % 5000 == 0 then sleep(0) end
end

-- One tick along one axis: position, velocity, gravity, and the fraction of speed kept.
local function tick(p, v, g, keep)
  if GUN.tick_rule == "move_then_drag" then return p + v + g, (v + g) * keep end
  local w = v * keep + g
  if GUN.tick_rule == "gravity_then_drag" then w = (v + g) * keep end
  return p + (v + w) / 2, w
end

-- The real roots of a*u^2 + 2*b*u + c, least first.
local function roots(a, b, c)
  local square = b * b - a * c
  if square < 0 then return {} end
  local q = -b - (b < 0 and -1 or 1) * math.sqrt(square)
  local found = {}
  if q ~= 0 then found[#found + 1] = c / q end
  if a ~= 0 then found[#found + 1] = q / a end
  table.sort(found)
  return found
end

-- After any time, a shell lies on a sphere that grows and sinks. It can hit when the sphere passes
-- through the target, and within one tick that is a quadratic.
local function arcs_on_sphere(speed, far, up)
  local arcs = {}
  local radius, growth, centre, sinking = GUN.spawn_distance, speed, 0, 0
  for n = 0, MAX_TICKS do
    local next_radius, next_centre
    next_radius, growth = tick(radius, growth, 0, GUN.keep)
    next_centre, sinking = tick(centre, sinking, -GUN.gravity, GUN.keep)
    local rise, more_rise, more_radius = up - centre, centre - next_centre, next_radius - radius
    local a = more_rise * more_rise - more_radius * more_radius
    local b = rise * more_rise - radius * more_radius
    for _, u in ipairs(roots(a, b, far * far + rise * rise - radius * radius)) do
      local new = #arcs == 0 or n + u > arcs[#arcs].ticks + 1e-7
      if u >= -1e-9 and u <= 1 + 1e-9 and new then
        arcs[#arcs + 1] = { pitch = math.deg(math.atan2(rise + u * more_rise, far)), ticks = n + u }
      end
    end
    if #arcs == 2 or (rise > radius and more_rise >= more_radius) then break end
    radius, centre = next_radius, next_centre
    breathe()
  end
  return arcs
end

-- How far above the target a shell passes under quadratic drag, and when.
local function height_over(speed, far, up, pitch)
  local cos, sin = math.cos(math.rad(pitch)), math.sin(math.rad(pitch))
  local x, y, vx, vy = GUN.spawn_distance * cos, GUN.spawn_distance * sin, speed * cos, speed * sin
  for n = 0, MAX_TICKS do
    if x >= far or (y < up - 100 and vy < 0) then break end
    local keep = math.max(1 - GUN.quadratic_drag * math.sqrt(vx * vx + vy * vy), 0)
    local next_x, next_y
    next_x, vx = tick(x, vx, 0, keep)
    next_y, vy = tick(y, vy, -GUN.gravity, keep)
    if next_x >= far then
      local u = (far - x) / (next_x - x)
      return y + u * (next_y - y) - up, n + u
    end
    x, y = next_x, next_y
    breathe()
  end
  return -100 - math.abs(far - x), nil
end

-- Quadratic drag has no sphere. Find the pitch that passes highest, then halve on each side of it.
local function arcs_by_shooting(speed, far, up)
  local function over(pitch) return (height_over(speed, far, up, pitch)) end
  local best, best_height = 0, -math.huge
  for pitch = -88, 88, 4 do
    local height = over(pitch)
    if height > best_height then best, best_height = pitch, height end
  end
  local low, high = math.max(best - 4, -90), math.min(best + 4, 90)
  for _ = 1, 30 do
    local third = (high - low) / 3
    if over(low + third) < over(high - third) then low = low + third else high = high - third end
  end
  local arcs = {}
  if over(low) < 0 then return arcs end
  for _, below in ipairs({ -90, 90 }) do
    local above = low
    for _ = 1, 45 do
      local middle = (above + below) / 2
      if over(middle) >= 0 then above = middle else below = middle end
    end
    local height, ticks = height_over(speed, far, up, above)
    if height < 1e-4 then arcs[#arcs + 1] = { pitch = above, ticks = ticks } end
  end
  return arcs
end

-- The arcs of one load that can be fired, and the reason why another cannot.
local function solve(load, far, up, wanted_arc)
  local arcs = (GUN.quadratic_drag and arcs_by_shooting or arcs_on_sphere)(load.speed, far, up)
  local shots, why = {}, "out of range"
  for index, arc in ipairs(arcs) do
    if not wanted_arc or index == (wanted_arc == "low" and 1 or #arcs) then
      if arc.ticks > GUN.lifetime then
        why = "the round expires first"
      elseif arc.pitch < GUN.lowest_pitch or arc.pitch > GUN.highest_pitch then
        why = string.format("needs pitch %.2f, beyond the mount's limit", arc.pitch)
      else
        arc.load, arc.unmeasured = load, load.unmeasured[math.min(index, 2)]
        shots[#shots + 1] = arc
      end
    end
  end
  return shots, why
end

-- The timed fuze's setting nearest to a flight, if it has one.
local function fuze_ticks(ticks)
  local best
  for setting = 0, GUN.longest_fuze, 5 do
    local allowed = math.max(setting, GUN.shortest_fuze)
    if math.abs(allowed - ticks) <= (best and math.abs(best - ticks) or 2.5) then best = allowed end
  end
  return best
end
