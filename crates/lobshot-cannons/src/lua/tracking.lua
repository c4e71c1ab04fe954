
---------------------------------------------------------------- Tracking
-- Each update makes all of its peripheral calls at once: it reads the target, the ship and the
-- mount, and sends what the update before decided. The ticks that this takes are the delay.

-- The blocks by which the mount's error may move a shell, and by which the target's place may be in doubt.
local AIM_SLACK, PLACE_SLACK = GUN.is_autocannon and 1 or 2, 1
-- Three sightings fit any curve, so it takes a fourth to test one.
local LEAST_SIGHTINGS = 4
-- It does not fire by a sighting that is older than this.
local FRESH_TICKS = 5
-- No lead is longer than this, and a search that found no shot rests for so long.
local LONGEST_LEAD, SEARCH_REST = 1200, 10

-- Gives a call's result the tick that it shows. Calls on the main thread see the tick before their answer.
local function stamped(call)
  return function()
    local began = now()
    local result = call()
    return { result, max(began, now() - 1) }
  end
end

-- Watches for one contact. `look` takes the sensors' news; `body` foresees it, or gives nil and a reason.
local function watcher(mount, name)
  local self, all = { label = name or "the selected track" }, open_sensors(mount)
  local source, id, motion, lag, why

  function self.look()
    local calls, contact = {}, nil
    for _, list in ipairs(source and { source } or all) do calls[list] = stamped(function() return list(name) end) end
    local results = together(calls)
    why = motion and "the track is lost" or name and "the target is not in sight" or "nothing is selected on the monitor"
    for _, list in ipairs(all) do
      local result, trouble = results[list], nil
      if result and not contact then contact, trouble = pick(result[1], name) end
      why = trouble or why
      if contact then
        local time = contact.stamp or result[2]
        if contact.id ~= id or list ~= source then id, motion, lag = contact.id, follower(), math.huge end
        -- The freshest sighting so far ties the radar's clock to ours.
        source, lag, why = list, min(lag, result[2] - time), nil
        self.label = contact.name or name or (contact.kind or "") .. " " .. id:sub(1, 8)
        if motion.sightings == 0 or time > motion.time then motion.see(time, contact.position, contact.noise) end
        return
      end
    end
    source = nil
  end

  function self.body(time, lead)
    if why then return nil, why end
    return motion.at(time - lag, max(lead, 1))
  end

  -- Why a shell that arrives at this tick should not be fired. A radar goes on listing what its beam has left.
  function self.misgiving(time, delay)
    if now() - lag - motion.time > FRESH_TICKS + delay then return "the track is lost, or out of the beam" end
    if motion.sightings < LEAST_SIGHTINGS or motion.doubt(time - lag) > PLACE_SLACK then return "the target's motion is not clear yet" end
  end

  return self
end

local function fixed_point(point)
  local body = { position = checked_vector(point, "The target"), velocity = ZERO, acceleration = ZERO }
  local label = string.format("%.1f %.1f %.1f", point.x, point.y, point.z)
  return { label = label, look = function() end, body = function() return body end, misgiving = function() end }
end

-- Whether a shell at these angles would come near enough to where `shot` sends one.
local function is_on(shot, angles, scene, speed)
  if off_by(angles, shot) <= GUN.tolerance then return true end
  local radians = math.rad(length(place_after(scene, shot.ticks)))
  local side, over = shorter_turn(angles.yaw - shot.yaw) * radians, (angles.pitch - shot.pitch) * radians
  if GUN.is_autocannon then
    side = side * math.cos(math.rad(shot.pitch))
  elseif side * side + over * over <= AIM_SLACK ^ 2 then
    -- A shell that passes just over its target lands far behind it.
    local _, velocity = fly(GUN.air, plus(scene.carried, shot.direction, speed), shot.ticks)
    over = over / max(abs(unit(velocity, UP).y), GUN.least_slope)
  end
  return side * side + over * over <= AIM_SLACK ^ 2
end

