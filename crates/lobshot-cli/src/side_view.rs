//! `--plot`: an answer's drawing, seen from the side.

use std::path::Path;

use lobshot_api::Result;
use lobshot_api::drawing::{Drawing, PathKind};
use lobshot_api::shot::Units;

use crate::plot::{Plot, Style};

/// Writes the arcs, the target, the walls and the limit of reach as SVG.
pub fn save(drawing: &Drawing, title: &str, units: &Units, path: &Path) -> Result<()> {
    let axis = |name: &str| format!("{name} ({})", units.length);
    let mut plot = Plot::new(title, &axis("distance"), &axis("height above the pivot"));
    let side = |points: &[[f64; 3]]| -> Vec<_> {
        points
            .iter()
            .map(|point| drawing.side_view(*point))
            .collect()
    };
    plot.add_profile(&drawing.profile, drawing.pivot[1]);
    for wall in &drawing.walls {
        plot.add(Style::Solid, "wall", cut(drawing, wall));
    }
    for path in &drawing.paths {
        let style = if path.kind == PathKind::Shot {
            Style::Path
        } else {
            Style::Dashed
        };
        plot.add(style, &path.label, side(&path.points));
    }
    plot.add(Style::Limit, "limit of reach", side(&drawing.reach));
    plot.add(Style::Dot, "", [[0.0, 0.0]]);
    if drawing.target.len() > 1 {
        plot.add(Style::Faint, "the target's way", side(&drawing.target));
    }
    plot.add(
        Style::Target,
        "target",
        side(&drawing.target).first().copied(),
    );
    plot.save(path)
}

/// The rectangle in which the plane of the view cuts a wall, if it does.
fn cut(drawing: &Drawing, [low, high]: &[[f64; 3]; 2]) -> Vec<[f64; 2]> {
    let (mut near, mut far) = (f64::NEG_INFINITY, f64::INFINITY);
    for axis in (0..3).filter(|&axis| drawing.up[axis] == 0.0) {
        let (start, along) = (drawing.pivot[axis], drawing.forward[axis]);
        if along != 0.0 {
            let [a, b] = [low[axis], high[axis]].map(|side| (side - start) / along);
            (near, far) = (near.max(a.min(b)), far.min(a.max(b)));
        } else if !(low[axis]..=high[axis]).contains(&start) {
            return Vec::new();
        }
    }
    let [bottom, top] = [low, high].map(|corner| drawing.side_view(*corner)[1]);
    let corners = [[near, bottom], [far, bottom], [far, top], [near, top]];
    corners.into_iter().filter(|_| near <= far).collect()
}
