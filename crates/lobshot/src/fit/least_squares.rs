//! Non-linear least squares in a few unknowns: the Gauss-Newton method, with forward differences,
//! backtracking and lower bounds. The errors must be smooth near the solution.

use alloc::vec::Vec;

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

const MAX_ROUNDS: usize = 25;
/// The search ends when a round lowers the sum of squares by less than this share.
const LEAST_GAIN: f64 = 1e-4;
/// It also ends after a step that is smaller than this share of every scale.
const LEAST_STEP: f64 = 1e-9;
/// The step of a forward difference, as a share of the unknown's scale.
const NUDGE: f64 = 1e-7;

/// A number to be found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unknown {
    /// The first guess.
    pub value: f64,
    /// A change of it that would alter the errors greatly.
    pub scale: f64,
    /// The least that it may be.
    pub least: f64,
}

impl Unknown {
    /// An unknown with no lower bound.
    pub fn new(value: f64, scale: f64) -> Self {
        Self {
            value,
            scale,
            least: f64::NEG_INFINITY,
        }
    }

    /// Sets the lower bound.
    #[must_use]
    pub fn at_least(self, least: f64) -> Self {
        Self { least, ..self }
    }
}

/// The values that make the sum of the squared errors least.
#[derive(Clone, Debug)]
pub struct Solution {
    /// One for each unknown.
    pub values: Vec<f64>,
    /// The errors that remain.
    pub errors: Vec<f64>,
    /// A triangular matrix whose product with its own transpose is the values' covariance.
    deviations: DMatrix<f64>,
}

impl Solution {
    /// The sum of the squared errors.
    pub fn squares(&self) -> f64 {
        squares(&self.errors)
    }

    /// The standard error of one value, if each error has a standard deviation of 1.
    pub fn standard_error(&self, index: usize) -> f64 {
        self.deviations.row(index).norm()
    }

    /// Independent changes of the values, each of one standard deviation if the errors have a
    /// standard deviation of 1. Their effects on any prediction add in squares.
    pub fn deviations(&self) -> impl Iterator<Item = Vec<f64>> {
        let columns = self.deviations.column_iter();
        columns.map(|column| column.iter().copied().collect())
    }

    /// The logarithm of the volume of values that the errors leave open, up to a constant.
    pub fn log_volume(&self) -> f64 {
        let diagonal = self.deviations.diagonal();
        diagonal.iter().map(|width| libm::log(*width)).sum()
    }
}

/// Finds the values for which the sum of the squares of `errors(values)` is least. That function
/// gives the same number of errors each time, or `None` for values that make no sense. Fails if it
/// does so at the first guess.
///
/// ```
/// use lobshot::fit::{Unknown, least_squares};
///
/// let halving = [(0.0, 8.0), (1.0, 4.0), (3.0, 1.0)];
/// let errors = |values: &[f64]| {
///     Some(halving.map(|(time, seen)| values[0] * values[1].powf(time) - seen).to_vec())
/// };
/// let best = least_squares(&[Unknown::new(5.0, 5.0), Unknown::new(0.9, 1.0)], errors).unwrap();
/// assert!((best.values[1] - 0.5).abs() < 1e-9);
/// ```
pub fn least_squares(
    unknowns: &[Unknown],
    mut errors: impl FnMut(&[f64]) -> Option<Vec<f64>>,
) -> Option<Solution> {
    // Through `dyn`, the matrix code is compiled once for all callers.
    gauss_newton(unknowns, &mut |values| {
        errors(values).filter(|errors| squares(errors).is_finite())
    })
}

type Errors<'a> = dyn FnMut(&[f64]) -> Option<Vec<f64>> + 'a;

fn gauss_newton(unknowns: &[Unknown], errors_at: &mut Errors) -> Option<Solution> {
    let count = unknowns.len();
    let start = unknowns.iter().map(|each| each.value.max(each.least));
    let mut values: Vec<f64> = start.collect();
    let mut errors = errors_at(&values)?;
    let mut normal = DMatrix::zeros(count, count);
    for _ in 0..MAX_ROUNDS {
        let column = |(index, unknown): (usize, &Unknown)| {
            let mut nudged = values.clone();
            nudged[index] += NUDGE * unknown.scale;
            let mut slopes = errors_at(&nudged)?;
            for (slope, before) in slopes.iter_mut().zip(&errors) {
                *slope = (*slope - before) / NUDGE;
            }
            Some(slopes)
        };
        let jacobian: Vec<Vec<f64>> = unknowns
            .iter()
            .enumerate()
            .map(column)
            .collect::<Option<_>>()?;
        normal = DMatrix::from_fn(count, count, |row, column| match row >= column {
            true => dot(&jacobian[row], &jacobian[column]),
            // The factorisation reads only the lower triangle.
            false => 0.0,
        });
        let downhill = DVector::from_fn(count, |index, _| -dot(&jacobian[index], &errors));
        let is_at_bound = |index: usize| values[index] <= unknowns[index].least;
        let change = descent(normal.clone(), downhill.clone(), &is_at_bound)?;
        let before = squares(&errors);
        if change.dot(&downhill) <= LEAST_GAIN * before {
            break;
        }
        for share in [1.0, 0.5, 0.2, 0.03] {
            let moved = |index: usize| {
                let Unknown { scale, least, .. } = unknowns[index];
                (values[index] + share * scale * change[index]).max(least)
            };
            let tried: Vec<f64> = (0..count).map(moved).collect();
            if let Some(lower) = errors_at(&tried).filter(|errors| squares(errors) < before) {
                (values, errors) = (tried, lower);
                break;
            }
        }
        if squares(&errors) >= before * (1.0 - LEAST_GAIN) || change.amax() < LEAST_STEP {
            break;
        }
    }
    let mut deviations = DMatrix::identity(count, count);
    let factor = factorise(normal)?.l();
    factor.tr_solve_lower_triangular_mut(&mut deviations);
    for (mut row, unknown) in deviations.row_iter_mut().zip(unknowns) {
        row *= unknown.scale;
    }
    Some(Solution {
        values,
        errors,
        deviations,
    })
}

/// The Gauss-Newton step, in scales. An unknown that presses against its bound stays there.
fn descent(
    mut normal: DMatrix<f64>,
    mut downhill: DVector<f64>,
    is_at_bound: &dyn Fn(usize) -> bool,
) -> Option<DVector<f64>> {
    for _ in 0..=downhill.len() {
        let change = factorise(normal.clone())?.solve(&downhill);
        let Some(index) =
            (0..change.len()).find(|&index| is_at_bound(index) && change[index] < 0.0)
        else {
            return Some(change);
        };
        normal.row_mut(index).fill(0.0);
        normal.column_mut(index).fill(0.0);
        downhill[index] = 0.0;
    }
    None
}

fn factorise(mut normal: DMatrix<f64>) -> Option<Cholesky<f64, Dyn>> {
    // A slight ridge gives an unknown that the errors leave open no step and a huge standard error.
    let floor = 1e-22 * normal.trace() + f64::MIN_POSITIVE;
    normal.set_diagonal(&normal.map_diagonal(|entry| entry * (1.0 + 1e-13) + floor));
    normal.cholesky()
}

/// Summed in one order, so that every platform gets the same bits.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let mut sum = 0.0;
    for (a, b) in a.iter().zip(b) {
        sum += a * b;
    }
    sum
}

pub(super) fn squares(errors: &[f64]) -> f64 {
    dot(errors, errors)
}
