
---------------------------------------------------------------- The program

local gun, confirm = lobshot.gun, lobshot.confirm
local USAGE = "Give the target as X Y Z, then perhaps the charges, and low or high."
  .. " Or give one of: track, scan, forbid, at, reset, forget."

local function fail(message) error(message, 0) end

local function number(word, most, trouble)
  local value = word and word:match("^[-+]?[%d.]+$") and tonumber(word)
  return value and math.abs(value) <= most and value or fail(trouble)
end

-- A whole number means the centre of that block; a number with a decimal point is exact.
local function coordinate(word) return number(word, 3e7, USAGE) + (word:find(".", 1, true) and 0 or 0.5) end

local function orders_in(words, first)
  local orders, index = {}, first
  while words[index] do
    local word = words[index]:lower()
    if word == "low" or word == "high" then
      orders.arc = word
    elseif word == "hold" then
      orders.hold = true
    elseif word == "every" then
      index = index + 1
      orders.every = number(words[index], 3600, "After `every`, give the seconds that a reload takes.")
    else
      orders.charges = number(word, 100, "Expected the charges, low or high, not " .. word .. ".")
    end
    index = index + 1
  end
  return orders
end

-- The advice, with no load that could burst the cannon unless the player has vouched for its build.
local function advise(mount, target, orders)
  local kept = mount.memory.kept
  kept.builds = kept.builds or {}
  local options = {
    charges = orders.charges, arc = orders.arc, sectors = kept.sectors, angles = mount.angles(), frame = mount.frame(),
    quickest = orders.quickest, trusts = function(load) return kept.builds[load.needs] ~= false end,
  }
  for _ = 0, #gun.loads do
    local shot, why = lobshot.aim(target, options)
    if not shot then fail("No shot: " .. why .. ".") end
    if not shot.needs or kept.builds[shot.needs] then return shot end
    local is_built_so = confirm("A load of " .. shot.charges .. " " .. shot.needs .. ". Is this cannon built so?")
    if not is_built_so and (orders.charges or gun.charges) then fail("That load could wreck this cannon.") end
    kept.builds[shot.needs] = is_built_so
    mount.memory.save()
  end
end

local function fuze_words(fuze)
  local setting = fuze.kind == "impact" and "Impact fuze" or not fuze.setting and "No " .. fuze.kind .. " fuze setting fits"
    or fuze.kind == "timed" and string.format("Timed fuze: %d s %d t", math.floor(fuze.setting / 20), fuze.setting % 20)
    or "Proximity fuze: " .. fuze.setting .. " blocks"
  if fuze.serves then return setting end
  local burst = fuze.setting and string.format("; it bursts %.0f blocks off", fuze.off_by) or ""
  return setting .. burst .. (gun.fuze.takes_impact and ". An impact fuze bursts at the target." or ".")
end

local function miss_words(shot)
  local cure = shot.curing_length and "; a length of " .. shot.curing_length .. " scatters least" or ""
  return string.format("Warning: it will probably miss, by about %.0f blocks%s.", shot.miss, cure)
end

local function tell(shot)
  print(string.format("Pitch %.2f, yaw %.2f, flight %.1f s", shot.pitch, shot.yaw, shot.ticks / 20))
  if shot.charges then print("Charges: " .. shot.charges) end
  if shot.warning then print("Warning: " .. shot.warning) end
  if shot.will_miss then print(miss_words(shot)) end
  if shot.fuze then print(fuze_words(shot.fuze)) end
end

