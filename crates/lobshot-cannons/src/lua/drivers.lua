
---------------------------------------------------------------- Drivers
-- A driver serves the peripherals that have all of its `methods`. Those of a mount tell its `block`
-- and `angles`, and take the firing `signal`; once it is assembled, `prepare` may give a function
-- that steers it. Those of shafts turn a mount that cannot be steered.

local function cc_cbc(mount)
  local function info() return mount.getInfo() or fail("The mount's peripheral is gone.") end
  return {
    block = info(),
    angles = function()
      local state = info()
      return { pitch = state.pitch, yaw = state.yaw % 360, is_apart = not state.assembled }
    end,
    signal = mount.fire,
    prepare = function()
      if not info().assembled then mount.assemble(true) end
      -- Control is never given back, since the shafts would then spin the mount.
      mount.setComputerControl(true)
      return function(goal) mount.setTargetAngles(goal.yaw, goal.pitch) end
    end,
  }
end

local function stored_angles(mount)
  local function steer(goal)
    together({ function() mount.setPitch(goal.pitch * GUN.stored_pitch_sign) end, function() mount.setYaw(goal.yaw) end })
  end
  local function angles()
    local state = together({ pitch = mount.getPitch, yaw = mount.getYaw, is_running = mount.isRunning })
    if not state.pitch then fail("The mount's peripheral is gone.") end
    return { pitch = state.pitch * GUN.stored_pitch_sign, yaw = state.yaw % 360, is_apart = not state.is_running }
  end
  return {
    block = together({ x = mount.getX, y = mount.getY, z = mount.getZ }),
    angles = angles,
    signal = function(on) if on then mount.fire() end end,
    prepare = function()
      if not mount.isRunning() then mount.assemble() end
      -- The setters are a cheat, which a server may leave out, refuse or ignore.
      local start = angles()
      local is_taken, why = pcall(steer, { pitch = start.pitch, yaw = start.yaw + 0.01 })
      if why == "Terminated" then error(why, 0) end
      return is_taken and abs(shorter_turn(angles().yaw - start.yaw)) > 0.005 and steer or nil
    end,
  }
end

-- Create Radar's controllers tell only the angles that they were given, so the turn is counted.
local function radar_controllers(devices, memory)
  local shafts = {}
  for _, axis in ipairs(AXES) do
    local fitting = {}
    for _, device in ipairs(devices) do
      if device.types:find(axis, 1, true) then fitting[#fitting + 1] = device end
    end
    if #fitting == 0 then return nil end
    shafts[axis] = memory.device_for(axis .. "_controller", fitting).call
    if shafts[axis].stopAuto then shafts[axis].stopAuto() end
  end
  local goal = together({ pitch = shafts.pitch.getAngle, yaw = shafts.yaw.getAngle })
  local counted, since = goal, now()
  local function count()
    local most = abs(GUN.rpm[#GUN.rpm] or 0) / 32 * (now() - since)
    local function moved(axis) return counted[axis] + clamp(shorter_turn(goal[axis] - counted[axis]), -most, most) end
    counted, since = { pitch = moved("pitch"), yaw = moved("yaw") % 360 }, now()
    return counted
  end
  return {
    angles = GUN.rpm[1] and count,
    steer = function(angles)
      count()
      goal = angles
      each_axis(function(axis) shafts[axis].setAngle(angles[axis]) end)
    end,
  }
end

local drivers = {
  { name = "CC:CBC", mount = cc_cbc, methods = { "getInfo", "setComputerControl", "setTargetAngles", "assemble", "fire" } },
  {
    name = "VS Addition or NeoPeripheral", mount = stored_angles,
    methods = { "getPitch", "getYaw", "getX", "getY", "getZ", "isRunning", "assemble", "fire" },
  },
  { name = "Create Radar's controllers", shafts = radar_controllers, methods = { "setAngle", "getAngle" } },
  { name = "gearshifts", shafts = gearshifts, methods = { "rotate", "isRunning" } },
  { name = "speed controllers", shafts = speed_controllers, methods = { "setTargetSpeed", "getTargetSpeed" } },
}
