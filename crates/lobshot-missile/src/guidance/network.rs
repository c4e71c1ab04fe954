//! A small neural network: three hidden layers of rectified units, without biases.
//!
//! It only adds and multiplies, in a fixed order, so it gives the same bits on every platform.

/// The numbers that it takes. One of them is a constant, which stands in for the biases.
pub const INPUTS: usize = 40;
/// The units of each hidden layer.
pub const WIDTH: usize = 64;
/// The numbers that it gives.
pub const OUTPUTS: usize = 2;
/// A stored weight is a little-endian 16-bit count of these.
pub const WEIGHT_STEP: f32 = 1.0 / 4096.0;
/// The size of all the stored weights.
const BYTES: usize = 2 * WIDTH * (INPUTS + 2 * WIDTH + OUTPUTS);

/// Each layer's weights, with a row for each number that it takes.
#[repr(align(64))]
pub struct Network {
    first: [[f32; WIDTH]; INPUTS],
    middle: [[[f32; WIDTH]; WIDTH]; 2],
    last: [[f32; OUTPUTS]; WIDTH],
}

impl Network {
    /// Reads the weights, layer by layer and row by row.
    pub fn from_bytes(bytes: &[u8; BYTES]) -> Self {
        use std::array::from_fn;
        let mut counts = bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let mut next =
            || f32::from(counts.next().expect("BYTES counts every weight")) * WEIGHT_STEP;
        Self {
            first: from_fn(|_| from_fn(|_| next())),
            middle: from_fn(|_| from_fn(|_| from_fn(|_| next()))),
            last: from_fn(|_| from_fn(|_| next())),
        }
    }

    /// Passes `inputs` through the layers.
    pub fn run(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let rectify = |sum: f32| if sum > 0.0 { sum } else { 0.0 };
        let mut units = weighted_sum(inputs, &self.first).map(rectify);
        for rows in &self.middle {
            units = weighted_sum(&units, rows).map(rectify);
        }
        weighted_sum(&units, &self.last)
    }
}

/// The sum of `rows`, each times its factor.
fn weighted_sum<const M: usize, const N: usize>(
    factors: &[f32; M],
    rows: &[[f32; N]; M],
) -> [f32; N] {
    // Most units are at rest. They are left out without a branch, which nothing could predict.
    let (mut active, mut count) = ([0; M], 0);
    for (index, factor) in factors.iter().enumerate() {
        active[count] = index;
        count += usize::from(*factor != 0.0);
    }
    let mut sums = [0.0; N];
    for &index in &active[..count] {
        for (sum, weight) in sums.iter_mut().zip(&rows[index]) {
            *sum += factors[index] * weight;
        }
    }
    sums
}
