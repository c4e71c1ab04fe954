
---------------------------------------------------------------- Shafts
-- These drivers turn the mount in steps: `turn(route)` returns when it is done, `ticks(route)`
-- foresees how long that takes, and `stop()` leaves the shafts safe after an interruption.

local DEGREES_PER_RPM = 0.0375

-- Create breaks a shaft whose speed changes too often: each start or stop adds 5 to a score that
-- loses 1 a tick, and must stay below 128.
local calm_at = { pitch = 0, yaw = 0 }
local function spare(axis, changes)
  local wait = calm_at[axis] - now() - 90
  if wait > 0 then sleep(wait / 20) end
  calm_at[axis] = max(calm_at[axis], now()) + 5 * changes
end

local function each_axis(call) together({ function() call("pitch") end, function() call("yaw") end }) end

-- The speeds to use, fastest first, and a function that selects one. An exact gearshift can do without.
local function gearing()
  local controllers = devices_with({ "setTargetSpeed", "getTargetSpeed" })
  if #GUN.rpm > 1 and #controllers == 0 then
    fail("Several speeds need a Rotation Speed Controller that is connected to this computer.")
  end
  local present = controllers[1] and controllers[1].call.getTargetSpeed()
  local speeds = #GUN.rpm > 0 and GUN.rpm or { present }
  if speeds[1] == 0 then fail("The Rotation Speed Controller is set to 0 rpm.") end
  if not speeds[1] and GUN.rounding ~= "exact" then
    fail("On this version the turn depends on the speed. Make the program again with --rpm.")
  end
  if #GUN.rpm > 0 and #controllers > 1 then present = nil end
  return speeds, function(rpm)
    if not controllers[1] or rpm == present then return end
    each_axis(function(axis) spare(axis, 2) end)
    for _, controller in ipairs(controllers) do controller.call.setTargetSpeed(rpm) end
    present = rpm
    sleep(0.1)
  end
end

-- Where the count of turns has the mount. A program made from a newer log asks which is right.
local function counted_angles(memory)
  local kept, log = memory.kept, GUN.start
  local is_news = log and not (kept.log and kept.log.pitch == log.pitch and kept.log.yaw == log.yaw)
  if not kept.pitch then
    memory.set_angles(log or GUN.rest)
  elseif is_news then
    local question = "The gun's log has it at pitch %.2f, yaw %.2f; this computer left it at %.2f, %.2f. Is the log right?"
    if confirm(question:format(log.pitch, log.yaw, kept.pitch, kept.yaw)) then memory.set_angles(log) end
    kept.log = log
    memory.save()
  end
  if kept.pitch_unsure or kept.yaw_unsure then
    fail("A turn did not finish, so the mount's angles are unknown. Read them with goggles and run `at PITCH YAW`,"
      .. " or assemble the cannon anew and run `reset`.")
  end
  return { pitch = kept.pitch, yaw = kept.yaw % 360 }
end

