//! Hilly ground: a grid of heights, met by a swept sphere.

use alloc::sync::Arc;

use crate::input::{self, InputError};
use crate::obstacles::{Contact, fingerprint};
use crate::shapes::touch_convex;
use crate::vector::{Coordinates, Vector};

/// Triangles overlap by this share of a cell, so that rounding lets no ray slip between two.
const OVERLAP: f64 = 1e-9;

/// Ground given by its heights on a grid, for [`Shape::Terrain`](crate::Shape::Terrain).
///
/// Each cell is two flat triangles, which meet along the diagonal from its first corner. The ground
/// stops a shot that is on or under it and moving into it. Beyond the grid there is none. A clone
/// shares the heights.
///
/// ```
/// use lobshot::{Gun, HeightField, Obstacles, Shape, games};
///
/// // One row is the profile of a 2D game: here a hill 12 high at x = 20.
/// let hill = HeightField::new([0.0, 0.0], [10.0, 10.0], 5, &[0.0, 0.0, 12.0, 0.0, 0.0])?;
/// let spot = hill.surface([36.0, 99.0]).unwrap();
/// let gun = Gun::builder(games::scripted()).speed(25.0).build()?;
/// let aim = gun.aim_around([0.0, 1.0], spot, &mut Obstacles::of(0.2, &[Shape::Terrain(hill)]));
/// assert!(aim.low().is_err() && aim.high().is_ok());
/// # Ok::<(), lobshot::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HeightField {
    heights: Arc<[f64]>,
    /// The points along a row, and the rows.
    counts: [usize; 2],
    spacing: [f64; 2],
    corner: Vector,
    /// The world's directions of the field's own x (along a row), y (up) and z (from row to row).
    axes: [Vector; 3],
    highest: f64,
    fingerprint_of_heights: u64,
}

impl HeightField {
    /// `heights` holds rows of `columns` numbers, each a height above `corner`. A row runs along +x,
    /// and the rows follow each other along +z; `spacing` gives the distances along those two. A
    /// lone row reaches endlessly to both sides.
    pub fn new(
        corner: impl Coordinates,
        spacing: [f64; 2],
        columns: usize,
        heights: &[f64],
    ) -> Result<Self, InputError> {
        if columns < 2 {
            let name = "the number of the terrain's columns";
            return Err(InputError::new(name, columns as f64, "2 or more"));
        }
        if heights.is_empty() || !heights.len().is_multiple_of(columns) {
            let (name, count) = ("the number of the terrain's heights", heights.len() as f64);
            return Err(InputError::new(
                name,
                count,
                "that of one or more whole rows",
            ));
        }
        for height in heights {
            input::number("each height of the terrain", *height)?;
        }
        for distance in spacing {
            input::positive("the terrain's spacing", distance)?;
        }
        Ok(Self {
            counts: [columns, heights.len() / columns],
            spacing,
            corner: input::vector("the terrain's corner", corner.xyz())?,
            axes: Vector::AXES,
            highest: heights.iter().copied().fold(f64::MIN, f64::max),
            fingerprint_of_heights: fingerprint(0, heights),
            heights: heights.into(),
        })
    }

    /// Measures the heights along another axis than +y, such as `[0.0, 0.0, 1.0]` or `[0.0, -1.0]`.
    /// A row then runs along the first of the other two axes, and the rows follow along the second.
    pub fn with_up(mut self, up: impl Coordinates) -> Result<Self, InputError> {
        let up = input::direction("the terrain's up", up.xyz())?;
        let mut level = Vector::AXES.into_iter().filter(|axis| axis.dot(up) == 0.0);
        let slanted = InputError::new("the terrain's up", up.y, "along one of the world's axes");
        self.axes = [
            level.next().ok_or(slanted)?,
            up,
            level.next().ok_or(slanted)?,
        ];
        Ok(self)
    }

    /// The point of the ground that is straight under or over `point`, if the grid reaches there.
    pub fn surface(&self, point: impl Coordinates) -> Option<[f64; 3]> {
        let point = Vector::from(point.xyz());
        let local = self.local(point);
        let [first, _] = self.cells(local, local, 0.0)?;
        let faces = self.faces(first);
        let face = faces.iter().find(|face| face.covers(local))?;
        let height = face.distance(local) / face.normal.y;
        Some((point - self.axes[1] * height).xyz())
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let ([along, across], columns) = (self.spacing, self.counts[0] as f64);
        let layout = [
            self.corner.xyz(),
            self.axes[1].xyz(),
            [along, across, columns],
        ];
        fingerprint(self.fingerprint_of_heights, layout.as_flattened())
    }

    /// Walks along the sweep a cell's width at a time, and tests the cells that it comes near.
    pub(crate) fn sweep(&self, from: Vector, to: Vector, radius: f64) -> Option<Contact> {
        let (from, to) = (self.local(from), self.local(to));
        if from.y.min(to.y) - radius > self.highest {
            return None;
        }
        let travel = to - from;
        let [enters, leaves] = self.over_grid(from, travel, radius)?;
        let widths = (travel.x / self.spacing[0]).abs() + (travel.z / self.spacing[1]).abs();
        let most = self.counts[0] + self.counts[1];
        let pieces = ((widths * (leaves - enters)) as usize).min(most) + 1;
        let share = |piece: usize| enters + (leaves - enters) * piece as f64 / pieces as f64;
        let mut first: Option<Contact> = None;
        for piece in 0..pieces {
            let [start, end] = [piece, piece + 1].map(|piece| from + travel * share(piece));
            let Some([least, most]) = self.cells(start, end, radius) else {
                continue;
            };
            let lowest = start.y.min(end.y) - radius;
            let rows = least[1]..=most[1];
            let near = rows.flat_map(|row| (least[0]..=most[0]).map(move |column| [column, row]));
            let reaches = |cell: &[usize; 2]| self.heights_of(*cell).iter().any(|y| *y >= lowest);
            let faces = near.filter(reaches).flat_map(|cell| self.faces(cell));
            let contacts = faces.filter_map(|face| face.touch(from, travel, radius));
            first = contacts.chain(first).min_by(Contact::by_fraction);
            if first.is_some_and(|contact| contact.fraction <= share(piece + 1)) {
                break;
            }
        }
        let (Contact { fraction, normal }, [x, y, z]) = (first?, self.axes);
        let normal = x * normal[0] + y * normal[1] + z * normal[2];
        Some(Contact::new(fraction, normal.xyz()))
    }

