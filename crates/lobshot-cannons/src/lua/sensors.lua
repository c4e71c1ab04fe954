
---------------------------------------------------------------- Sensors
-- A sensor's `open` gives a function that lists what it sees: each contact has an `id`, a `position`
-- and its `noise` in blocks, and perhaps a `name`, a `kind`, and the `stamp` of a sighting in the past.

local EXACT_NOISE, RADAR_RADIUS = 0.02, 1024

-- An entity's position is that of its feet.
local function body_of(feet) return vec(feet.x, feet.y + 0.5, feet.z) end

local function create_radar(radar)
  return function(name)
    local tracks, contacts = name and radar.getTracks() or { radar.getSelectedTrack and radar.getSelectedTrack() }, {}
    for _, track in ipairs(tracks) do
      if track.position then
        local is_vehicle = track.category == "VS2" or track.category == "SABLE" or track.category == "CONTRAPTION"
        contacts[#contacts + 1] = {
          id = track.id, kind = track.entityType, stamp = track.scannedTime, is_selected = not name,
          position = is_vehicle and track.position or body_of(track.position), noise = EXACT_NOISE,
        }
      end
    end
    return contacts
  end
end

-- The survival radar tells the way from a ship to itself, with an error of up to 1/31 of the range.
local function neo_ships(radar, mount)
  local kept, is_exact = mount.memory.kept, radar.isCreative and radar.isCreative()
  if not is_exact and not kept.radar then
    write("Where is the radar's block? X Y Z: ")
    local x, y, z = (read() or ""):match("^%s*(%-?%d+)[%s,]+(%-?%d+)[%s,]+(%-?%d+)%s*$")
    if not x then fail("Give three whole numbers, as F3 shows them for the block.") end
    kept.radar = vec(tonumber(x) + 0.5, tonumber(y) + 0.5, tonumber(z) + 0.5)
    mount.memory.save()
  end
  return function()
    local state, contacts = together({
      ships = function() return radar.scanForSubLevels(RADAR_RADIUS, true) end,
      radar = function() return not is_exact and mount.frame(kept.radar).pivot end,
    }), {}
    for index, seen in ipairs(state.ships or {}) do
      contacts[index] = {
        id = type(seen.id) == "table" and string.format("%08x", seen.id[4] % 2 ^ 32) or tostring(seen.id),
        name = seen.name, kind = "ship", position = is_exact and seen or plus(state.radar, seen, -1),
        noise = is_exact and EXACT_NOISE or max(seen.distance / (math.pi ^ 3 * sqrt(3)), EXACT_NOISE),
      }
    end
    return contacts
  end
end

local function neo_entities(radar)
  return function()
    local contacts = {}
    for _, list in pairs(together({
      function() return radar.scanForPlayers(RADAR_RADIUS) end,
      function() return radar.scanForEntities(RADAR_RADIUS / 8) end,
    })) do
      for _, seen in ipairs(list) do
        local id = seen.username or seen.id
        contacts[#contacts + 1] = id and { id = tostring(id), kind = seen.type or "player", position = body_of(seen), noise = EXACT_NOISE }
      end
    end
    return contacts
  end
end

-- The detector gives the block that a player is in, in any dimension.
local function player_detector(detector)
  return function(name)
    local contacts = {}
    for _, player in ipairs(name == true and detector.getOnlinePlayers and detector.getOnlinePlayers() or { name }) do
      local seen = type(player) == "string" and detector.getPlayerPos(player)
      if seen and seen.x and (not seen.dimension or seen.dimension:gsub("^minecraft:", "") == GUN.dimension) then
        local is_block = seen.x % 1 == 0 and seen.y % 1 == 0 and seen.z % 1 == 0
        contacts[#contacts + 1] = {
          id = player, kind = "player", noise = is_block and 0.3 or EXACT_NOISE,
          position = body_of(is_block and plus(seen, vec(0.5, 0.5, 0.5), 1) or seen),
        }
      end
    end
    return contacts
  end
end

local sensors = {
  { name = "Create Radar", open = create_radar, methods = { "getTracks" } },
  { name = "NeoPeripheral's radar", open = neo_ships, methods = { "scanForSubLevels" } },
  { name = "NeoPeripheral's entity radar", open = neo_entities, methods = { "scanForPlayers", "scanForEntities" } },
  { name = "player detector", open = player_detector, methods = { "getPlayerPos" } },
}

-- The listing function of every connected sensor. Each takes the name that is sought, true for
-- everything, or nil for what is selected on a monitor.
local function open_sensors(mount)
  local opened = {}
  for _, sensor in ipairs(sensors) do
    for _, device in ipairs(devices_with(sensor.methods)) do opened[#opened + 1] = sensor.open(device.call, mount) end
  end
  if #opened == 0 then fail("Connect a Create Radar, a NeoPeripheral radar or a player detector.") end
  return opened
end

-- Everything that the sensors see, each contact once.
local function scan(mount)
  local all, is_listed = {}, {}
  for _, list in ipairs(open_sensors(mount)) do
    for _, contact in ipairs(list(true)) do
      if not is_listed[contact.id] then all[#all + 1], is_listed[contact.id] = contact, true end
    end
  end
  return all
end

-- The one contact that bears this name or id, or else is selected; or nil and the reason. The first
-- eight characters of a long id will do.
local function pick(contacts, name)
  local found
  name = name and name:lower()
  for _, contact in ipairs(contacts) do
    local id = contact.id:lower()
    local is_named = name and (id == name or #id == 36 and id:sub(1, 8) == name or (contact.name or ""):lower() == name)
    if is_named or not name and contact.is_selected then
      if found then return nil, "several bear that name; give an id from `scan`" end
      found = contact
    end
  end
  return found
end

-- The contact that `track` would follow under this name, as it is seen now; or nil.
local function find(mount, name)
  for _, list in ipairs(open_sensors(mount)) do
    local contact = pick(list(name), name)
    if contact then return contact end
  end
end
