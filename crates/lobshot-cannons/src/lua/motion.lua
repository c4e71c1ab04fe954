
---------------------------------------------------------------- A target's motion
-- Kalman filters of position, velocity and acceleration run side by side, from a steady target to
-- one that dodges. The three axes share one covariance. The filter that has lately foreseen the
-- sightings best is believed, but a livelier one only if it is clearly better.

-- The variance that a tick adds to the velocity, and to the acceleration. The first filter is for a
-- ship afloat: its height is the plain mean, since an error there moves a flat shot most.
local TEMPERS = { { 1e-9, 0, is_level = true }, { 1e-6, 0 }, { 0, 1e-9 }, { 0, 1e-6 }, { 0, 1e-4 } }
-- The share of a filter's log-likelihood that outlasts a sighting, and the lead that is clear.
local FADE, CLEAR_LEAD = 0.95, 6

-- The filter's body after `dt` ticks. What turns about the upright goes on turning, and so does its acceleration.
local function foresee(filter, dt)
  local v, a = filter.velocity, filter.acceleration
  local turn = clamp((v.z * a.x - v.x * a.z) / (v.x * v.x + v.z * v.z + 0.01) * dt, -1.5, 1.5)
  -- The acceleration's mean over the time, by its weight in the position, the velocity and itself.
  local function turned(angle) return vec(a.x * math.cos(angle) + a.z * math.sin(angle), a.y, a.z * math.cos(angle) - a.x * math.sin(angle)) end
  if a == ZERO then return plus(filter.position, v, dt), v, a end
  return plus(plus(filter.position, v, dt), turned(turn / 3), dt * dt / 2), plus(v, turned(turn / 2), dt), turned(turn)
end

local function update(filter, dt, seen, noise)
  local pp, pv, pa, vv, va, aa = filter.pp, filter.pv, filter.pa, filter.vv, filter.va, filter.aa
  local half, qv, qa = dt * dt / 2, filter.temper[1] * dt, filter.temper[2] * dt
  pp = pp + 2 * dt * pv + dt * dt * (vv + pa) + 2 * dt * half * va + half * half * aa + qv * dt * dt / 3 + qa * half * half / 5
  pv = pv + dt * (vv + pa) + 3 * half * va + dt * half * aa + qv * dt / 2 + qa * dt * half / 4
  pa = pa + dt * va + half * aa + qa * half / 3
  vv = vv + 2 * dt * va + dt * dt * aa + qv + qa * dt * dt / 3
  va, aa = va + dt * aa + qa * dt / 2, aa + qa

  local position, velocity, acceleration = foresee(filter, dt)
  local surprise, variance = plus(seen, position, -1), pp + noise * noise
  filter.position, filter.velocity = plus(position, surprise, pp / variance), plus(velocity, surprise, pv / variance)
  filter.count = filter.count + 1
  if filter.temper.is_level then filter.position.y, filter.velocity.y = position.y + surprise.y / filter.count, 0 end
  filter.acceleration = aa > 0 and plus(acceleration, surprise, pa / variance) or ZERO
  filter.pp, filter.pv, filter.pa = pp - pp * pp / variance, pv - pp * pv / variance, pa - pp * pa / variance
  filter.vv, filter.va, filter.aa = vv - pv * pv / variance, va - pv * pa / variance, aa - pa * pa / variance
  filter.surprise = dot(surprise, surprise) / variance
  filter.score = FADE * filter.score - min(filter.surprise, 100) / 2 - 1.5 * math.log(variance)
end

-- Follows one contact. `see` takes a sighting with its tick, and `at` foresees the body at any tick.
local function follower()
  local self, filters, best = { sightings = 0 }, {}, nil

  function self.see(time, position, noise)
    if self.sightings > 0 then
      local is_foreseen = false
      for index, filter in ipairs(filters) do
        update(filter, time - self.time, position, noise)
        is_foreseen = is_foreseen or filter.surprise < 1000
        if index == 1 or filter.score > best.score + CLEAR_LEAD then best = filter end
      end
      -- A teleport, or a crash into a wall, makes all that went before worthless.
      if not is_foreseen then self.sightings = 0 end
    end
    for index, temper in ipairs(self.sightings == 0 and TEMPERS or {}) do
      filters[index] = {
        position = position, velocity = ZERO, acceleration = ZERO, temper = temper, score = 0, count = 1,
        pp = noise * noise, pv = 0, pa = 0, vv = 9, va = 0, aa = temper[2] > 0 and 0.01 or 0,
      }
      best = filters[1]
    end
    self.time, self.sightings = time, self.sightings + 1
  end

  -- A body at the tick `time` whose steady acceleration takes it to the foreseen place `lead` ticks later.
  function self.at(time, lead)
    local position, velocity = foresee(best, time - self.time)
    local drift = plus(plus(foresee(best, time - self.time + lead), position, -1), velocity, -lead)
    return { position = position, velocity = velocity, acceleration = plus(ZERO, drift, 2 / lead ^ 2) }
  end

  -- The standard deviation of the position at that tick, on each axis, if the body goes on as it does.
  function self.doubt(time)
    local dt, f = time - self.time, best
    return sqrt(max(f.pp + dt * (2 * f.pv + dt * (f.vv + f.pa + dt * (f.va + dt * f.aa / 4))), 0))
  end

  return self
end
