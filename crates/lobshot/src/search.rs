//! Bounded searches along one variable, for functions that may fail or be costly.

const MAX_ROOT_STEPS: u32 = 80;
const MAX_MINIMUM_STEPS: u32 = 62;

/// How closely a minimum is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Golden sections, to about 1e-13 of the bracket: for a cheap function, which may have corners.
    Fine,
    /// Parabolas where they help, to [`COARSE_SHARE`] of the bracket: for a costly, smooth function.
    Coarse,
}

/// Near a smooth minimum the value is then right to about the square of this.
const COARSE_SHARE: f64 = 1e-4;

/// A function's `value` at `x`, and whatever else was `found` in working it out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample<F> {
    pub x: f64,
    pub value: f64,
    pub found: F,
}

pub(crate) trait Function<F>: FnMut(f64) -> Option<Sample<F>> {}
impl<F, T: FnMut(f64) -> Option<Sample<F>>> Function<F> for T {}

/// `parts` + 1 evenly spaced numbers from `first` to `last`.
pub(crate) fn spaced(first: f64, last: f64, parts: u32) -> impl Iterator<Item = f64> {
    (0..=parts).map(move |part| first + (last - first) * f64::from(part) / f64::from(parts))
}

/// The best sample between two whose values differ in sign, stopping at a value within `goal`.
/// False position, with the Illinois rule against a stuck end and a halving now and then.
pub(crate) fn root<F: Copy>(
    function: &mut impl Function<F>,
    ends: [Sample<F>; 2],
    goal: f64,
) -> Sample<F> {
    let [mut old, mut new] = ends;
    let mut best = if old.value.abs() < new.value.abs() {
        old
    } else {
        new
    };
    for step in 1..=MAX_ROOT_STEPS {
        let middle = (old.x + new.x) / 2.0;
        if best.value.abs() <= goal || middle == old.x || middle == new.x {
            break;
        }
        let guess = new.x - new.value * (new.x - old.x) / (new.value - old.value);
        let is_useful = step % 6 != 0 && (guess - old.x) * (guess - new.x) < 0.0;
        let sample = is_useful.then(|| function(guess)).flatten();
        let Some(sample) = sample.or_else(|| function(middle)) else {
            break;
        };
        if (sample.value > 0.0) == (new.value > 0.0) {
            old.value /= 2.0;
        } else {
            old = new;
        }
        new = sample;
        if sample.value.abs() < best.value.abs() {
            best = sample;
        }
    }
    best
}

/// The least sample between `ends`, starting from `best`, or the first found below `enough`.
pub(crate) fn minimum<F: Copy>(
    function: &mut impl Function<F>,
    [mut low, mut high]: [f64; 2],
    mut best: Sample<F>,
    mut effort: Effort,
    enough: f64,
) -> Sample<F> {
    const GOLDEN: f64 = 0.381_966_011_250_105;
    let nearest = (high - low) * COARSE_SHARE;
    // The next best places and values, and the widths of the bracket in the last two steps.
    let (mut runners_up, mut widths) = ([(best.x, f64::INFINITY); 2], [f64::INFINITY; 2]);
    for _ in 0..MAX_MINIMUM_STEPS {
        let far = if best.x - low > high - best.x {
            low
        } else {
            high
        };
        let mut x = best.x + (far - best.x) * GOLDEN;
        if best.value < enough {
            break;
        }
        let is_at_an_end = best.x == low || best.x == high;
        if effort == Effort::Coarse && (far - best.x).abs() <= 2.0 * nearest {
            if is_at_an_end || runners_up[1].1 - best.value <= COARSE_SHARE * best.value.abs() {
                break;
            }
            // Values that still differ mean a corner, or a minimum near zero.
            effort = Effort::Fine;
        }
        if effort == Effort::Coarse {
            let bottom = vertex((best.x, best.value), runners_up);
            // A probe right beside the best closes that side of the bracket.
            if (bottom - best.x).abs() < nearest || is_at_an_end {
                x = best.x + nearest.copysign(far - best.x);
            } else if low < bottom && bottom < high && high - low < 0.9 * widths[0] {
                x = bottom;
            }
            widths = [widths[1], high - low];
        }
        let mut worse = (x, f64::INFINITY);
        if let Some(mut sample) = function(x) {
            if sample.value < best.value {
                core::mem::swap(&mut best, &mut sample);
            }
            worse = (sample.x, sample.value);
        }
        if worse.1 <= runners_up[0].1 {
            runners_up = [worse, runners_up[0]];
        } else if worse.1 <= runners_up[1].1 {
            runners_up[1] = worse;
        }
        if worse.0 < best.x {
            low = worse.0;
        } else {
            high = worse.0;
        }
    }
    best
}

/// Where the parabola through three places and values turns; NaN if they make none.
fn vertex((x, value): (f64, f64), [first, second]: [(f64, f64); 2]) -> f64 {
    let (near, far) = (x - first.0, x - second.0);
    let (by_near, by_far) = (near * (value - second.1), far * (value - first.1));
    x - 0.5 * (near * by_near - far * by_far) / (by_near - by_far)
}

/// The least sample over `grid`, refined between its neighbours. The walk along the grid ends early
/// once `patience` points in a row were no better.
pub(crate) fn least<F: Copy>(
    function: &mut impl Function<F>,
    grid: impl Iterator<Item = f64>,
    patience: u32,
    effort: Effort,
) -> Option<Sample<F>> {
    let (mut best, mut ends) = (None::<Sample<F>>, [0.0; 2]);
    let (mut previous, mut since_best) = (None, 0);
    for x in grid {
        match function(x) {
            Some(sample) if best.is_none_or(|best| sample.value < best.value) => {
                (best, ends, since_best) = (Some(sample), [previous.unwrap_or(x), x], 0);
            }
            _ if best.is_none() => {}
            _ => {
                since_best += 1;
                if since_best == 1 {
                    ends[1] = x;
                }
                if since_best >= patience {
                    break;
                }
            }
        }
        previous = Some(x);
    }
    Some(minimum(function, ends, best?, effort, f64::NEG_INFINITY))
}

/// Sorts a handful of items by insertion. The standard sort would add kilobytes to the page for each type.
pub(crate) fn sort_few<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    for mut place in 1..items.len() {
        while place > 0
            && key(&items[place])
                .total_cmp(&key(&items[place - 1]))
                .is_lt()
        {
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}
