//! How a cannon is mounted: by the player's word, and by its mount's block as F3+I copies it.

use crate::mount::{Facing, MountKind};
use crate::version::ModVersion;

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

/// Why a cannon cannot be mounted as it was described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadMount {
    /// The block is of the first kind, but the second was given.
    OtherKind(MountKind, MountKind),
    /// The block cannot hold a cannon that faces this way.
    Crosswise(Facing),
    /// The mod has this kind only from that version.
    TooNew(MountKind, ModVersion),
}

impl MountBlock {
    /// The mount of which the player gave the `kind` and the cannon's `facing`, or neither, and
    /// whose block may have been `seen`.
    ///
    /// # Errors
    /// If these contradict each other, or `version` has no such mount.
    pub fn described(
        kind: Option<MountKind>,
        facing: Option<Facing>,
        seen: Option<Self>,
        version: ModVersion,
    ) -> Result<Self, BadMount> {
        let given = kind.unwrap_or_default();
        let mount = seen.unwrap_or(Self {
            kind: given,
            facing,
            to_pivot: [0.0, given.pivot_height(), 0.0],
        });
        if kind.is_some_and(|kind| kind != mount.kind) {
            Err(BadMount::OtherKind(mount.kind, given))
        } else if let Some(way) = facing.filter(|&way| !mount.allows(way)) {
            Err(BadMount::Crosswise(way))
        } else if let Some(added) = mount.kind.missing_until(version) {
            Err(BadMount::TooNew(mount.kind, added))
        } else {
            let facing = facing.or(mount.facing);
            Ok(Self { facing, ..mount })
        }
    }

    /// The pivot, if the mount's block holds `point`.
    pub fn pivot(&self, point: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| point[axis].floor() + 0.5 + self.to_pivot[axis])
    }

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
    fn allows(&self, way: Facing) -> bool {
        self.facing.is_none_or(|own| own as u8 % 2 == way as u8 % 2)
    }
}