local function gearshifts(devices, memory, read_angles)
  local shafts, running, kept = {}, {}, memory.kept
  shafts.pitch = memory.device_for("pitch_gearshift", devices, GUN.yaw_gearshift or kept.yaw_gearshift)
  shafts.yaw = memory.device_for("yaw_gearshift", devices, shafts.pitch.name)
  local speeds, select_speed = gearing()
  local is_timed, speedometer = speeds[1] ~= nil, devices_with({ "getSpeed" })[1]
  -- 256 rpm only rules out doubling a speed that is not known.
  speeds = is_timed and speeds or { 256 }

  -- A gearshift that loses its power stops as if it had finished, but sooner.
  local function finish(axis)
    local step, has_stalled = running[axis], false
    repeat
      sleep(0.05)
      has_stalled = has_stalled or step.has_power and speedometer.call.getSpeed() == 0
      if now() > step.since + (is_timed and 2 * step.ticks + 100 or 1300) then
        running[axis] = nil
        fail("The %s gearshift does not finish. Does it have power?", axis)
      end
    until not shafts[axis].call.isRunning()
    running[axis] = nil
    if not read_angles and (has_stalled or is_timed and now() - step.since < step.ticks - 2) then
      fail("The %s gearshift stopped short, or runs faster than it was said to. The mount's angles are unknown:"
        .. " read them with goggles and run `at PITCH YAW`.", axis)
    end
    kept[axis .. "_unsure"] = nil
    memory.save()
  end

  local function run(axis, lines)
    for _, line in ipairs(lines) do
      local choice = line.choice
      select_speed(choice.rpm)
      spare(axis, 2)
      local has_power = speedometer and speedometer.call.getSpeed() ~= 0
      -- The mark outlasts a computer that is shut down in mid-turn.
      kept[axis], kept[axis .. "_unsure"] = kept[axis] + line.way * choice.turn, true
      memory.save()
      running[axis] = { since = now(), ticks = choice.ticks, has_power = has_power }
      -- rotate() drops the sign of its angle; only the modifier reverses it.
      local sign = line.way * GUN[axis .. "_sign"] * (choice.rpm < 0 and -1 or 1)
      shafts[axis].call.rotate(choice.angle, sign * choice.modifier)
      running[axis].since = now() - 1
      finish(axis)
    end
  end

  return {
    angles = function() return counted_angles(memory) end,
    turn = function(way)
      if read_angles then memory.set_angles(read_angles()) end
      local function turn(axis) run(axis, (plan(speeds, way[axis]))) end
      -- Both shafts hang on one speed controller, so several speeds take them in turn.
      if #speeds == 1 then return each_axis(turn) end
      turn("yaw")
      turn("pitch")
    end,
    ticks = is_timed and function(way)
      local ticks = { pitch = 0, yaw = 0 }
      for _, axis in ipairs(AXES) do
        for _, line in ipairs((plan(speeds, way[axis]))) do
          ticks[axis] = ticks[axis] + line.choice.ticks + (#speeds > 1 and 5 or 2)
        end
      end
      return #speeds == 1 and max(ticks.pitch, ticks.yaw) or ticks.pitch + ticks.yaw
    end,
    -- A gearshift runs on by itself, so the count holds if its end is seen.
    stop = function() each_axis(function(axis) return running[axis] and finish(axis) end) end,
  }
end

-- One Rotation Speed Controller on each shaft runs it in pulses, and the mount's peripheral shows the rest.
local function speed_controllers(devices, memory, read_angles)
  if not read_angles then fail("Speed controllers can turn the mount only if a mount peripheral shows its angles.") end
  local shafts, fastest = {}, abs(GUN.rpm[1] or 64)
  shafts.pitch = memory.device_for("pitch_speed_controller", devices)
  shafts.yaw = memory.device_for("yaw_speed_controller", devices, shafts.pitch.name)
  local function ticks_for(turn) return math.ceil(abs(turn) / (fastest * DEGREES_PER_RPM)) end
  local function stop(axis) shafts[axis].call.setTargetSpeed(0) end

  local function pulse(axis, turn)
    local start, delay, left = read_angles()[axis], 1, turn
    for _ = 1, 4 do
      -- A pulse lasts at least as long as the call that ends it.
      local ticks = max(ticks_for(left), delay)
      local rpm = floor(abs(left) / (ticks * DEGREES_PER_RPM) + (ticks > 2 and 0 or 0.5))
      if rpm == 0 then return end
      spare(axis, 2)
      local began = now()
      shafts[axis].call.setTargetSpeed(rpm * (left < 0 and -1 or 1) * GUN[axis .. "_sign"])
      delay = max(now() - began, 1)
      if now() < began + ticks then sleep((began + ticks - now()) / 20) end
      stop(axis)
      local before = left
      left = shorter_turn(start + turn - read_angles()[axis])
      if abs(left) > abs(before) + 1 then fail("The %s shaft turns the wrong way; reverse it with a gearbox.", axis) end
    end
  end

  return {
    turn = function(way) each_axis(function(axis) pulse(axis, way[axis].turn) end) end,
    ticks = function(way) return max(ticks_for(way.pitch.turn), ticks_for(way.yaw.turn)) + 8 end,
    stop = function() each_axis(stop) end,
  }
end
