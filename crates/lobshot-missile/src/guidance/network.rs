//! A small neural network: two hidden layers of rectified units, without biases.
//!
//! It only adds and multiplies, in a fixed order, so it gives the same bits on every platform.

/// The numbers that it takes. One of them is a constant, which stands in for the biases.
pub const INPUTS: usize = 40;
/// The units of each hidden layer.
pub const WIDTH: usize = 64;
/// The numbers that it gives.
pub const OUTPUTS: usize = 2;
/// The rows of its weights: one for each input, each unit of the first layer, and each output.
pub const ROWS: usize = INPUTS + WIDTH + OUTPUTS;

/// A stored weight is a little-endian 16-bit count of these.
const WEIGHT_STEP: f32 = 1.0 / 4096.0;

/// One number for each unit of a hidden layer.
pub type Row = [f32; WIDTH];

/// The weights.
#[derive(Clone)]
#[repr(align(64))]
pub struct Network(pub [Row; ROWS]);

/// What each layer made of some inputs.
pub struct Layers {
    /// The first hidden layer.
    pub first: Row,
    /// The second hidden layer.
    pub second: Row,
    /// The network's answer.
    pub outputs: [f32; OUTPUTS],
}

impl Network {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8; 2 * ROWS * WIDTH]) -> Self {
        let weight = |at: usize| i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]);
        Self(std::array::from_fn(|row| {
            std::array::from_fn(|unit| f32::from(weight(row * WIDTH + unit)) * WEIGHT_STEP)
        }))
    }

    /// The weights, rounded to 16 bits.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |weight: &f32| ((weight / WEIGHT_STEP).round() as i16).to_le_bytes();
        self.0.as_flattened().iter().flat_map(stored).collect()
    }

    /// Passes `inputs` through the layers.
    #[inline]
    pub fn run(&self, inputs: &[f32; INPUTS]) -> Layers {
        let rectify = |sum: f32| if sum > 0.0 { sum } else { 0.0 };
        let first = weighted_sum(inputs.iter().copied().zip(&self.0)).map(rectify);
        let second = weighted_sum(first.iter().copied().zip(&self.0[INPUTS..])).map(rectify);
        let outputs = std::array::from_fn(|output| {
            let weights = &self.0[INPUTS + WIDTH + output];
            second.iter().zip(weights).map(|(a, b)| a * b).sum()
        });
        Layers {
            first,
            second,
            outputs,
        }
    }
}

/// The sum of rows, each times its factor.
#[inline]
pub fn weighted_sum<'a>(terms: impl Iterator<Item = (f32, &'a Row)>) -> Row {
    let mut sums = [0.0; WIDTH];
    for (factor, row) in terms {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += factor * weight;
        }
    }
    sums
}
