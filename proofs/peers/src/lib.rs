//! What the benchmarks share.

use std::hint::black_box;
use std::time::Instant;

/// A single solve's time is the best of this many, for the peer too.
pub const REPEATS: usize = 3;

/// The seconds that `work` takes.
fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least seconds that `work` takes in [`REPEATS`] tries.
pub fn best_seconds(mut work: impl FnMut()) -> f64 {
    (0..REPEATS)
        .map(|_| seconds(&mut work))
        .fold(f64::INFINITY, f64::min)
}

/// The middle and the largest of some values, which it sorts.
pub fn median_and_worst(values: &mut [f64]) -> [f64; 2] {
    values.sort_by(f64::total_cmp);
    [values.get(values.len() / 2), values.last()].map(|value| *value.unwrap_or(&f64::NAN))
}

/// The time of a long job that is done several times over, each slice of it counted at its best,
/// so that another program's turn on the core spoils only the slice that it fell in.
#[derive(Default)]
pub struct BestOf {
    slices: Vec<f64>,
}

impl BestOf {
    /// Does the job once more: `work` on `length` inputs and outputs at a time.
    pub fn round<I, O>(
        &mut self,
        length: usize,
        inputs: &[I],
        outputs: &mut [O],
        work: impl Fn(&[I], &mut [O]),
    ) {
        self.slices
            .resize(inputs.len().div_ceil(length), f64::INFINITY);
        let slices = inputs.chunks(length).zip(outputs.chunks_mut(length));
        for (best, (inputs, outputs)) in self.slices.iter_mut().zip(slices) {
            *best = best.min(seconds(|| work(black_box(inputs), black_box(outputs))));
        }
    }

    /// The best seconds of each slice.
    pub fn slices(&mut self) -> &mut [f64] {
        &mut self.slices
    }

    pub fn seconds(&self) -> f64 {
        self.slices.iter().sum()
    }
}

/// How a ratio stands to its target.
pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "SHORT" }
}
