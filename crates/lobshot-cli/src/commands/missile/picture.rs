//! Flights seen from the side, each along its own line from launch point to target.

use lobshot_missile::range::{Block, Trial};
use lobshot_missile::{DVec3, Flight};

use crate::plot::{Plot, Style};

/// Blocks to either side of the line within which trees and walls are drawn.
const DRAWN_WIDTH: f64 = 4.0;

/// Puts a flight's target at 0, and its launch point to the left.
struct Side {
    origin: DVec3,
    forward: DVec3,
}

impl Side {
    fn of(flight: &Flight) -> Option<Self> {
        let origin = *flight.target_path.last().or(flight.path.last())?;
        let forward = (origin - *flight.path.first()?)
            .with_y(0.0)
            .normalize_or(DVec3::X);
        Some(Self { origin, forward })
    }

    fn see(&self, point: DVec3) -> [f64; 2] {
        [(point - self.origin).dot(self.forward), point.y]
    }

    fn outline(&self, block: &Block) -> Option<[[f64; 2]; 4]> {
        let centre = block.min.midpoint(block.max);
        let aside = (centre - self.origin).dot(self.forward.cross(DVec3::Y));
        let (middle, half) = (self.see(centre)[0], (block.max.x - block.min.x) / 2.0);
        let corners = rectangle([middle - half, middle + half], [block.min.y, block.max.y]);
        (aside.abs() < DRAWN_WIDTH).then_some(corners)
    }
}

fn rectangle([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> [[f64; 2]; 4] {
    [[left, bottom], [right, bottom], [right, top], [left, top]]
}

/// `first` is the world of the first flight. Each flight has cover of its own; that one's is drawn.
pub fn of_range(title: &str, flights: &[Flight], first: &Trial) -> Plot {
    /// A distance in blocks that lies beyond the edge of any picture.
    const FAR: f64 = 5000.0;
    let mut plot = empty(title, flights);
    let ground = first.ground();
    plot.add(
        Style::Solid,
        "",
        rectangle([-FAR, FAR], [ground - FAR, ground]),
    );
    if let Some(side) = flights.first().and_then(Side::of) {
        let outlines = first
            .blocks()
            .iter()
            .filter_map(|block| side.outline(block));
        for (index, outline) in outlines.enumerate() {
            plot.add(
                Style::Solid,
                if index == 0 {
                    "the first flight's cover"
                } else {
                    ""
                },
                outline,
            );
        }
    }
    draw(plot, flights)
}

pub fn of_recording(title: &str, flight: &Flight) -> Plot {
    let flights = std::slice::from_ref(flight);
    draw(empty(title, flights), flights)
}

fn empty(title: &str, flights: &[Flight]) -> Plot {
    let aimless = flights.iter().all(|flight| flight.target_path.is_empty());
    let origin = if aimless {
        "the flight's end"
    } else if flights.iter().any(|flight| flight.target_is_estimate) {
        "where the rocket believed its target to be"
    } else {
        "the target"
    };
    Plot::new(title, &format!("blocks from {origin}"), "y (blocks)")
}

fn draw(mut plot: Plot, flights: &[Flight]) -> Plot {
    let (mut bursts, mut targets) = (Vec::new(), Vec::new());
    for (index, flight) in flights.iter().enumerate().rev() {
        let Some(side) = Side::of(flight) else {
            continue;
        };
        let see = |point: &DVec3| side.see(*point);
        let (style, label) = match index {
            0 if flights.len() == 1 => (Style::Path, "rocket"),
            0 => (Style::Path, "first flight"),
            1 => (Style::Faint, "other flights"),
            _ => (Style::Faint, ""),
        };
        plot.add(style, label, flight.path.iter().map(see));
        if index == 0 && flight.target_path.first() != flight.target_path.last() {
            plot.add(
                Style::Dashed,
                "its target's path",
                flight.target_path.iter().map(see),
            );
        }
        bursts.extend(
            flight
                .path
                .last()
                .filter(|_| flight.ending.is_burst())
                .map(see),
        );
        targets.extend(flight.target_path.last().filter(|_| index == 0).map(see));
    }
    plot.add(Style::Dot, "burst", bursts);
    plot.add(Style::Target, "target", targets);
    plot
}
