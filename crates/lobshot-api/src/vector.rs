//! The little geometry that wording and drawing need.

pub fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `point` moved by `times` the vector `along`.
pub fn moved(point: [f64; 3], along: [f64; 3], times: f64) -> [f64; 3] {
    std::array::from_fn(|axis| point[axis] + along[axis] * times)
}

pub fn difference(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    moved(a, b, -1.0)
}

pub fn length(vector: [f64; 3]) -> f64 {
    dot(vector, vector).sqrt()
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    length(difference(a, b))
}
