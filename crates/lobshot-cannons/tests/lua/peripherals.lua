-- The mods' peripherals, with the methods, delays and turning rates of their source.

local function add(name, kind, slow, quick, tick)
  local methods = quick or {}
  for key, method in pairs(slow) do methods[key] = main_thread(method) end
  devices[name] = { kind = kind, methods = methods, tick = tick }
end

local function toward(from, to, most) return from + math.max(-most, math.min(most, gap(to, from))) end

-- Create breaks a shaft that starts and stops too often.
local calm_at = { pitch = 0, yaw = 0 }
local function flicker(axis)
  calm_at[axis] = math.max(calm_at[axis], clock) + 5
  assert(calm_at[axis] - clock <= 128, "the shaft broke")
end

function add_gearshift(name, axis)
  local ticks, left, step, modifier = 0, 0, 0, nil
  add(name, "Create_SequencedGearshift", {
    rotate = function(angle, given)
      assert(angle % 1 == 0, "rotate takes an integer")
      assert(ticks == 0, "an instruction was cut off")
      modifier, left = (given == -1 or given == 2 or given == -2) and given or 1, math.abs(angle)
      assert(math.abs(mount.rpm * modifier) <= 256, "the shaft broke")
      step = float32(mount.rpm * modifier * 3 / 10)
      ticks = math.ceil(left / math.abs(step)) + 2
      flicker(axis)
    end,
  }, { isRunning = function() return ticks > 0 end }, function()
    -- Without power from the start it waits; if the power fails later, it stops as if it had finished.
    if ticks == 0 or step == 0 then return end
    if mount.rpm == 0 then ticks = 0 return end
    local size = rig.overshoots and math.abs(step) or math.min(math.abs(step), left)
    ticks, left = ticks - 1, left - size
    turn_shaft(axis, step < 0 and -size or size)
    if ticks == 0 then flicker(axis) end
  end)
end

function add_gearshifts()
  add_gearshift("a", "yaw")
  add_gearshift("b", "pitch")
  rig.answers = { "2" }
end

function add_speedometer() add("gauge", "Create_Speedometer", {}, { getSpeed = function() return mount.rpm end }) end

-- One that feeds both gearshifts.
function add_speed_controller()
  add("controller", "Create_RotationSpeedController", {
    setTargetSpeed = function(rpm)
      for _, name in ipairs({ "a", "b" }) do assert(not devices[name].methods.isRunning(), "still turning") end
      mount.rpm = rpm
    end,
  }, { getTargetSpeed = function() return mount.rpm end })
end

-- One on each of the mount's shafts.
function add_speed_controllers()
  for _, axis in ipairs({ "pitch", "yaw" }) do
    local speed = 0
    add(axis, "Create_RotationSpeedController", {
      setTargetSpeed = function(rpm)
        assert(rpm % 1 == 0 and math.abs(rpm) <= 256)
        if rpm ~= speed then flicker(axis) end
        speed = rpm
      end,
    }, { getTargetSpeed = function() return speed end }, function() turn_shaft(axis, 0.3 * speed) end)
  end
  rig.answers = { "1" }
end

function add_cc_cbc_mount(name, block)
  local control, goal = false, nil
  block = block or mount.block
  add(name or "mount", "cannon_mount", {
    setComputerControl = function(on) control = on end,
    setTargetAngles = function(yaw, pitch) goal = assert(block == mount.block, "another gun was turned") and { yaw, pitch } end,
    assemble = function(on) mount.assembled = on end,
    fire = set_signal,
    getInfo = function()
      return { yaw = mount.yaw % 360, pitch = mount.pitch, assembled = mount.assembled, x = block.x, y = block.y, z = block.z }
    end,
  }, nil, function()
    if not (control and mount.assembled and goal) then return end
    mount.yaw, mount.pitch = toward(mount.yaw, goal[1], 0.0375 * mount.rpm), toward(mount.pitch, goal[2], 0.0375 * mount.rpm)
  end)
end

-- `setters` is true, "refused", or nil where the mount has none.
local function add_stored_mount(kind, setters)
  local sign = rig.stored_negated and -1 or 1
  local function setter(axis, factor)
    return setters and function(degrees) mount[axis] = assert(setters == true, "cheats are off") and factor * degrees end
  end
  add("mount", kind, {
    assemble = function() mount.assembled = true end,
    fire = shoot,
    getX = function() return mount.block.x end,
    getY = function() return mount.block.y end,
    getZ = function() return mount.block.z end,
    setPitch = setter("pitch", sign),
    setYaw = setter("yaw", 1),
  }, {
    isRunning = function() return mount.assembled end,
    getPitch = function() return sign * mount.pitch end,
    getYaw = function() return mount.yaw end,
  })
end

function add_vs_addition_mount(setters) add_stored_mount("cbc_cannon_mount", setters) end

function add_neo_mount() add_stored_mount("cannon_mount", true) end

