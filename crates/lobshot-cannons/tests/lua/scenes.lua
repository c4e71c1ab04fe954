-- Targets and ships for the tracking tests.

-- A ship at 0.5 blocks a tick that starts 200 to 400 away, on any course that keeps it there.
function sailing_ship()
  local bearing, range, start = 2 * math.pi * random(), 230 + 130 * random(), clock
  local course = bearing + (random() < 0.5 and 1 or -1) * (math.pi / 2 + 0.3 + 0.1 * random())
  return function(time)
    local run = 0.5 * (time - start)
    return { x = 10 + range * math.sin(bearing) + run * math.sin(course), y = 63, z = -20 + range * math.cos(bearing) + run * math.cos(course) }
  end
end

-- The cannon's own ship sails at 0.3 blocks a tick, in a turn, and rolls by 2°.
function own_ship(time)
  local heading = 1 + 0.004 * time
  return { centre = { x = 10 - 75 * math.cos(heading), y = 64, z = -20 + 75 * math.sin(heading) }, heading = heading, roll = 0.035 * math.sin(time / 25) }
end

-- An elytra at 1.5 blocks a tick that circles 60 away, and rises and dips by 8.
function circling_elytra()
  local phase = 2 * math.pi * random()
  return function(time)
    local angle = phase + 1.5 / 55 * time
    return { x = 10 + 55 * math.sin(angle), y = 90 + 8 * math.sin(time / 30), z = -20 + 55 * math.cos(angle) }
  end
end

-- One that passes straight by, 60 away at its nearest.
function passing_elytra()
  local bearing, start = 2 * math.pi * random(), clock
  return function(time)
    local run = 1.5 * (time - start - 80)
    return { x = 10 + 55 * math.sin(bearing) + run * math.cos(bearing), y = 90 - 0.05 * run, z = -20 + 55 * math.cos(bearing) - run * math.sin(bearing) }
  end
end

-- Runs a command for so many ticks, and then stops it.
function run_for(ticks, line)
  at_tick[clock + ticks] = function() press("q") end
  return run(line)
end

-- Engages one target after another, and prints the shells fired, the share that hit, and the Lua
-- instructions in a tick.
function engage(count, ticks, new_target, line, measure, blocks)
  local fired, hits, instructions = 0, 0, 0
  for _ = 1, count do
    target, shells, work.all = new_target(), {}, 0
    expect(run_for(ticks, line), "Stopped.")
    instructions = instructions + work.all / ticks / count
    hits, fired = hits + share_within(measure, blocks) * #shells, fired + #shells
  end
  print(string.format("@ %d %.4f %.0f", fired, hits / math.max(fired, 1), instructions))
end
