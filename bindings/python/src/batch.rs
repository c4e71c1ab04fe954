//! Aims at the rows of an array, without the GIL. Rows cross as the bytes of `f64`s: other threads
//! cannot change those meanwhile, and the module needs no NumPy to build or load.

use std::time::{Duration, Instant};

use lobshot_api::aim::Aimer;
use lobshot_api::{Coordinates, Result};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::keywords::bad_input;

const NUMBER_BYTES: usize = size_of::<f64>();

/// Pitch, yaw, seconds, origin and velocity, and the place of the reason in [`reasons`], which
/// python/lobshot/_gun.py takes apart.
const ANSWER_NUMBERS: usize = 10;

/// Few enough to stay in the processor's cache.
const ROWS_AT_ONCE: usize = 512;

/// How long Ctrl-C may go unheard.
const BETWEEN_SIGNALS: Duration = Duration::from_millis(200);

/// No reason, and then the name of each.
pub fn reasons() -> Vec<&'static str> {
    let names = lobshot::Reason::ALL.iter().map(|reason| reason.name());
    [""].into_iter().chain(names).collect()
}

/// Each row is a position of `axes` numbers, then, if `moving`, a velocity.
pub fn aim<'py>(
    py: Python<'py>,
    aimer: &Aimer,
    rows: &[u8],
    axes: usize,
    moving: bool,
) -> PyResult<Bound<'py, PyByteArray>> {
    if !(2..=3).contains(&axes) {
        return Err(bad_input(format_args!(
            "a target has 2 or 3 coordinates, not {axes}"
        )));
    }
    let vector_bytes = axes * NUMBER_BYTES;
    let row_bytes = vector_bytes * (1 + usize::from(moving));
    let answer_bytes = ANSWER_NUMBERS * NUMBER_BYTES;
    let aim_chunk = |(index, (rows, answers)): (usize, (&[u8], &mut [u8]))| -> Result<()> {
        let targets = rows.chunks_exact(row_bytes).map(|row| {
            let (position, velocity) = row.split_at(vector_bytes);
            (vector(position), moving.then(|| vector(velocity)))
        });
        let shots = aimer.aim_each(targets, index * ROWS_AT_ONCE)?;
        for (shot, answer) in shots
            .into_iter()
            .zip(answers.chunks_exact_mut(answer_bytes))
        {
            let reason = shot
                .as_ref()
                .map_or_else(|reason| f64::from(*reason as u8 + 1), |_| 0.0);
            let numbers = shot.map_or([[f64::NAN; 3]; 3], |shot| {
                [
                    [shot.pitch, shot.yaw, shot.seconds],
                    shot.origin,
                    shot.velocity,
                ]
            });
            for (bytes, number) in answer
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(numbers.as_flattened().iter().chain([&reason]))
            {
                *bytes = number.to_ne_bytes();
            }
        }
        Ok(())
    };
    PyByteArray::new_with(py, rows.len() / row_bytes * answer_bytes, |answers| {
        let answers = answers.chunks_mut(ROWS_AT_ONCE * answer_bytes);
        let mut chunks = rows
            .chunks(ROWS_AT_ONCE * row_bytes)
            .zip(answers)
            .enumerate();
        while chunks.len() > 0 {
            let start = Instant::now();
            let in_time = std::iter::from_fn(|| {
                (start.elapsed() < BETWEEN_SIGNALS).then(|| chunks.next())?
            });
            py.detach(|| { in_time }.try_for_each(aim_chunk))
                .map_err(bad_input)?;
            py.check_signals()?;
        }
        Ok(())
    })
}

fn vector(bytes: &[u8]) -> Coordinates {
    let number = |axis: usize| f64::from_ne_bytes(bytes.as_chunks().0[axis]);
    match bytes.len() / NUMBER_BYTES {
        2 => [0, 1].map(number).into(),
        _ => [0, 1, 2].map(number).into(),
    }
}
