//! What a mount's block and its state, as F3+I copies them, say about a cannon.

use crate::mount::{Facing, MountKind};

/// A mount as it stands in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MountBlock {
    /// Its kind.
    pub kind: MountKind,
    /// The way that the block faces, if its cannon must lie along that.
    pub facing: Option<Facing>,
    /// Blocks from its centre to the pivot.
    pub to_pivot: [f64; 3],
}

impl MountBlock {
    /// The mount with this `id`, without its namespace. `state` gives a property's value.
    pub fn new<'a>(id: &str, state: impl Fn(&str) -> Option<&'a str>) -> Option<Self> {
        let kind = match id {
            // The property points from the cannon to its mount.
            "cannon_mount" if state("vertical_direction") == Some("up") => MountKind::UpsideDown,
            "cannon_mount" => MountKind::Mount,
            "cannon_carriage" => MountKind::Carriage,
            "fixed_cannon_mount" => MountKind::Fixed,
            _ => return None,
        };
        let facing = Facing::ALL
            .into_iter()
            .find(|way| Some(way.name()) == state("facing"));
        // A fixed mount holds its cannon in the block that it faces, whichever way that points.
        let (facing, to_pivot) = match (kind, facing) {
            (MountKind::Fixed, Some(way)) => (None, way.step()),
            (MountKind::Fixed, None) if state("facing") == Some("down") => (None, [0.0, -1.0, 0.0]),
            _ => (facing, [0.0, kind.pivot_height(), 0.0]),
        };
        Some(Self {
            kind,
            facing,
            to_pivot,
        })
    }

    /// Whether it can hold a cannon that was built facing `way`. The mod asks only that the two
    /// lie along one axis.
    pub fn allows(&self, way: Facing) -> bool {
        self.facing.is_none_or(|own| own as u8 % 2 == way as u8 % 2)
    }
}