-- Follows a target, and fires when a shell will hit. The manual lists the options.
local function track(mount, options)
  local load = load_of(options.charges) or fail("Say how many charges the cannon is loaded with.")
  local target = type(options.target) == "table" and fixed_point(options.target) or watcher(mount, options.target)
  local turner, sectors, wanted_arc = mount.prepare(), with_limits(mount.memory.kept.sectors), options.arc or GUN.arc
  if not mount.angles() or not (turner.steer or turner.ticks) then
    fail("To lead a target, the program must know how fast the mount turns. Make it again with --rpm.")
  end
  local status = { shots = 0, charges = load.charges, driver = mount.driver, delay = 1 }
  local frame, frame_time, angles, angles_time, last, is_turning, steering, is_firing
  local search_at, loaded_at, flight, refusal = 0, 0, 10, nil

  -- The shot that is fired at the tick `time`, found from one that is `near`; or nil and the reason.
  local function shot_at(time, near)
    local delay, shot = time - frame_time + GUN.firing_delay, nil
    local body, why = target.body(frame_time, delay + (near and near.ticks or flight))
    if not body then return nil, why end
    if near then
      local scene = scene_of(body, frame, delay, near.direction)
      shot = same_arc(scene, load.speed, near, 0.02)
      shot = shot and not objection(set_angles(shot, frame, delay), sectors) and shot
      if shot then return shot, nil, scene end
    end
    if now() < search_at then return nil, refusal or "out of range" end
    local shots
    shots, refusal = solve(load, body, frame, delay, wanted_arc, sectors, min(GUN.lifetime, LONGEST_LEAD))
    if not shots[1] then search_at = now() + SEARCH_REST end
    return shots[1], refusal, shots[1] and scene_of(body, frame, delay, shots[1].direction)
  end

  -- Decides what the next calls send. Gives the state, and the reason for holding fire.
  local function decide()
    local time = now() - 1 + (mount.signal_is_call and status.delay or 1)
    local body = target.body(frame_time, 1)
    status.range = body and length(plus(body.position, frame.pivot, -1))
    status.speed = body and length(body.velocity)
    -- The low arc may have come back within the limits, and is quicker.
    local is_fallback = last and last.is_high and not wanted_arc and GUN.air.keep and now() % 40 < status.delay
    local shot, why, scene = shot_at(time, not is_fallback and last or nil)
    last, status.shot = shot, shot
    if not shot then return body and "No shot" or "Searching", why end
    local is_settled = abs(shot.ticks - flight) < 2
    flight = shot.ticks
    if is_turning or not is_settled then return "Turning", "the mount is not on the aim yet" end
    if angles.is_apart then return "Holding", "the cannon is not assembled" end
    local way, at_shot = mount.route(angles, shot), angles
    if not way then return "No shot", "forbidden sectors bar both ways round" end
    if turner.steer then
      -- What is sent now moves the barrel for the shots of the update after next.
      local later = now() - 0.5 + 1.5 * status.delay + GUN.angles_age
      local goal = shot_at(later, shot) or shot
      steering = { angles, mount.route(angles, goal) or way }
      local share = (time - GUN.angles_age - angles_time) / (later - time)
      at_shot = {
        pitch = angles.pitch + (goal.pitch - shot.pitch) * share,
        yaw = angles.yaw + shorter_turn(goal.yaw - shot.yaw) * share,
      }
    end
    why = target.misgiving(time + shot.ticks, status.delay)
    if why then return "Following", why end
    local is_forbidden = is_inside(sectors, at_shot.yaw) or is_inside(sectors, angles.yaw)
    if is_forbidden or not is_on(shot, at_shot, scene, load.speed) then return "Turning", "the mount is not on the aim yet" end
    if options.holds and options.holds() then return "On target", "you ordered it to hold" end
    if options.is_loaded and not options.is_loaded(status.shots) or now() < loaded_at then return "On target", "reloading" end
    if not GUN.has_trigger then return "On target", "drop a shell in now" end
    return "Firing"
  end

  local function watch()
    while true do
      local began, was_firing, was_turning = now(), is_firing, is_turning
      local news = together({
        look = target.look, frame = stamped(mount.frame), angles = not is_turning and stamped(mount.angles) or nil,
        steer = steering and function() mount.steer(unpack(steering)) end,
        signal = function() mount.signal(was_firing == true) end,
      })
      if now() == began then sleep(0.05) end
      work, steering, status.delay = 0, nil, now() - began
      frame, frame_time = news.frame[1], news.frame[2]
      if news.angles then angles, angles_time = news.angles[1], news.angles[2] end
      if was_firing and not GUN.is_autocannon then
        status.shots, loaded_at = status.shots + 1, now() + max(20 * (options.every or 0), 4)
      end
      local decided = now()
      status.state, status.why = decide()
      -- Angles that were read in a turn, and a decision that took a tick, are too old to fire by.
      if status.state == "Firing" and (was_turning or now() > decided) then status.state, status.why = "Turning", "the mount is not on the aim yet" end
      is_firing = status.state == "Firing"
      status.target, status.angles = target.label, angles
      if options.report and options.report(status) == false then return end
    end
  end

  -- A mount that turns in steps goes to where the aim will be, and waits there for the target.
  local function lie_in_wait()
    while true do
      local ticks, shot, way = 0, last, nil
      for _ = 1, shot and 30 or 0 do
        shot = shot_at(now() + ticks + 3 * status.delay + 1, shot)
        way = shot and mount.route(angles, shot)
        local needed = way and turner.ticks(way)
        if not way or needed <= ticks then break end
        ticks = needed
      end
      local due = now() + (way and max(ticks + 3 * status.delay + 3, 12) or 1)
      if way and not is_firing and not angles.is_apart then
        is_turning = true
        turner.turn(way)
        is_turning = false
      end
      sleep(max(due - now(), 2 * status.delay + 1) / 20)
    end
  end

  mount.guard(function() parallel.waitForAny(unpack({ watch, turner.turn and lie_in_wait })) end)
end

return {
  gun = GUN, aim = aim, connect = connect, drivers = drivers, sensors = sensors, scan = scan, find = find, track = track,
  confirm = confirm,
}
