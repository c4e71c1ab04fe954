
---------------------------------------------------------------- Turning

local function fail(message) error(message, 0) end

local function shorter_turn(degrees) return 180 - (180 - degrees) % 360 end

-- What the computer remembers about this gun between runs.
local function recall(key) return settings.get("lobshot." .. GUN.name .. "." .. key) end

local function remember(key, value)
  local name = "lobshot." .. GUN.name .. "." .. key
  if value == nil then settings.unset(name) else settings.set(name, value) end
  settings.save(".settings")
end

local function names_of(kind)
  local names = {}
  for _, name in ipairs(peripheral.getNames()) do
    if peripheral.getType(name) == kind then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

local steered = peripheral.find("cannon_mount") -- CC:CBC
local watched = peripheral.find("cbc_cannon_mount") -- VS Addition

-- The mount's pitch and yaw: from its peripheral, or else where this program left it.
local function present_angles()
  if steered then
    local info = steered.getInfo()
    return info.pitch, info.yaw
  elseif watched then
    return watched.getPitch() * GUN.stored_pitch_sign, watched.getYaw()
  end
  return recall("pitch") or GUN.rest_pitch, recall("yaw") or GUN.built_yaw
end

local function angle_error(pitch, yaw)
  local now_pitch, now_yaw = present_angles()
  return math.max(math.abs(now_pitch - pitch), math.abs(shorter_turn(now_yaw - yaw)))
end

