//! The outline of a mesh that folds over itself.
//!
//! With every triangle turned anticlockwise, an edge between two that lie side by side is walked
//! once each way, and cancels. What is left, the rim and the folds, encloses the same points by
//! the non-zero rule, with some hundred corners in place of many thousand triangles.

use alloc::vec;
use alloc::vec::Vec;

/// Lines side by side, with two triangles in each cell between them.
pub(super) struct Mesh {
    /// None is empty. A short line stays at its last point.
    pub lines: Vec<Vec<[f64; 2]>>,
    /// How many cells lie between each line and the next.
    pub cells: Vec<usize>,
}

/// A line, and a place along it.
type Corner = (usize, usize);

impl Mesh {
    fn point(&self, (line, place): Corner) -> [f64; 2] {
        let points = &self.lines[line];
        points[place.min(points.len() - 1)]
    }

    /// 1 if the corners run anticlockwise, −1 if clockwise, and 0 if they enclose nothing.
    fn turn(&self, corners: [Corner; 3]) -> i8 {
        let [a, b, c] = corners.map(|corner| self.point(corner));
        let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        i8::from(area > 0.0) - i8::from(area < 0.0)
    }
}

/// The loops round everything that the mesh covers.
pub(super) fn outline(mesh: &Mesh) -> Vec<Vec<[f64; 2]>> {
    let places = mesh.cells.iter().max().map_or(0, |cells| cells + 1);
    let index = |(line, place): Corner| line * places + place;
    // How often, on balance, each corner's edges to the next line, place, and both are walked.
    let mut walks = vec![[0_i8; 3]; mesh.lines.len() * places];
    for (line, &cells) in mesh.cells.iter().enumerate() {
        for place in 0..cells {
            let (here, across) = ((line, place), (line + 1, place));
            let (along, opposite) = ((line, place + 1), (line + 1, place + 1));
            let first = mesh.turn([here, across, opposite]);
            let second = mesh.turn([here, opposite, along]);
            walks[index(here)][0] += first;
            walks[index(across)][1] += first;
            walks[index(here)][2] += second - first;
            walks[index(along)][0] -= second;
            walks[index(here)][1] -= second;
        }
    }
    let mut onward = vec![Vec::<usize>::new(); walks.len()];
    for (near, counts) in walks.iter().enumerate() {
        for (&count, far) in counts
            .iter()
            .zip([near + places, near + 1, near + places + 1])
        {
            let (from, to) = if count > 0 { (near, far) } else { (far, near) };
            (0..count.abs()).for_each(|_| onward[from].push(to));
        }
    }
    // As many edges leave each corner as reach it, so a walk can only end where it began.
    let walk = |start: usize| {
        let (mut corner, mut points) = (start, Vec::new());
        while let Some(next) = onward[corner].pop() {
            points.push(mesh.point((next / places, next % places)));
            corner = next;
        }
        points.dedup();
        (points.len() > 2).then_some(points)
    };
    (0..walks.len()).filter_map(walk).collect()
}
