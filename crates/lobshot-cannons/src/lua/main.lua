
---------------------------------------------------------------- The program

local function pivot()
  if GUN.pivot then return GUN.pivot end
  local block = steered and steered.getInfo()
    or watched and { x = watched.getX(), y = watched.getY(), z = watched.getZ() }
    or fail("No mount peripheral tells where the cannon is. Make the program again with --mount.")
  return { block.x + 0.5, block.y + 0.5 + GUN.pivot_height, block.z + 0.5 }
end

-- A whole number means the centre of that block; a number with a decimal point is exact.
local function coordinate(word)
  local number = word and word:match("^[-+]?[%d.]+$") and tonumber(word)
  if not number or math.abs(number) > 3e7 then
    fail("Give the target as X Y Z, then perhaps the charges, and low or high.")
  end
  return word:find(".", 1, true) and number or number + 0.5
end

local function engage(words)
  local from = pivot()
  local x, y, z = coordinate(words[1]), coordinate(words[2]), coordinate(words[3])
  x, y, z = x - from[1], y - from[2], z - from[3]
  local charges, arc
  for index = 4, #words do
    local word = words[index]
    if word == "low" or word == "high" then
      arc = word
    else
      charges = tonumber(word) or fail("Expected the charges, low or high, not " .. word .. ".")
    end
  end
  local yaw = (math.deg(math.atan2(-x, z)) - GUN.yaw_offset + 360) % 360
  if GUN.yaw_limits and (yaw - GUN.yaw_limits[1]) % 360 > GUN.yaw_limits[2] - GUN.yaw_limits[1] then
    fail(string.format("No shot: needs yaw %.2f, beyond the limit.", yaw))
  end
  local shot = choose(math.sqrt(x * x + z * z), y, yaw, charges, arc)
  local load = shot.load
  print(string.format("Pitch %.2f, yaw %.2f, flight %.1f s", shot.pitch, yaw, shot.ticks / 20))
  if load.charges then print("Charges: " .. load.charges) end
  if load.warning then print("Warning: " .. load.warning) end
  if shot.miss > GUN.hit_blocks and shot.passing > GUN.graze_blocks then
    local cure = load.curing_length and "; a length of " .. load.curing_length .. " scatters least" or ""
    print(string.format("Warning: it will probably miss, by about %.0f blocks%s.", shot.miss, cure))
  end
  local fuze = GUN.longest_fuze and fuze_ticks(shot.ticks)
  if fuze then print(string.format("Timed fuze: %d s %d t", math.floor(fuze / 20), fuze % 20)) end

  turn_to(shot.pitch, yaw)
  local now_pitch, now_yaw = present_angles()
  print(string.format("Now at pitch %.2f, yaw %.2f", now_pitch, now_yaw % 360))
  local error = angle_error(shot.pitch, yaw)
  if error > GUN.tolerance then print(string.format("Warning: %.2f degrees off the aim.", error)) end
  write("Fire? (y/n) ")
  local answer = (read() or ""):lower()
  if answer == "y" or answer == "yes" then
    fire()
    print("Fired.")
  else
    print("Holding fire.")
  end
end

local function split(line)
  local words = {}
  for word in line:lower():gmatch("[^%s,]+") do words[#words + 1] = word end
  return words
end

print(GUN.name)
local words = split(table.concat({ ... }, " "))
if #words == 0 then
  write("Target X Y Z: ")
  words = split(read() or "")
end
if words[1] == "reset" or words[1] == "forget" then
  remember("pitch", nil)
  remember("yaw", nil)
  if words[1] == "forget" then
    remember("pitch_gearshift", nil)
    remember("yaw_gearshift", nil)
  end
  print("The cannon is taken to be freshly assembled.")
else
  engage(words)
end
