
---------------------------------------------------------------- Choosing

-- A shell's place and velocity, `ticks` after it left the origin at this velocity.
local function fly(vx, vy, ticks)
  local x, y = 0, 0
  for n = 0, ticks do
    local keep = GUN.keep or math.max(1 - GUN.quadratic_drag * math.sqrt(vx * vx + vy * vy), 0)
    local next_x, next_vx = tick(x, vx, 0, keep)
    local next_y, next_vy = tick(y, vy, -GUN.gravity, keep)
    local u = math.min(ticks - n, 1)
    x, y = x + u * (next_x - x), y + u * (next_y - y)
    vx, vy = vx + u * (next_vx - vx), vy + u * (next_vy - vy)
    breathe()
  end
  return x, y, vx, vy
end

-- The radians by which gearshifts will miss a turn of these degrees.
local function turning_error(degrees, least, most)
  local done = math.floor(degrees * 8 + 0.5) / 8
  if GUN.rounding ~= "exact" then
    if #GUN.rpm == 0 then return 0 end
    done = 0
    for _, line in ipairs(plan(GUN.rpm, degrees, least, most)) do
      done = done + line.way * line.choice.turn
    end
    sleep(0)
  end
  return math.rad(done - degrees)
end

-- Adds the expected miss of a shot, from its scatter and the mount's errors, to first order.
local function weigh(shot, far, pitch_error, yaw_error)
  local speed, launch_error, nudge = shot.load.speed, shot.load.launch_error, 1e-4
  local cos, sin = math.cos(math.rad(shot.pitch)), math.sin(math.rad(shot.pitch))
  local x, y, vx, vy = fly(speed * cos, speed * sin, shot.ticks)
  local last_speed = math.sqrt(vx * vx + vy * vy)
  local function over(dx, dy) return (dy * vx - dx * vy) / last_speed end
  local function moved(along_x, along_y)
    local new_x, new_y = fly(speed * (cos + along_x * nudge), speed * (sin + along_y * nudge), shot.ticks)
    return over(new_x - x, new_y - y) / nudge
  end
  local by_speed, by_pitch = moved(cos, sin), moved(-sin, cos)
  local turned = (by_pitch + GUN.spawn_distance * over(-sin, cos)) * pitch_error
  local over_squared = (by_speed ^ 2 + by_pitch ^ 2) * launch_error ^ 2 + turned ^ 2
  local side_squared = (x / math.max(cos, 1e-9) * launch_error) ^ 2 + (far * yaw_error) ^ 2
  local slope = -vy / last_speed
  local stretch = slope > GUN.least_slope and 1 / slope or 1
  shot.miss = math.sqrt(side_squared + over_squared * stretch ^ 2)
  shot.passing = math.sqrt(side_squared + over_squared)
end

-- The shot with the least expected miss; of those that are alike, the first. Unless the charges
-- are given, only safe loads are tried.
local function choose(far, up, yaw, charges, arc)
  local why = charges and "this gun takes no such load" or "no load is safe; give the charges"
  local now_pitch, now_yaw = present_angles()
  local yaw_error = turning_error(yaw_turn(now_yaw, yaw))
  local all, best = {}, nil
  for _, load in ipairs(GUN.loads) do
    if charges and load.charges == charges or not charges and load.usual then
      local shots
      shots, why = solve(load, far, up, arc)
      for _, shot in ipairs(shots) do
        weigh(shot, far, turning_error(pitch_turn(now_pitch, shot.pitch)), yaw_error)
        all[#all + 1] = shot
        local is_level = best and shot.unmeasured == best.unmeasured
        if not best or shot.unmeasured < best.unmeasured or is_level and shot.miss < best.miss then
          best = shot
        end
      end
    end
  end
  for _, shot in ipairs(all) do
    local alike = best.miss + math.max(GUN.alike_blocks, GUN.alike_share * best.miss)
    if shot.unmeasured == best.unmeasured and shot.miss <= alike then return shot end
  end
  fail("No shot: " .. why .. ".")
end