local function draw(status, mount, help)
  local function figure(format, value, scale) return value and format:format(value * (scale or 1)) or "-" end
  local function aim(angles) return angles and string.format("pitch %6.2f  yaw %6.2f", angles.pitch, angles.yaw) or "-" end
  local width, height = term.getSize()
  local lines = {
    gun.name, "",
    "Target  " .. status.target,
    "Range   " .. figure("%.0f blocks", status.range),
    "Speed   " .. figure("%.1f blocks a second", status.speed, 20), "",
    "State   " .. status.state,
    status.why and "Holds   " .. status.why or "", "",
    "Aim     " .. aim(status.shot),
    "Mount   " .. aim(status.angles) .. (mount.is_seen and "" or "  (counted)"),
    "Flight  " .. figure("%.1f s", status.shot and status.shot.ticks, 1 / 20),
    status.charges and "Load    " .. status.charges .. " charges; shots fired: " .. status.shots or "",
    "Driver  " .. status.driver,
    "Delay   " .. figure("%.2f s", status.delay, 1 / 20), "",
    help,
  }
  for row = 1, math.min(#lines, height) do
    term.setCursorPos(1, row)
    term.clearLine()
    term.write(lines[row]:gsub("%c", "?"):sub(1, width))
  end
end

-- Tracks until Q or Ctrl+T, or until the first shot if `is_once`.
local function follow(mount, target, orders, is_once)
  local loads, holds, is_over, drawn, shown = 1, orders.hold, false, -1, nil
  local is_by_hand = not gun.is_autocannon and not orders.every and not is_once
  local help = "H: hold or free   " .. (is_by_hand and "R: reloaded   " or "") .. "Q: stop"
  local options = {
    target = target, charges = orders.charges, arc = orders.arc, every = orders.every,
    holds = function() return holds end,
    is_loaded = function(shots) return not is_by_hand or shots < loads end,
  }
  function options.report(status)
    -- Five pictures a second are enough to read.
    if os.clock() >= drawn + 0.2 then
      drawn = os.clock()
      draw(status, mount, help)
    end
    shown = status
    return not (is_over or is_once and status.shots > 0)
  end
  local function listen()
    while true do
      -- Ctrl+T is left to the tracker, which must first make the cannon safe.
      local _, letter = os.pullEventRaw("char")
      letter = letter and letter:lower()
      if letter == "h" then holds = not holds end
      if letter == "r" and shown then loads = shown.shots + 1 end
      is_over = is_over or letter == "q"
    end
  end
  mount.prepare()
  local is_done, why
  parallel.waitForAny(function() is_done, why = pcall(lobshot.track, mount, options) end, listen)
  if shown then
    term.clear()
    term.setCursorPos(1, 1)
  end
  if not is_done and why ~= "Terminated" then fail(why) end
  print(is_once and shown and shown.shots > 0 and "Fired." or "Stopped. The cannon holds fire.")
end

local commands = {}

function commands.track(mount, words)
  -- A number or an order in the name's place means the track that is selected on a monitor.
  local word = words[2] and words[2]:lower()
  local is_order = not word or word:match("^%d%d?$") or ({ low = 1, high = 1, hold = 1, every = 1 })[word]
  local name, orders = not is_order and words[2] or nil, orders_in(words, is_order and 2 or 3)
  orders.charges = orders.charges or gun.charges
  if gun.loads[1].charges then
    local contact = lobshot.find(mount, name)
    -- The tracker takes the quickest arc, so the load and the fuze must be judged on that one.
    if contact and not orders.charges then
      local shot = advise(mount, contact.position, { arc = orders.arc, quickest = true })
      tell(shot)
      if shot.fuze and shot.fuze.kind == "timed" then print("A timer suits only the present range.") end
      orders.charges = shot.charges
      if not confirm("Is it loaded with " .. shot.charges .. " charges?") then return end
    elseif contact then
      local shot = lobshot.aim(contact.position, { charges = orders.charges, arc = orders.arc, quickest = true, frame = mount.frame() })
      if shot and shot.will_miss and not confirm(miss_words(shot) .. " Go on?") then return end
    end
    for _, load in ipairs(gun.loads) do
      local builds = mount.memory.kept.builds or {}
      local risk = load.warning or load.needs and not builds[load.needs] and "a load of " .. load.charges .. " " .. load.needs
      if load.charges == orders.charges and risk and not confirm("Warning: " .. risk .. ". Go on?") then return end
    end
  end
  follow(mount, name, orders)
end

function commands.scan(mount)
  local contacts, pivot = lobshot.scan(mount), mount.frame().pivot
  for _, contact in ipairs(contacts) do
    local at = contact.position
    contact.range = math.sqrt((at.x - pivot.x) ^ 2 + (at.y - pivot.y) ^ 2 + (at.z - pivot.z) ^ 2)
  end
  table.sort(contacts, function(a, b) return a.range < b.range end)
  for index = 1, math.min(#contacts, 15) do
    local contact = contacts[index]
    local id = #contact.id == 36 and contact.id:sub(1, 8) or contact.id
    print((string.format("%5.0f  %s  %s", contact.range, id, contact.name or contact.kind or ""):gsub("%c", "?"):sub(1, 50)))
  end
  print(#contacts .. " in sight, the nearest first.")
end

function commands.forbid(mount, words)
  local kept, trouble = mount.memory.kept, "Give two yaws, clockwise from the first to the second; or `none`."
  kept.sectors = words[2] ~= "none" and kept.sectors or {}
  if words[2] and words[2] ~= "none" then
    local first, last = number(words[2], 720, trouble) % 360, number(words[3], 720, trouble) % 360
    table.insert(kept.sectors, first ~= last and { first, last } or fail(trouble))
  end
  mount.memory.save()
  for _, sector in ipairs(kept.sectors) do print(string.format("Forbidden: yaw %g clockwise to %g", sector[1], sector[2])) end
  if #kept.sectors == 0 then print("No sector is forbidden.") end
end

function commands.at(mount, words)
  local trouble = "Give the pitch and the yaw that goggles show."
  local pitch = number(words[2], 90, trouble)
  if pitch < gun.pitch_limits[1] or pitch > gun.pitch_limits[2] then fail(trouble) end
  mount.memory.set_angles({ pitch = pitch, yaw = number(words[3], 720, trouble) })
  print("Later turns count from there.")
end

function commands.reset(mount)
  mount.memory.set_angles(gun.rest)
  print("The cannon is taken to be freshly assembled.")
end

function commands.forget(mount)
  local kept = mount.memory.kept
  for key in pairs(kept) do
    if key ~= "version" and key ~= "sectors" then kept[key] = nil end
  end
  commands.reset(mount)
end

local function engage(mount, target, orders)
  local shot = advise(mount, target, orders)
  tell(shot)
  -- A ship moves on while the player answers, so the aim is kept up until the shot.
  if mount.is_aboard then
    if not confirm("Fire as soon as it is on target?") then return print("Holding fire.") end
    return follow(mount, target, { charges = shot.charges, arc = shot.arc }, true)
  end
  local reached = mount.turn_to(shot)
  if not reached then
    print("The controllers have the aim, but cannot tell when the mount is there. Check it with goggles.")
  else
    local words = mount.is_seen and "Now at pitch %.2f, yaw %.2f" or "By count at pitch %.2f, yaw %.2f; nothing here sees the mount."
    print(words:format(reached.pitch, reached.yaw))
    local error = math.max(math.abs(reached.pitch - shot.pitch), math.abs((reached.yaw - shot.yaw + 180) % 360 - 180))
    if error > gun.tolerance then print(string.format("Warning: %.2f degrees off the aim.", error)) end
    if reached.is_apart then fail("The cannon is not assembled.") end
  end
  if not gun.has_trigger then return print("Drop the shell in to fire.") end
  if not confirm("Fire?") then return print("Holding fire.") end
  mount.fire()
  print("Fired.")
end

local function split(words)
  local parts = {}
  for _, word in ipairs(words) do
    -- A name keeps its spaces and commas.
    local is_name = #parts == 1 and parts[1]:lower() == "track"
    for part in word:gmatch(is_name and ".+" or "[^%s,]+") do parts[#parts + 1] = part end
  end
  return parts
end

print(gun.name)
local words = split({ ... })
if #words == 0 then
  write("Target X Y Z: ")
  words = split({ read() or "" })
end
local command = commands[(words[1] or ""):lower()]
if command then return command(lobshot.connect(), words) end
local target, orders = { x = coordinate(words[1]), y = coordinate(words[2]), z = coordinate(words[3]) }, orders_in(words, 4)
local mount = lobshot.connect()
mount.guard(function() engage(mount, target, orders) end)
