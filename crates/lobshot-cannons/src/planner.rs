//! Finds the quickest gearshift instructions for a turn.
//!
//! Every instruction turns the mount by a whole number of small units, so the quickest way to
//! each angle is a shortest path on a line of units. One table serves every later question.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, SimdBase, SimdFrom, dispatch, i16x16};

use crate::gearshift::{
    Drive, GEAR_RATIO, Instruction, MAX_ANGLE, MAX_INSTRUCTIONS, MAX_RPM, Rounding,
};
use crate::sort;

/// Above any real plan (five instructions of 1,202 ticks), and safe to add one more to.
const UNREACHED: i16 = 16_000;
/// Keeps rounding from moving an angle that lies exactly on a limit across it, in degrees.
const SLACK_DEG: f64 = 1e-9;

/// Instructions for one shaft.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// At most five, in the order to run them.
    pub instructions: Vec<Instruction>,
    /// How long they run in all.
    pub ticks: u32,
    /// The degrees by which they change the mount's angle.
    pub turn_deg: f64,
}

#[derive(Clone, Copy, Debug)]
struct Move {
    units: isize,
    ticks: i16,
    instruction: Instruction,
}

/// Plans the turns of one shaft from one starting angle.
#[derive(Clone, Debug)]
pub struct Planner {
    drive: Drive,
    unit_deg: f64,
    moves: Vec<Move>,
    /// The place of the starting angle in each row of `quickest`.
    start: isize,
    /// Where the mount may stop between instructions, as places in a row.
    open: RangeInclusive<isize>,
    /// `quickest[n][place]`: the fewest ticks to there with at most `n` instructions.
    quickest: Vec<Vec<i16>>,
}

impl Planner {
    /// Prepares for a gearshift that can be fed any of `speeds`, in rpm; speeds of zero or above
    /// 256 are left out. The mount stops dead outside `room_deg`, measured from where it starts,
    /// so no plan passes there.
    pub fn new(drive: Drive, speeds: &[i32], room_deg: RangeInclusive<f64>) -> Self {
        // An exact gearshift counts shaft degrees; the others count ticks at 1 rpm.
        let unit_deg = if drive.rounding == Rounding::Exact {
            1.0
        } else {
            0.3
        } / GEAR_RATIO;
        let moves = moves(drive, speeds, unit_deg);
        let longest = moves.iter().map(|step| step.units).max().unwrap_or(0);
        let start = longest * MAX_INSTRUCTIONS as isize;
        let place = |units: f64| start + (units as isize).clamp(-start, start);
        let open = place(((room_deg.start() - SLACK_DEG) / unit_deg).ceil())
            ..=place(((room_deg.end() + SLACK_DEG) / unit_deg).floor());

        let mut row = vec![UNREACHED; 2 * start as usize + 1];
        row[start as usize] = 0;
        let mut quickest = vec![row];
        for used in 0..MAX_INSTRUCTIONS {
            let reach = longest * used as isize;
            let reached = start - reach..=start + reach;
            quickest.push(with_one_more(&quickest[used], &reached, &open, &moves));
        }
        Self {
            drive,
            unit_deg,
            moves,
            start,
            open,
            quickest,
        }
    }

    /// The quickest plan that ends within `tolerance_deg` of any of `turns_deg`; if there is none,
    /// the plan that ends nearest. Several turns are for yaw, which can go either way round.
    pub fn plan(&self, turns_deg: &[f64], tolerance_deg: f64) -> Plan {
        let row = &self.quickest[MAX_INSTRUCTIONS];
        let allowed =
            |place: &usize| row[*place] < UNREACHED && self.open.contains(&(*place as isize));
        let mut best: Option<((f64, i16, f64), usize)> = None;
        for &turn_deg in turns_deg {
            let place = |deg: f64| {
                let place = deg / self.unit_deg + self.start as f64;
                place.clamp(0.0, (row.len() - 1) as f64)
            };
            let first = place(turn_deg - tolerance_deg).floor() as usize;
            let last = place(turn_deg + tolerance_deg).ceil() as usize;
            let below = (0..first).rev().find(allowed);
            let above = (last + 1..row.len()).find(allowed);
            for end in (first..=last).filter(allowed).chain(below).chain(above) {
                let error = ((end as isize - self.start) as f64 * self.unit_deg - turn_deg).abs();
                let excess = (error - tolerance_deg - SLACK_DEG).max(0.0);
                // Rounded, so that the same error on both ways round leaves the choice to time.
                let rank = ((excess / SLACK_DEG).ceil(), row[end], error);
                if best.is_none_or(|(best, _)| rank < best) {
                    best = Some((rank, end));
                }
            }
        }
        best.map_or_else(Plan::default, |(_, end)| self.plan_to(end))
    }

