
---------------------------------------------------------------- Basics
-- Lengths are in blocks, times in ticks and angles in degrees, as goggles show them.

local abs, floor, max, min, sqrt = math.abs, math.floor, math.max, math.min, math.sqrt
local unpack = table.unpack or unpack
local AXES = { "pitch", "yaw" }

local function fail(message, ...) error(string.format(message, ...), 0) end

local function now() return floor(os.clock() * 20 + 0.5) end

-- A computer that works for seven seconds without a pause is stopped.
local work = 0
local function breathe(steps)
  work = work + (steps or 1)
  if work > 5000 then
    work = 0
    sleep(0)
  end
end

local function clamp(value, least, most) return max(least, min(most, value)) end

local function shorter_turn(degrees) return 180 - (180 - degrees) % 360 end

local function vec(x, y, z) return { x = x, y = y, z = z } end
local ZERO, UP = vec(0, 0, 0), vec(0, 1, 0)

-- a + b * times
local function plus(a, b, times) return { x = a.x + b.x * times, y = a.y + b.y * times, z = a.z + b.z * times } end

local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end

local function cross(a, b) return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end

local function length(v) return sqrt(dot(v, v)) end

local function unit(v, otherwise)
  local size = length(v)
  return size > 1e-12 and plus(ZERO, v, 1 / size) or otherwise
end

-- Turns v by the quaternion q, or back again if `way` is -1.
local function rotate(q, v, way)
  local twist = cross(q, v)
  return plus(plus(v, twist, 2 * way * q.w), cross(q, twist), 2)
end

local function direction_of(pitch, yaw)
  local level = math.cos(math.rad(pitch))
  return vec(-math.sin(math.rad(yaw)) * level, math.sin(math.rad(pitch)), math.cos(math.rad(yaw)) * level)
end

local function angles_of(v)
  return math.deg(math.atan2(v.y, sqrt(v.x * v.x + v.z * v.z))), math.deg(math.atan2(-v.x, v.z))
end

local function confirm(question)
  write(question .. " (y/n) ")
  local answer = (read() or ""):lower():match("^%s*(%a*)")
  return answer == "y" or answer == "yes"
end

-- Calls the functions side by side, so that their peripheral calls share one tick.
local function together(calls)
  local results, runs = {}, {}
  for key, call in pairs(calls) do
    runs[#runs + 1] = function() results[key] = call() end
  end
  parallel.waitForAll(unpack(runs))
  return results
end

-- Every peripheral that has all of these methods, in order of name. Type names cannot tell: three
-- mods call theirs `cannon_mount`.
local function devices_with(methods)
  local names, found = peripheral.getNames(), {}
  table.sort(names)
  for _, name in ipairs(names) do
    local device = peripheral.wrap(name)
    for _, method in ipairs(methods) do device = device and device[method] and device end
    if device then
      found[#found + 1] = { name = name, call = device, types = table.concat({ peripheral.getType(name) }, " ") }
    end
  end
  return found
end
