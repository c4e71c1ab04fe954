
---------------------------------------------------------------- The mount

-- This gun's mount peripheral if it has one, its pivot, and a remark on a mount that was passed over.
local function find_mount(is_aboard)
  local found, known, remark = {}, {}, ""
  for _, driver in ipairs(drivers) do
    for _, device in ipairs(driver.mount and devices_with(driver.methods) or {}) do
      if not known[device.name] then
        local mount = driver.mount(device.call)
        mount.name, mount.pivot = driver.name, plus(mount.block, vec(0.5, 0.5 + GUN.pivot_height, 0.5), 1)
        if GUN.pivot and length(plus(mount.pivot, GUN.pivot, -1)) < 1 then return mount, GUN.pivot, "" end
        found[#found + 1], known[device.name] = mount, true
        remark = string.format(" The mount %s stands at %.0f %.0f %.0f, so it is another gun's.",
          device.name, mount.block.x, mount.block.y, mount.block.z)
      end
    end
  end
  if #found == 1 and (is_aboard or not GUN.pivot) then return found[1], found[1].pivot, "" end
  for _, device in ipairs(devices_with({})) do
    if device.types:find("mount") and not known[device.name] then
      local methods = peripheral.getMethods(device.name)
      table.sort(methods)
      remark = string.format(" lobshot has no driver for %s, whose methods are: %s.", device.name, table.concat(methods, ", "))
    end
  end
  if not GUN.pivot then
    local cause = #found > 1 and "Several mounts are connected." or "No mount peripheral tells where the cannon is." .. remark
    fail("%s Make the program again with --mount.", cause)
  end
  return nil, GUN.pivot, remark
end

local function find_shafts(memory, read_angles, remark)
  for _, driver in ipairs(drivers) do
    local devices = driver.shafts and devices_with(driver.methods) or {}
    local shafts = #devices >= 2 and driver.shafts(devices, memory, read_angles)
    if shafts then return shafts, driver.name end
  end
  fail("Nothing turns this mount. Connect a mount peripheral that can, Create Radar's two controllers,"
    .. " or two Sequenced Gearshifts.%s", remark)
end

local function off_by(angles, goal) return max(abs(angles.pitch - goal.pitch), abs(shorter_turn(angles.yaw - goal.yaw))) end

-- Finds the gun's peripherals. Nothing moves, and little is asked, until the mount is first turned.
local function connect()
  local read_pose = find_ship()
  local own, pivot, remark = find_mount(read_pose ~= nil)
  local memory = open_memory(pivot)
  local mount = { memory = memory, is_aboard = read_pose ~= nil, is_seen = own ~= nil, signal_is_call = true }
  local turner, signal, is_firing

  -- The frame of the pivot, or of another point of the ship.
  function mount.frame(point)
    if not read_pose then return { pivot = point or pivot } end
    local pose = read_pose()
    if length(plus(pivot, pose.origin, -1)) > 2000 then
      fail("The mount is not on this ship. Make the program again with the coordinates that F3 shows for its block.")
    end
    return frame_aboard(pose, point or pivot)
  end

  -- Assembles the cannon, and gives the driver that turns it.
  function mount.prepare()
    if turner then return turner end
    local steer = own and own.prepare()
    if steer then
      turner, mount.driver = { steer = steer }, own.name
    else
      turner, mount.driver = find_shafts(memory, own and own.angles, remark)
    end
    local controllers = devices_with({ "setPowered", "keepFiring" })
    signal = own and own.signal or controllers[1] and memory.device_for("fire_controller", controllers).call.setPowered
    if not signal then signal, mount.signal_is_call = function(on) redstone.setOutput(GUN.fire_side, on) end, false end
    return turner
  end

  -- Its pitch and yaw, as seen or else as counted. Nil if neither is possible.
  function mount.angles()
    local read_angles = own and own.angles or mount.prepare().angles
    return read_angles and read_angles() or nil
  end

  function mount.route(from, goal) return route(from, goal, with_limits(memory.kept.sectors)) end

  -- Steered mounts go the short way round, so a long way is given to them in parts.
  function mount.steer(from, way)
    turner.steer({ pitch = from.pitch + way.pitch.turn, yaw = (from.yaw + clamp(way.yaw.turn, -170, 170)) % 360 })
  end

  -- Turns to the `pitch` and `yaw` of `goal`, and gives the angles reached, if they can be known.
  function mount.turn_to(goal)
    local steer, angles, sectors = mount.prepare().steer, mount.angles(), with_limits(memory.kept.sectors)
    local why = objection({ pitch = goal.pitch, yaw = goal.yaw, ticks = 0 }, sectors)
    if why then fail("That aim %s.", why) end
    if not angles then
      if sectors[1] then fail("To keep out of a sector, these controllers need --rpm or a mount peripheral.") end
      return steer(goal)
    end
    local nearest, since = math.huge, now()
    repeat
      local way = mount.route(angles, goal) or fail("Forbidden sectors bar both ways round.")
      if not steer then
        turner.turn(way)
        return mount.angles()
      end
      local left = abs(way.pitch.turn) + abs(way.yaw.turn)
      if left < nearest then nearest, since = left, now() end
      mount.steer(angles, way)
      sleep(0.05)
      angles = mount.angles()
    until off_by(angles, goal) <= 1e-4 or now() > since + 60
    return angles
  end

  -- An autocannon fires for as long as the signal is repeated.
  function mount.signal(on)
    if on or is_firing then
      is_firing = true
      signal(on)
      is_firing = on
    end
  end

  function mount.fire()
    mount.prepare()
    -- The mount fires at the angles of the tick before.
    sleep(0.1)
    mount.signal(true)
    sleep(0.2)
    mount.signal(false)
  end

  -- Runs `job`. However that ends, Ctrl+T included, the cannon stops firing and turning.
  function mount.guard(job)
    local is_done, result = pcall(job)
    mount.signal(false)
    if turner and turner.stop then
      turner.stop()
    elseif turner and not is_done then
      local _, angles = pcall(mount.angles)
      if type(angles) == "table" then turner.steer(angles) end
    end
    if not is_done then error(result, 0) end
    return result
  end

  return mount
end
