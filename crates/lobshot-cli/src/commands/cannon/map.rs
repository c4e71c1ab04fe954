//! `lobshot cannon --map`: the ground that a gun hits and the ground that is dead, from above.

use std::io::Write;
use std::path::Path;

use lobshot_api::cannon::{CannonRequest, GroundMap, MapExtent, Survey};
use lobshot_cannons::{Cover, MapCell};
use rayon::prelude::*;

use crate::guns::{caution, say};
use crate::outcome::{Outcome, Status, write_json};
use crate::plot::{Plot, Style};
use crate::progress;
use crate::table::Output;

/// They differ in lightness as well as in hue, for colour-blind readers.
const COVERS: [(Cover, &str, [u8; 3]); 5] = [
    (Cover::Hit, "hit", [134, 204, 176]),
    (
        Cover::Doubtful,
        "doubtful: scatter or a crest",
        [240, 208, 96],
    ),
    (Cover::Dead, "dead ground", [176, 60, 24]),
    (Cover::Beyond, "out of reach", [224, 224, 224]),
    (Cover::Unknown, "unknown land", [120, 112, 140]),
];
/// The brightness of slopes that face the light, of level ground, and of slopes in shade.
const SHADES: [f64; 3] = [1.08, 1.0, 0.86];

pub fn run(
    request: &CannonRequest,
    extent: MapExtent,
    path: &Path,
    output: Output,
    out: &mut dyn Write,
) -> Outcome {
    let survey = {
        let _spinner = progress::waiting("finding the edge of the land");
        Survey::new(request, extent)?
    };
    let bar = progress::counting(survey.row_count().into(), "rows");
    let rows = (0..survey.row_count())
        .into_par_iter()
        .map(|row| survey.row(row));
    let map = survey.finish(rows.inspect(|_| bar.inc(1)).collect());
    drop(bar);
    plot(&map).save(path)?;
    if output.json {
        write_json(out, &map)?;
    } else {
        let lines = map.assumed.lines().into_iter().chain([map.summary]);
        say(out, output.format, lines)?;
        caution(out, output.format, &map.warnings)?;
    }
    Ok(Status::Done)
}

fn plot(map: &GroundMap) -> Plot {
    let mut plot = Plot::new(&map.summary, "x (north is up)", "z").with_y_down();
    let size = f64::from(map.grid.cell_size);
    let corner = |column: usize, row: usize| {
        [
            map.grid.corner[0] + column as f64 * size,
            map.grid.corner[1] + row as f64 * size,
        ]
    };
    // The light comes from the north-west.
    let shade = |column: usize, row: usize| {
        let before = map.rows[row.saturating_sub(1)][column.saturating_sub(1)];
        let heights = map.rows[row][column].height.zip(before.height);
        match heights.map_or(0.0, |(here, before)| (here - before) / size) {
            0.2.. => 0,
            ..-0.2 => 2,
            _ => 1,
        }
    };
    for (cover, label, colour) in COVERS {
        for wanted in [1, 0, 2] {
            let mut boxes = Vec::new();
            for (row, cells) in map.rows.iter().enumerate() {
                let fits = |(column, cell): &(usize, &MapCell)| {
                    cell.cover == cover && shade(*column, row) == wanted
                };
                for (column, _) in cells.iter().enumerate().filter(fits) {
                    // A cell that adjoins the last box lengthens it.
                    if boxes
                        .pop_if(|end| *end == corner(column, row + 1))
                        .is_none()
                    {
                        boxes.push(corner(column, row));
                    }
                    boxes.push(corner(column + 1, row + 1));
                }
            }
            if !boxes.is_empty() {
                let colour = colour.map(|part| (f64::from(part) * SHADES[wanted]) as u8);
                plot.add(Style::Boxes(colour), label, boxes);
            }
        }
    }
    let [columns, rows] = map.grid.size.map(|cells| cells as usize);
    plot.add(Style::Unseen, "", [corner(0, 0), corner(columns, rows)]);
    plot.add(
        Style::Target,
        "gun",
        map.assumed.pivot.map(|[x, _, z]| [x, z]),
    );
    plot
}