function add_radar_controllers()
  for _, axis in ipairs({ "pitch", "yaw" }) do
    local goal = mount[axis]
    add(axis, "create_radar:" .. axis .. "_controller", {
      setAngle = function(degrees) goal = degrees end,
      getAngle = function() return goal end,
      stopAuto = axis == "pitch" and function() end or nil,
    }, nil, function() mount[axis] = toward(mount[axis], goal, mount.rpm / 32) end)
  end
  add("trigger", "create_radar:fire_controller", { setPowered = set_signal, keepFiring = function() set_signal(true) end })
end

TARGET_ID, FRIEND_ID = "0a1b2c3d-0000-4000-8000-000000000001", "7e7e7e7e-0000-4000-8000-000000000002"

local function feet()
  local place = target(clock)
  return { x = place.x, y = place.y - 0.5, z = place.z }
end

-- Its beam is 90° wide and turns once in `period` ticks. It lists a track for 100 ticks after the last sighting.
function add_radar(category, period, has_monitor)
  local tracks = {}
  local function listed()
    local list = {}
    for _, track in ipairs(tracks) do list[#list + 1] = clock + 777000 - track.scannedTime <= 100 and track or nil end
    return list
  end
  add("radar", has_monitor and "create_radar:monitor" or "create_radar:radar", {
    getTracks = listed,
    getSelectedTrack = has_monitor and function()
      for _, track in ipairs(listed()) do
        if track.id == rig.selected then return track end
      end
      return {}
    end or nil,
  }, nil, function()
    if clock % period >= math.max(period / 4, 1) then return end
    -- Its own velocities are zero for players, so they are of no use.
    local function track(id, position, time)
      return { id = id, position = position, velocity = { x = 0, y = 0, z = 0 }, scannedTime = time + 777000, category = category, entityType = "thing" }
    end
    tracks[1] = track(FRIEND_ID, { x = 60, y = 70, z = 30 }, clock)
    -- The radar's tick comes after the target has moved.
    clock = clock + 1
    if not rig.is_hidden then tracks[2] = track(TARGET_ID, category == "PLAYER" and feet() or target(clock), clock) end
    clock = clock - 1
  end)
end

function add_neo_radar(is_creative)
  local block = { x = 12.5, y = 66.5, z = -24.5 }
  add("neo", "neo_radar", {
    scanForSubLevels = function()
      local seen, radar = target(clock), in_world(block, clock)
      local ship = { id = { 1, 2, 3, -4 }, name = "Black Pearl", distance = distance(seen, radar) }
      for _, axis in ipairs({ "x", "y", "z" }) do
        ship[axis] = is_creative and seen[axis] or radar[axis] - seen[axis] + (2 * random() - 1) * ship.distance / math.pi ^ 3
      end
      return { not rig.is_hidden and ship or nil }
    end,
  }, { isCreative = function() return is_creative end })
  if not is_creative then table.insert(rig.answers, "12 66 -25") end
end

function add_neo_entity_radar()
  add("entities", "neo_entity_radar", {
    scanForPlayers = function()
      local player = feet()
      player.username = "Steve"
      return { player }
    end,
    scanForEntities = function() return { { id = 812, type = "minecraft:cow", x = 30, y = 64, z = 30 } } end,
  })
end

function add_player_detector()
  add("detector", "playerDetector", {
    getOnlinePlayers = function() return { "Steve" } end,
    getPlayerPos = function(name)
      local at = feet()
      if name ~= "Steve" or rig.is_hidden then return nil end
      return { x = math.floor(at.x), y = math.floor(at.y), z = math.floor(at.z), dimension = rig.dimension or "minecraft:overworld" }
    end,
  })
end

-- The ship's pose and its rates a second. Its spin is about the world's axes, or else its own.
local function ship_state(in_own_axes)
  local at, later = pose(clock), pose(clock + 0.001)
  local c, s, cr, sr = math.cos(at.heading / 2), math.sin(at.heading / 2), math.cos(at.roll / 2), math.sin(at.roll / 2)
  local velocity, turn, roll = {}, (later.heading - at.heading) * 2e4, (later.roll - at.roll) * 2e4
  for axis, value in pairs(at.centre) do velocity[axis] = (later.centre[axis] - value) * 2e4 end
  local spin = in_own_axes and { x = turn * math.sin(at.roll), y = turn * math.cos(at.roll), z = roll }
    or { x = roll * math.sin(at.heading), y = turn, z = roll * math.cos(at.heading) }
  return { centre = at.centre, q = { w = c * cr, x = s * sr, y = s * cr, z = c * sr }, velocity = velocity, spin = spin }
end

function board_sable()
  computer.sublevel = {
    isInPlotGrid = main_thread(function() return true end),
    getLogicalPose = main_thread(function()
      local state = ship_state()
      return { position = state.centre, orientation = { a = state.q.w, v = state.q }, rotationPoint = origin, scale = { x = 1, y = 1, z = 1 } }
    end),
    getLinearVelocity = main_thread(function() return ship_state().velocity end),
    getAngularVelocity = main_thread(function() return ship_state(true).spin end),
  }
end

function board_valkyrien()
  computer.ship = {
    getWorldspacePosition = function() return ship_state().centre end,
    getShipyardPosition = function() return origin end,
    getQuaternion = function() return ship_state().q end,
    getVelocity = function() return ship_state().velocity end,
    getOmega = function() return ship_state().spin end,
  }
end
