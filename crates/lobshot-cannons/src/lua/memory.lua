
---------------------------------------------------------------- Memory
-- The computer's settings hold one table for each gun, under the place of its pivot.

local SETTINGS_VERSION = 2

-- Version 1 kept four settings under the gun's name, which all guns without one shared.
local function adopt_version_1(kept, key)
  local prefix = "lobshot." .. GUN.stored_name .. "."
  local old = {}
  for _, field in ipairs({ "pitch", "yaw", "pitch_gearshift", "yaw_gearshift" }) do old[field] = settings.get(prefix .. field) end
  if not next(old) or settings.get(prefix .. "adopted_by") then return end
  local question = string.format("This computer left a gun without a name at pitch %.2f, yaw %.2f. Is it this one?",
    old.pitch or GUN.rest.pitch, old.yaw or GUN.rest.yaw)
  if GUN.is_named or confirm(question) then
    for field, value in pairs(old) do kept[field] = value end
    kept.pitch, kept.yaw = old.pitch or GUN.rest.pitch, old.yaw or GUN.rest.yaw
    settings.set(prefix .. "adopted_by", key)
  end
end

-- What is `kept` about the gun at `pivot`, and a function to `save` it.
local function open_memory(pivot)
  local key = string.format("lobshot.%.0f,%.0f,%.0f", floor(pivot.x), floor(pivot.y), floor(pivot.z))
  local memory = { kept = settings.get(key) }
  function memory.save()
    settings.set(key, memory.kept)
    settings.save(".settings")
  end
  if type(memory.kept) ~= "table" then
    memory.kept = { version = SETTINGS_VERSION }
    adopt_version_1(memory.kept, key)
    memory.save()
  elseif memory.kept.version > SETTINGS_VERSION then
    fail("A newer lobshot stored this gun's settings. Make the program again with that one.")
  end
  -- Notes where the mount stands. The log that the program was made with is then out of date.
  function memory.set_angles(angles)
    local kept = memory.kept
    kept.pitch, kept.yaw, kept.pitch_unsure, kept.yaw_unsure, kept.log = angles.pitch, angles.yaw, nil, nil, GUN.start
    memory.save()
  end
  -- The device that plays a role, such as `pitch_gearshift`. It asks once if several could.
  function memory.device_for(role, devices, taken)
    local name, free = GUN[role] or memory.kept[role], {}
    for _, device in ipairs(devices) do
      if device.name == name then return device end
      if device.name ~= taken then free[#free + 1] = device end
    end
    local words = role:gsub("_", " ")
    if name then fail("The %s %s is not connected.%s", words, name, GUN[role] and "" or " Run `forget` to choose anew.") end
    local chosen = free[1]
    if #free > 1 then
      for index, device in ipairs(free) do print(index .. ": " .. device.name) end
      write("Which is this gun's " .. words .. "? ")
      chosen = free[tonumber(read() or "") or 0] or fail("That is not one of the numbers.")
    end
    memory.kept[role] = chosen.name
    memory.save()
    return chosen
  end
  return memory
end