    /// A point in the field's own axes. A lone row is a strip of cells, met along its middle.
    fn local(&self, point: Vector) -> Vector {
        let [x, y, z] = self.axes.map(|axis| axis.dot(point - self.corner));
        let is_profile = self.counts[1] == 1;
        Vector::new(x, y, if is_profile { 0.5 * self.spacing[1] } else { z })
    }

    fn cell_counts(&self) -> [usize; 2] {
        self.counts.map(|count| (count - 1).max(1))
    }

    /// The shares of a sweep between which it is within `radius` of the grid, seen from above.
    fn over_grid(&self, from: Vector, travel: Vector, radius: f64) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for (axis, (start, change)) in [(from.x, travel.x), (from.z, travel.z)]
            .into_iter()
            .enumerate()
        {
            if change != 0.0 {
                let width = self.cell_counts()[axis] as f64 * self.spacing[axis];
                let [near, far] = [-radius, width + radius].map(|side| (side - start) / change);
                (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
            }
        }
        (enters <= leaves).then_some([enters, leaves])
    }

    /// The first and the last of the cells that lie within `radius` of the box round two points.
    fn cells(&self, a: Vector, b: Vector, radius: f64) -> Option<[[usize; 2]; 2]> {
        let range = |axis: usize, a: f64, b: f64| {
            let (spacing, count) = (self.spacing[axis], self.cell_counts()[axis]);
            let [least, most] = [a.min(b) - radius, a.max(b) + radius].map(|at| at / spacing);
            let is_near = most >= -OVERLAP && least <= count as f64 + OVERLAP;
            is_near.then(|| [least, most].map(|at| (at as usize).min(count - 1)))
        };
        let (columns, rows) = (range(0, a.x, b.x)?, range(1, a.z, b.z)?);
        Some([[columns[0], rows[0]], [columns[1], rows[1]]])
    }

    /// A cell's first corner, the next in its row, and the two of the following row.
    fn heights_of(&self, [column, row]: [usize; 2]) -> [f64; 4] {
        let [columns, rows] = self.counts;
        let [first, next] = [row, (row + 1).min(rows - 1)].map(|row| row * columns + column);
        [first, first + 1, next, next + 1].map(|index| self.heights[index])
    }

    fn faces(&self, cell: [usize; 2]) -> [Face; 2] {
        let heights = self.heights_of(cell);
        let corner = |index: usize| {
            let x = (cell[0] + index % 2) as f64 * self.spacing[0];
            Vector::new(
                x,
                heights[index],
                (cell[1] + index / 2) as f64 * self.spacing[1],
            )
        };
        [[0, 3, 1], [0, 2, 3]].map(|corners| Face::new(corners.map(corner)))
    }
}

/// One triangle, in the field's own axes, with its corners in the order that makes the normal rise.
struct Face {
    corners: [Vector; 3],
    normal: Vector,
    /// Twice its area, seen from above.
    plan: f64,
}

impl Face {
    fn new(corners @ [a, b, c]: [Vector; 3]) -> Self {
        let area = (b - a).cross(c - a);
        Self {
            corners,
            normal: area.normalized(),
            plan: area.y,
        }
    }

    fn edges(&self) -> [(Vector, Vector); 3] {
        let [a, b, c] = self.corners;
        [(a, b - a), (b, c - b), (c, a - c)]
    }

    /// How far a point is above its plane.
    fn distance(&self, point: Vector) -> f64 {
        (point - self.corners[0]).dot(self.normal)
    }

    /// Whether a point is straight over or under it.
    fn covers(&self, point: Vector) -> bool {
        let mut edges = self.edges().into_iter();
        edges.all(|(start, edge)| edge.cross(point - start).y >= -OVERLAP * self.plan)
    }

    fn touch(&self, from: Vector, travel: Vector, radius: f64) -> Option<Contact> {
        let (distance, sinking) = (self.distance(from), -travel.dot(self.normal));
        if distance - radius > sinking.max(0.0) {
            return None;
        }
        if sinking > 0.0 {
            let fraction = (distance - radius).max(0.0) / sinking;
            let foot = from + travel * fraction - self.normal * distance.min(radius).max(0.0);
            if self.covers(foot) {
                return Some(Contact::new(fraction, self.normal.xyz()));
            }
        }
        let edges = self.edges().into_iter().filter(|_| radius > 0.0);
        let contacts = edges.filter_map(|(start, edge)| {
            let outward = |point: Vector| {
                let along = (point - start).dot(edge) / edge.dot(edge);
                point - (start + edge * along.clamp(0.0, 1.0))
            };
            let start = Contact::new(0.0, self.normal.xyz());
            touch_convex(outward, start, [from, travel], radius)
        });
        // From under the ground an edge is met on the way out.
        let from_above = contacts.filter(|contact| contact.normal[1] > 0.0);
        from_above.min_by(Contact::by_fraction)
    }
}