-- The gearshift of one axis. Asks once if the gun does not name it.
local function gearshift(axis, taken)
  local name = GUN[axis .. "_gearshift"] or recall(axis .. "_gearshift")
  if not name then
    local free = {}
    for _, other in ipairs(names_of("Create_SequencedGearshift")) do
      if other ~= taken then free[#free + 1] = other end
    end
    if #free < (taken and 1 or 2) then
      fail("Connect a mount peripheral, or two Sequenced Gearshifts: one for pitch, one for yaw.")
    end
    name = free[1]
    if #free > 1 then
      for index, other in ipairs(free) do print(index .. ": " .. other) end
      write("Which gearshift turns the " .. axis .. "? ")
      name = free[tonumber(read() or "") or 0] or fail("That is not one of the numbers.")
    end
    remember(axis .. "_gearshift", name)
  end
  if peripheral.getType(name) ~= "Create_SequencedGearshift" then
    fail("The " .. axis .. " gearshift " .. name .. " is not connected.")
  end
  return name
end

-- The speeds to use, fastest first, and a function that selects one.
local function gearing()
  local controllers = { peripheral.find("Create_RotationSpeedController") }
  if #GUN.rpm > 0 and #controllers > 0 then
    return GUN.rpm, function(rpm)
      for _, controller in ipairs(controllers) do controller.setTargetSpeed(rpm) end
      sleep(0.1)
    end
  elseif #GUN.rpm > 1 then
    fail("Several speeds need a Rotation Speed Controller that is connected to this computer.")
  end
  local rpm = GUN.rpm[1] or (controllers[1] and controllers[1].getTargetSpeed())
  if rpm == 0 then fail("The Rotation Speed Controller is set to 0 rpm.") end
  if not rpm and GUN.rounding ~= "exact" then
    fail("On this version the turn depends on the speed. Make the program again with --rpm.")
  end
  -- An exact gearshift turns alike at any speed; 256 only rules out doubling it.
  return { rpm or 256 }, function() end
end

local function float32(x)
  local fraction, exponent = math.frexp(x)
  return math.floor(fraction * 2 ^ 24 + 0.5) * 2 ^ (exponent - 24)
end

-- The degrees by which one instruction turns the mount.
local function mount_turn(angle, rpm)
  if GUN.rounding == "exact" then return angle / 8 end
  local step = float32(math.abs(rpm) * 3 / 10)
  if GUN.rounding == "nearest" then return math.floor(angle / step + 0.5) * step / 8 end
  return (math.ceil(angle / step) + 2) * step / 8
end

-- Every instruction at one speed, shortest turn first, after the choice of doing nothing.
local function choices(rpm, modifier)
  local list = { { turn = 0 } }
  for angle = 1, 360 do
    local turn = mount_turn(angle, rpm * modifier)
    if turn > list[#list].turn then
      list[#list + 1] = { angle = angle, modifier = modifier, rpm = rpm, turn = turn }
    end
  end
  return list
end

-- Instructions for a turn, each with the way it goes. The mount stops dead at `least` and `most`.
local function plan(speeds, turn, least, most)
  local lines, done = {}, 0
  local function add(choice, way)
    if choice.angle then lines[#lines + 1] = { choice = choice, way = way } end
    done = done + way * choice.turn
  end
  local way = turn < 0 and -1 or 1
  local fine = choices(speeds[#speeds], 1)
  -- Coarse turns stop short, and leave what one fine instruction can do.
  for _, rpm in ipairs(speeds) do
    local coarse = choices(rpm, math.abs(rpm) <= 128 and 2 or 1)
    for index = #coarse, 2, -1 do
      while coarse[index].turn + fine[2].turn <= way * (turn - done) and #lines < 20 do
        add(coarse[index], way)
      end
    end
  end
  -- A turn below the shortest instruction is the difference of two.
  local best = { error = math.huge }
  for back = 1, math.min(#fine, 10) do
    for _, on in ipairs(fine) do
      local ahead, behind = done + way * on.turn, done - way * fine[back].turn
      local ends = ahead - way * fine[back].turn
      local error = math.abs(ends - turn)
      local on_first = ahead >= least and ahead <= most
      local fits = (on_first or (behind >= least and behind <= most)) and ends >= least and ends <= most
      if fits and error < best.error - 1e-4 then
        best = { error = error, on = on, back = fine[back], on_first = on_first }
      end
    end
  end
  if best.on_first then add(best.on, way) end
  if best.back then add(best.back, -way) end
  if best.on and not best.on_first then add(best.on, way) end
  return lines
end

local function run(axis, name, lines, angle, select_speed)
  local shaft = peripheral.wrap(name)
  for _, line in ipairs(lines) do
    local choice = line.choice
    select_speed(choice.rpm)
    -- rotate() drops the sign of its angle; only the modifier reverses it.
    local sign = line.way * GUN[axis .. "_sign"] * (choice.rpm < 0 and -1 or 1)
    shaft.rotate(choice.angle, sign * choice.modifier)
    angle = angle + line.way * choice.turn
    remember(axis, angle)
    local deadline = os.clock() + 120
    repeat
      sleep(0.05)
      if os.clock() > deadline then fail("The " .. axis .. " gearshift does not finish.") end
    until not shaft.isRunning()
  end
end

-- The degrees from one pitch to another, and the least and most that the mount has room for.
local function pitch_turn(from, to)
  return to - from, GUN.lowest_pitch - from - 1e-4, GUN.highest_pitch - from + 1e-4
end

-- The same for yaw, which never swings through the far side of its limits.
local function yaw_turn(from, to)
  if not GUN.yaw_limits then return shorter_turn(to - from), -math.huge, math.huge end
  local half = (GUN.yaw_limits[2] - GUN.yaw_limits[1]) / 2
  local middle = GUN.yaw_limits[1] + half
  local offset = shorter_turn(from - middle)
  return shorter_turn(to - middle) - offset, math.min(-half - offset, 0), math.max(half - offset, 0)
end

local function turn_by_gearshifts(pitch, yaw)
  local pitch_name = gearshift("pitch", GUN.yaw_gearshift)
  local yaw_name = gearshift("yaw", pitch_name)
  local speeds, select_speed = gearing()
  local now_pitch, now_yaw = present_angles()
  run("yaw", yaw_name, plan(speeds, yaw_turn(now_yaw, yaw)), now_yaw, select_speed)
  run("pitch", pitch_name, plan(speeds, pitch_turn(now_pitch, pitch)), now_pitch, select_speed)
end

local function steer(pitch, yaw)
  steered.setTargetAngles(yaw, pitch)
  local nearest, since = math.huge, os.clock()
  while angle_error(pitch, yaw) > 0.005 and os.clock() < since + 3 do
    local error = angle_error(pitch, yaw)
    if error < nearest then nearest, since = error, os.clock() end
    sleep(0.05)
  end
end

local function turn_to(pitch, yaw)
  if steered then
    if not steered.getInfo().assembled then steered.assemble(true) end
    steered.setComputerControl(true)
    -- The mount goes the short way round, so a long turn within limits is made in two halves.
    local _, now_yaw = present_angles()
    local turn = yaw_turn(now_yaw, yaw)
    if math.abs(turn) >= 180 and GUN.yaw_limits then steer(pitch, (now_yaw + turn / 2) % 360) end
    return steer(pitch, yaw)
  end
  if watched then
    if not watched.isRunning() then watched.assemble() end
    -- These two exist, and work, only with VS Addition's cheat option.
    pcall(watched.setPitch, pitch * GUN.stored_pitch_sign)
    pcall(watched.setYaw, yaw)
    sleep(0.1)
    if angle_error(pitch, yaw) <= 0.005 then return end
  end
  turn_by_gearshifts(pitch, yaw)
end

local function fire()
  -- The mount fires at the angles of the tick before.
  sleep(0.1)
  if watched and not steered then return watched.fire() end
  local signal = steered and steered.fire or function(on) redstone.setOutput(GUN.fire_side, on) end
  signal(true)
  sleep(0.2)
  signal(false)
end
