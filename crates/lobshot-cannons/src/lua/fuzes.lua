
---------------------------------------------------------------- Fuzes
-- Each function takes `state(ticks)`, the shell's place and velocity as seen from the pivot, and
-- gives a setting and the place and time of its burst.

local MAX_PROXIMITY = 32

local function timed(state, ticks)
  local fuze = GUN.fuze
  local setting = clamp(floor(ticks / 5 + 0.5) * 5, max(fuze.shortest, 5), fuze.longest)
  if abs(ticks - fuze.shortest) < abs(ticks - setting) then setting = fuze.shortest end
  if abs(setting - ticks) <= 2.5 then return setting, (state(setting)), setting end
end

-- The share of a move after which rays that look `ahead` set the shell off above level ground.
local function trigger(move, ahead)
  local fuze, heading = GUN.fuze, unit(move.velocity)
  local down = cross(heading, cross(heading, UP))
  if not fuze.swept then
    return -(heading.y * ahead + down.y * fuze.radius * fuze.spacing) >= move.above and 0 or nil
  end
  local nearest
  for row = 0, fuze.radius do
    local ray = plus(plus(ZERO, heading, ahead), unit(down, ZERO), row * fuze.spacing)
    local left = move.above + ray.y
    local touch = left <= 0 and length(ray) * move.above / -ray.y
      or left <= -move.step.y and length(plus(ray, move.step, left / -move.step.y))
    nearest = touch and min(touch, nearest or touch) or nearest
  end
  breathe(4 * fuze.radius)
  return nearest and clamp((nearest - ahead) / length(move.step), 0, 1)
end

-- The setting that bursts a falling shell nearest to the wanted height above the ground.
local function over_ground(state, ticks, ground)
  local fuze, moves = GUN.fuze, {}
  local _, step = state(floor(ticks) + 1)
  for n = floor(ticks), fuze.armed_after, -1 do
    local place, velocity = state(n)
    local above = place.y - ground
    if velocity.y >= 0 or above + step.y > MAX_PROXIMITY + fuze.radius * fuze.spacing then break end
    local cut = plus(ZERO, step, min(above / -step.y, 1))
    table.insert(moves, 1, { ticks = n, place = place, velocity = velocity, above = above, step = cut })
    step = velocity
  end
  local best, burst, time
  for ahead = 1, MAX_PROXIMITY do
    for _, move in ipairs(moves) do
      local share = trigger(move, ahead)
      if share then
        local place = plus(move.place, move.step, share)
        if not best or abs(place.y - ground - fuze.height) < abs(burst.y - ground - fuze.height) then
          best, burst, time = ahead, place, move.ticks + share
        end
        break
      end
    end
  end
  return best, burst, time
end

-- The least setting that cannot miss a target that the shell flies straight at.
local function head_on(state, ticks, scene)
  local before = max(ticks - 1, 0)
  local closing = length(plus(state(before), place_after(scene, before), -1))
  local setting, time = math.ceil(closing), floor(ticks)
  if GUN.fuze.swept then setting, time = 1, ticks - 1 / closing end
  if time >= GUN.fuze.armed_after and setting <= MAX_PROXIMITY then return setting, (state(time)), time end
end

-- The fuze for a shell that leaves along `direction`. Without a `setting`, none fits.
local function set_fuze(scene, speed, direction, ticks, falls)
  local kind, launch = GUN.fuze.kind, plus(scene.carried, direction, speed)
  local function state(time)
    local place, velocity = fly(GUN.air, launch, time)
    return plus(place, direction, GUN.spawn_distance), velocity
  end
  local ground = kind == "proximity" and falls and place_after(scene, ticks).y
  local setting, burst, time
  if kind == "timed" then
    setting, burst, time = timed(state, ticks)
  elseif ground then
    setting, burst, time = over_ground(state, ticks, ground)
  elseif kind == "proximity" then
    setting, burst, time = head_on(state, ticks, scene)
  end
  if not setting then return { kind = kind, serves = kind == "impact" } end
  local off_by = length(plus(burst, place_after(scene, time), -1))
  local error = ground and abs(burst.y - ground - GUN.fuze.height) or off_by
  return { kind = kind, setting = setting, off_by = off_by, serves = error <= GUN.fuze.near }
end
