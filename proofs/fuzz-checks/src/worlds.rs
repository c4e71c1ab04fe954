//! The reader of region files, and the paths that are followed through what it reads.

use lobshot_api::fly::{Ending, FlyRequest, fly};
use lobshot_api::games::GameSettings;
use lobshot_api::world::{GroundRequest, HandedFiles, ProfileRequest};

use crate::assert_finite;

/// Six bytes for a launch, the first entry of a region's table, and the region from its first
/// sector of chunks on. What follows that chunk's own header also serves as its `.mcc` file.
pub fn worlds(input: &[u8]) -> bool {
    let Some((head, sectors)) = input.split_first_chunk::<10>() else {
        return false;
    };
    let region = [&head[6..], &[0; 8188], sectors].concat();
    let external = sectors.get(5..).unwrap_or_default().to_vec();
    let names = ["r.0.0.mca", "c.0.0.mcc"];
    let (world, files) = HandedFiles::open("region", names.map(String::from)).expect("a region");
    for (name, bytes) in names.into_iter().zip([region, external]) {
        files.hand_in(name, bytes).expect("a small file");
    }

    let [x, y, z, ..] = head.map(|byte| f64::from(byte) / 16.0);
    let (from, velocity) = (
        [x, y * 32.0 - 128.0, z],
        [3, 4, 5].map(|at| f64::from(head[at] as i8) / 32.0),
    );
    let mut request = FlyRequest::default();
    request.launcher.game = GameSettings::preset("minecraft-arrow");
    (request.launcher.from, request.velocity) = (Some(from.into()), Some(velocity.into()));
    (request.launcher.world, request.course.time) = (Some(world.clone()), "10".parse().ok());
    let mut place = GroundRequest::default();
    if let Ok(answer) = fly(&request) {
        assert_finite(&answer.flown.end);
        let [x, y, z] = answer.flown.end.position;
        if answer.flown.ending == Ending::Lands {
            // A flight ends in a column that is at least that high, or on the edge of one.
            let is_under =
                [[-1e-6, -1e-6], [-1e-6, 1e-6], [1e-6, -1e-6], [1e-6, 1e-6]].map(|[dx, dz]| {
                    place.at = [x + dx, z + dz].into();
                    world.ground(&place).expect("a place").height >= Some(y - 1e-6)
                });
            assert!(is_under.contains(&true), "{x}, {y}, {z}");
        }
    }
    let mut line = ProfileRequest::default();
    (line.from, line.to) = (from.into(), [8.0, 8.0].into());
    assert_finite(&world.profile(&line).expect("a line"));
    (place.at, place.dimension) = (from.into(), Some("nether".into()));
    let ground = world.ground(&place).expect("a place");
    assert_finite(&ground);
    ground.height.is_some()
}
