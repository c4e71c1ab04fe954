//! Cannons for tests.

use lobshot_cannons::{Cannon, MountKind, Weapon, World};

pub fn world(version: &str) -> World {
    World::new(version.parse().unwrap())
}

pub fn big_cannon(world: &World, material: &str, shell: &str, length: u32) -> Cannon {
    let weapon = Weapon::BigCannon {
        propellant: world.propellants["powder_charge"],
    };
    let mut cannon = Cannon::new(world, weapon, world.shells[shell], MountKind::Mount, length);
    cannon.build.material = Some(material.to_owned());
    cannon
}
