//! A network that learns by SOAP: Adam, in the eigenvectors of its gradients' second moments.
//!
//! The policy's inputs say much the same in many ways, and plain Adam takes several times as many
//! flights to tell them apart.

use lobshot::Random;
use lobshot_missile::training::WEIGHT_STEP;

/// One column for each tick, or for each number that a layer takes.
pub type Matrix = nalgebra::DMatrix<f32>;

/// The shares of each new gradient in its running mean, and in its second moments.
const MEAN_SHARE: f32 = 0.1;
const MOMENT_SHARE: f32 = 0.01;
/// Steps between two renewals of the eigenvectors.
const RENEWAL_STEPS: i32 = 20;
/// The share of a weight that is shed for each unit of the learning rate.
const WEIGHT_DECAY: f32 = 0.01;

pub struct Learner {
    layers: Vec<Layer>,
    steps: i32,
}

struct Layer {
    weights: Matrix,
    gradient: Matrix,
    mean: Matrix,
    /// In the eigenvectors of the two sides.
    mean_square: Matrix,
    /// The side of its outputs, and that of its inputs.
    sides: [Side; 2],
}

struct Side {
    moment: Matrix,
    eigenvectors: Matrix,
}

impl Learner {
    /// A network that takes `sizes[0]` numbers, and has a layer of each further size.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let layer = |&[inputs, units]: &[usize; 2]| {
            let is_last = Some(&units) == sizes.last();
            let deviation = if is_last { 0.1 } else { 1.0 } / (inputs as f64).sqrt();
            let zeros = Matrix::zeros(units, inputs);
            Layer {
                weights: zeros.map(|_| (deviation * random.normal()) as f32),
                gradient: zeros.clone(),
                mean: zeros.clone(),
                mean_square: zeros,
                sides: [units, inputs].map(|size| Side {
                    moment: Matrix::zeros(size, size),
                    eigenvectors: Matrix::identity(size, size),
                }),
            }
        };
        Self {
            layers: sizes.array_windows().map(layer).collect(),
            steps: 0,
        }
    }

    /// The weights, as `Network::from_bytes` reads them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.layers.iter().flat_map(|layer| &layer.weights);
        weights
            .flat_map(|weight| ((weight / WEIGHT_STEP).round() as i16).to_le_bytes())
            .collect()
    }

    /// Gathers a gradient. `gain` is given the outputs for `inputs`, and says how much is gained by
    /// raising each.
    pub fn learn(&mut self, inputs: Matrix, gain: impl FnOnce(Matrix) -> Matrix) {
        let (mut taken, mut units) = (Vec::new(), inputs);
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 {
                units.apply(|unit| *unit = unit.max(0.0));
            }
            let sums = &layer.weights * &units;
            taken.push(std::mem::replace(&mut units, sums));
        }
        let mut slopes = gain(units);
        for (depth, (layer, taken)) in self.layers.iter_mut().zip(taken).enumerate().rev() {
            layer.gradient.gemm(1.0, &slopes, &taken.transpose(), 1.0);
            if depth > 0 {
                slopes = layer.weights.transpose() * slopes;
                slopes.zip_apply(&taken, |slope, unit| *slope *= f32::from(unit > 0.0));
            }
        }
    }

    /// Moves the weights up the gradient that has been gathered.
    pub fn step(&mut self, rate: f32) {
        /// Keeps the moments of a unit that is never active from becoming subnormal, which is slow.
        const TINY: f32 = 1e-12;
        self.steps += 1;
        let filled = 1.0 - (1.0 - MOMENT_SHARE).powi(self.steps);
        for layer in &mut self.layers {
            let gradient = layer.gradient.add_scalar(TINY);
            layer.gradient.fill(0.0);
            layer.mean += (&gradient - &layer.mean) * MEAN_SHARE;
            let both = [&gradient, &gradient.transpose()];
            for (side, [one, other]) in layer.sides.iter_mut().zip([both, [both[1], both[0]]]) {
                (side.moment).gemm(MOMENT_SHARE, one, other, 1.0 - MOMENT_SHARE);
                if self.steps < RENEWAL_STEPS || self.steps % RENEWAL_STEPS == 0 {
                    // One power iteration, so that each vector keeps its place.
                    let turned = &side.moment * &side.eigenvectors / side.moment.trace();
                    side.eigenvectors = (turned + &side.eigenvectors * 1e-6).qr().q();
                }
            }
            let [left, right] = layer.sides.each_ref().map(|side| &side.eigenvectors);
            let [gradient, mean] = [&gradient, &layer.mean].map(|of| left.transpose() * of * right);
            layer.mean_square.zip_apply(&gradient, |square, gradient| {
                *square += MOMENT_SHARE * (gradient * gradient - *square);
            });
            let step = mean.zip_map(&layer.mean_square, |mean, square| {
                (mean / ((square / filled).sqrt() + 1e-6)).clamp(-2.0, 2.0)
            });
            let keep = 1.0 - rate * WEIGHT_DECAY;
            (layer.weights).gemm(rate, &(left * step), &right.transpose(), keep);
        }
    }
}
