
---------------------------------------------------------------- Turning
-- A sector is a pair of yaws, clockwise from the first to the second, that the barrel keeps out of.

local function with_limits(sectors)
  local all = { unpack(sectors or {}) }
  if GUN.yaw_limits then all[#all + 1] = { GUN.yaw_limits[2], GUN.yaw_limits[1] } end
  return all
end

local function is_inside(sectors, yaw)
  for _, sector in ipairs(sectors) do
    local offset = (yaw - sector[1]) % 360
    if offset > 1e-9 and offset < (sector[2] - sector[1]) % 360 - 1e-9 then return true end
  end
  return false
end

-- For each axis, the `turn` between two aims and the `least` and `most` that there is room for.
-- Nil if sectors bar both ways round. A barrel that stands in one leaves by the nearer edge.
local function route(from, to, sectors)
  local least, most = -math.huge, math.huge
  for _, sector in ipairs(sectors) do
    local width, offset = (sector[2] - sector[1]) % 360, (from.yaw - sector[1]) % 360
    if offset <= width / 2 then offset = offset + 360 end
    least, most = max(least, min(width - offset, 0) - 1e-4), min(most, max(360 - offset, 0) + 1e-4)
  end
  local turn = shorter_turn(to.yaw - from.yaw)
  if turn < least or turn > most then turn = turn + (turn < 0 and 360 or -360) end
  if turn < least or turn > most then return nil end
  local lowest, highest = GUN.pitch_limits[1] - from.pitch - 1e-4, GUN.pitch_limits[2] - from.pitch + 1e-4
  return {
    pitch = { turn = to.pitch - from.pitch, least = lowest, most = highest },
    yaw = { turn = turn, least = least, most = most },
  }
end

local function float32(x)
  local fraction, exponent = math.frexp(x)
  return floor(fraction * 2 ^ 24 + 0.5) * 2 ^ (exponent - 24)
end

-- One instruction of a gearshift, with the ticks that it runs and the degrees that the mount turns.
local function instruction(angle, modifier, rpm)
  local step = float32(abs(rpm * modifier) * 3 / 10)
  local ticks = GUN.rounding == "nearest" and floor(angle / step + 0.5) or math.ceil(angle / step) + 2
  local turn = (GUN.rounding == "exact" and angle or ticks * step) / 8
  return { angle = angle, modifier = modifier, rpm = rpm, ticks = ticks, turn = turn }
end

local function fastest_modifier(rpm) return abs(rpm) <= 128 and 2 or 1 end

-- Every instruction at one speed, shortest turn first, after the choice of doing nothing.
local known_choices = {}
local function choices(rpm, modifier)
  local key = rpm .. " " .. modifier
  local list = known_choices[key] or { { turn = 0 } }
  for angle = 1, known_choices[key] and 0 or 360 do
    local choice = instruction(angle, modifier, rpm)
    if choice.turn > list[#list].turn then list[#list + 1] = choice end
  end
  known_choices[key] = list
  return list
end

-- Gearshift instructions for one axis of a route, each with the `way` that it goes, and their sum.
local function plan(speeds, axis)
  local lines, done, turn = {}, 0, axis.turn
  local function add(choice, way)
    if choice.angle then lines[#lines + 1] = { choice = choice, way = way } end
    done = done + way * choice.turn
  end
  local way = turn < 0 and -1 or 1
  if GUN.rounding == "exact" then
    local angle = floor(abs(turn) * 8 + 0.5)
    if way * angle / 8 > axis.most or way * angle / 8 < axis.least then angle = angle - 1 end
    for left = angle, 1, -360 do add(instruction(min(left, 360), fastest_modifier(speeds[1]), speeds[1]), way) end
    return lines, done
  end
  local fine = choices(speeds[#speeds], 1)
  -- Coarse turns stop short, and leave what one fine instruction can do.
  for _, rpm in ipairs(speeds) do
    local coarse = choices(rpm, fastest_modifier(rpm))
    for index = #coarse, 2, -1 do
      while coarse[index].turn + fine[2].turn <= way * (turn - done) and #lines < 20 do add(coarse[index], way) end
    end
  end
  -- A turn below the shortest instruction is the difference of two.
  local best = { error = math.huge }
  for back = 1, min(#fine, 10) do
    for _, on in ipairs(fine) do
      local ahead, behind = done + way * on.turn, done - way * fine[back].turn
      local ends = ahead - way * fine[back].turn
      local on_first = ahead >= axis.least and ahead <= axis.most
      local fits = (on_first or (behind >= axis.least and behind <= axis.most)) and ends >= axis.least and ends <= axis.most
      if fits and abs(ends - turn) < best.error - 1e-4 then
        best = { error = abs(ends - turn), on = on, back = fine[back], on_first = on_first }
      end
      if way * (ends - turn) > 0 then break end
    end
  end
  if best.on_first then add(best.on, way) end
  if best.back then add(best.back, -way) end
  if best.on and not best.on_first then add(best.on, way) end
  breathe(300)
  return lines, done
end