    fn plan_to(&self, end: usize) -> Plan {
        let mut steps = Vec::new();
        let mut place = end;
        for used in (1..=MAX_INSTRUCTIONS).rev() {
            let (ticks, before) = (self.quickest[used][place], &self.quickest[used - 1]);
            if before[place] == ticks {
                continue;
            }
            let came_by = self.moves.iter().find_map(|step| {
                let from = place.checked_add_signed(-step.units)?;
                (before.get(from)? + step.ticks == ticks).then_some((from, *step))
            });
            if let Some((from, step)) = came_by {
                steps.push(step);
                place = from;
            }
        }
        steps.reverse();
        let instructions: Vec<_> = self
            .tidied(steps)
            .iter()
            .map(|step| step.instruction)
            .collect();
        Plan {
            ticks: instructions
                .iter()
                .map(|&line| self.drive.ticks(line))
                .sum(),
            turn_deg: (instructions.iter()).fold(0.0, |sum, &line| sum + self.drive.turn_deg(line)),
            instructions,
        }
    }

    /// Coarse turns first and each speed's together, unless that order would run into a limit.
    fn tidied(&self, steps: Vec<Move>) -> Vec<Move> {
        let mut tidy = steps.clone();
        sort::by_key(&mut tidy, |step| {
            Reverse((step.instruction.rpm.abs(), step.units.abs()))
        });
        let mut place = self.start;
        let fits = tidy.iter().all(|step| {
            place += step.units;
            self.open.contains(&place)
        });
        if fits { tidy } else { steps }
    }
}

/// The quickest instruction for each turn that one instruction can make, longest turns last.
fn moves(drive: Drive, speeds: &[i32], unit_deg: f64) -> Vec<Move> {
    // Looking back from the end finds the short last move first, so plans read 360, 360, 85.
    let place_of = |units: isize| 2 * units.unsigned_abs() + usize::from(units > 0);
    let mut by_place = Vec::<Option<Move>>::new();
    for modifier in [1, -1, 2, -2_i32] {
        let turns =
            |rpm: &&i32| (1..=MAX_RPM / modifier.unsigned_abs()).contains(&rpm.unsigned_abs());
        for &rpm in speeds.iter().filter(turns) {
            let lines: Vec<_> = (1..=MAX_ANGLE)
                .map(|angle| Instruction {
                    angle,
                    modifier,
                    rpm,
                })
                .collect();
            for alike in lines.chunk_by(|&a, &b| drive.turn_deg(a) == drive.turn_deg(b)) {
                // The middle of the angles that do the same is farthest from any rounding edge.
                let instruction = alike[alike.len() / 2];
                let units = (drive.turn_deg(instruction) / unit_deg).round() as isize;
                let ticks = drive.ticks(instruction) as i16;
                let place = place_of(units);
                by_place.resize(by_place.len().max(place + 1), None);
                if units != 0 && by_place[place].is_none_or(|known| ticks < known.ticks) {
                    by_place[place] = Some(Move {
                        units,
                        ticks,
                        instruction,
                    });
                }
            }
        }
    }
    by_place.into_iter().flatten().collect()
}

/// The row that follows `row` when one more instruction is allowed.
fn with_one_more(
    row: &[i16],
    reached: &RangeInclusive<isize>,
    open: &RangeInclusive<isize>,
    moves: &[Move],
) -> Vec<i16> {
    let (mut next, level) = (row.to_vec(), Level::new());
    for step in moves {
        let first = (reached.start() + step.units).max(*open.start());
        let last = (reached.end() + step.units).min(*open.end());
        if first <= last {
            let to = &mut next[first as usize..=last as usize];
            let from = &row[(first - step.units) as usize..][..to.len()];
            dispatch!(level, simd => relax(simd, to, from, step.ticks));
        }
    }
    next
}

/// Lowers each of `to` to the one of `from` and `ticks` more. Nearly all of a planner's time goes
/// here, and the compiler makes no SIMD of a plain loop where it builds for size.
#[inline(always)]
fn relax<S: Simd>(simd: S, to: &mut [i16], from: &[i16], ticks: i16) {
    let ((to_blocks, to_rest), (from_blocks, from_rest)) =
        (to.as_chunks_mut::<16>(), from.as_chunks::<16>());
    let more = i16x16::splat(simd, ticks);
    let mut index = 0;
    while index < to_blocks.len() {
        let longer = i16x16::simd_from(simd, from_blocks[index]) + more;
        to_blocks[index] = i16x16::simd_from(simd, to_blocks[index]).min(longer).into();
        index += 1;
    }
    for (to, from) in to_rest.iter_mut().zip(from_rest) {
        *to = (*to).min(from.wrapping_add(ticks));
    }
}
