-- A CC:Tweaked computer, simulated tick by tick. It knows the game's rules and nothing of the program.
-- A tick runs the peripheral calls that wait for the main thread, moves the world, and delivers events.

rig = { answers = {}, delay = 1, seconds = 600 }
clock, devices, saved, screen, at_tick = 0, {}, {}, {}, {}
-- Lua instructions: of the whole run, and the most without a pause.
work = { all = 0, longest = 0 }

local unpack, HOOK_STEP = table.unpack or unpack, 100
local tasks, timers, events, unsaved, busy, last_id, row = {}, {}, {}, {}, 0, 0, 1

local function thread(body)
  local routine = coroutine.create(body)
  debug.sethook(routine, function() busy = busy + HOOK_STEP end, "", HOOK_STEP)
  return routine
end

local function pull(filter)
  local event = { coroutine.yield(filter) }
  if event[1] == "terminate" then error("Terminated", 0) end
  return unpack(event)
end

local function wait_for(kind)
  local id = last_id
  while true do
    local _, of, result = pull(kind)
    if of == id then return result end
  end
end

-- Makes a method wait for the game's main thread.
function main_thread(method)
  return function(...)
    last_id = last_id + 1
    tasks[#tasks + 1] = { id = last_id, due = clock + rig.delay, method = method, arguments = { ... } }
    local result = wait_for("task_complete")
    if not result[1] then error(result[2], 0) end
    return result[2]
  end
end

local function side_by_side(bodies, enough)
  local routines, filters, event, done = {}, {}, {}, 0
  for index, body in ipairs(bodies) do routines[index] = thread(body) end
  while enough > 0 do
    for index, routine in ipairs(routines) do
      local is_wanted = not filters[index] or filters[index] == event[1] or event[1] == "terminate"
      if is_wanted and coroutine.status(routine) ~= "dead" then
        local is_well, filter = coroutine.resume(routine, unpack(event))
        if not is_well then error(filter, 0) end
        filters[index], done = filter, done + (coroutine.status(routine) == "dead" and 1 or 0)
        if done >= enough then return end
      end
    end
    event = { coroutine.yield() }
  end
end

-- The game's pcall lets its function yield, which that of Lua 5.1 does not.
local function yielding_pcall(body, ...)
  local routine, event = thread(function(...) return body(...) end), { ... }
  while true do
    local results = { coroutine.resume(routine, unpack(event)) }
    if coroutine.status(routine) == "dead" then return unpack(results) end
    event = { coroutine.yield(results[2]) }
  end
end

local function copy(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, item in pairs(value) do twin[key] = copy(item) end
  return twin
end

local function say(text) printed = printed .. text end

computer = {
  math = math, string = string, table = table, ipairs = ipairs, pairs = pairs, next = next, type = type,
  unpack = unpack, tonumber = tonumber, tostring = tostring, error = error, pcall = yielding_pcall,
  ship = false, sublevel = false,
  write = say,
  print = function(text) say(text .. "\n") end,
  read = function()
    local answer = table.remove(rig.answers, 1) or "y"
    say(answer .. "\n")
    return answer
  end,
  os = { clock = function() return clock * 0.05 end, pullEventRaw = coroutine.yield },
  sleep = function(seconds)
    last_id = last_id + 1
    timers[#timers + 1] = { id = last_id, due = clock + math.max(1, math.floor(seconds * 20 + 0.5)) }
    wait_for("timer")
  end,
  parallel = {
    waitForAll = function(...) side_by_side({ ... }, select("#", ...)) end,
    waitForAny = function(...) side_by_side({ ... }, 1) end,
  },
  redstone = {
    setOutput = function(side, on)
      assert(side == "back")
      tasks[#tasks + 1] = { due = clock + 1, method = set_signal, arguments = { on } }
    end,
  },
  term = {
    getSize = function() return 51, 19 end,
    setCursorPos = function(_, y) row = assert(y <= 19 and y, "below the screen") end,
    clearLine = function() screen[row] = "" end,
    clear = function() end,
    write = function(text) screen[row] = assert(#text <= 51 and text, "wider than the screen") end,
  },
  settings = {
    get = function(key) return copy(unsaved[key]) end,
    set = function(key, value) unsaved[key] = copy(assert(value)) end,
    save = function() saved = copy(unsaved) end,
  },
  peripheral = {
    getNames = function()
      local names = {}
      for name in pairs(devices) do names[#names + 1] = name end
      return names
    end,
    getMethods = function(name)
      local names = {}
      for method in pairs(devices[name].methods) do names[#names + 1] = method end
      return names
    end,
    getType = function(name) return devices[name].kind end,
    wrap = function(name) return devices[name].methods end,
  },
}
setmetatable(computer, {
  __index = function(_, name) error("no global " .. name, 2) end,
  __newindex = function(_, name) error("the program sets the global " .. name, 2) end,
})

function press(key) events[#events + 1] = key == "Ctrl+T" and { "terminate" } or { "char", key } end

local function take_due(list)
  local due = {}
  for index = #list, 1, -1 do
    if list[index].due <= clock + 1 then table.insert(due, 1, table.remove(list, index)) end
  end
  return due
end

function pass_tick()
  for _, task in ipairs(take_due(tasks)) do
    events[#events + 1] = { "task_complete", task.id, { pcall(task.method, unpack(task.arguments)) } }
  end
  for _, timer in ipairs(take_due(timers)) do events[#events + 1] = { "timer", timer.id } end
  move_world()
  clock = clock + 1
  if at_tick[clock] then at_tick[clock]() end
end

function load_on_computer(file)
  local chunk = assert(loadfile(file, "t", computer))
  return setfenv and setfenv(chunk, computer) or chunk
end

-- Boots the computer and runs `body` to its end, or until the power is cut. Gives what it printed.
function run_function(body, ...)
  unsaved, printed, events, rig.is_cut = copy(saved), "", { { ... } }, false
  local routine, deadline, filter = thread(body), clock + 20 * rig.seconds, nil
  while coroutine.status(routine) ~= "dead" and not rig.is_cut do
    local event = table.remove(events, 1)
    if not event then
      work.all, work.longest, busy = work.all + busy, math.max(work.longest, busy), 0
      assert(clock < deadline, "the program hangs: " .. printed)
      pass_tick()
    elseif not filter or event[1] == filter or event[1] == "terminate" then
      local is_well, result = coroutine.resume(routine, unpack(event))
      filter = result
      if not is_well then say("error: " .. result .. "\n") end
    end
  end
  work.all, work.longest, busy = work.all + busy, math.max(work.longest, busy), 0
  -- Even at a million instructions a second, far less than the seven seconds allowed.
  assert(work.longest < 2e6, "too long without yielding")
  pass_tick()
  assert(not printed:find("error: [%w.]+:%d+:"), printed)
  assert(not mount.signal, "the firing signal was left on")
  return printed
end

-- The same for a command line, whose first word is the program's file.
function run(line)
  local words = {}
  for word in line:gmatch("%S+") do words[#words + 1] = word end
  return run_function(load_on_computer(table.remove(words, 1)), unpack(words))
end

function expect(text, part)
  assert(text:find(part, 1, true), string.format("expected %q in:\n%s", part, text))
  return text
end
