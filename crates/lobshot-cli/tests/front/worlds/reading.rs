//! Every way of saving a world reads alike, and what cannot be read is unknown land.

use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use lobshot_api::fly::{Ending, FlyRequest, fly};
use lobshot_api::games::GameSettings;
use lobshot_api::world::HandedFiles;

use super::save::{self, Column, chunk, tag, zlib};
use super::{GUN, HILLS, STRIP, first_solid, hills, is_solid, write_with};
use crate::gunnery::game::{Dice, distance};
use crate::servers::assert_says;
use crate::{file, json};

fn gzip(nbt: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(vec![1], Compression::fast());
    packed.write_all(nbt).unwrap();
    packed.finish().unwrap()
}

/// In lz4-java's blocks, of which every other one is stored as it is.
fn lz4(nbt: &[u8]) -> Vec<u8> {
    let mut stored = vec![4];
    for (index, block) in nbt.chunks(1024).chain([&[][..]]).enumerate() {
        let (method, data) = match index % 2 == 0 && !block.is_empty() {
            true => (0x20, lz4_flex::block::compress(block)),
            false => (0x10, block.to_vec()),
        };
        let hash = twox_hash::XxHash32::oneshot(0x9747_b28c, block) & 0x0fff_ffff;
        let numbers = [data.len() as u32, block.len() as u32, hash].map(u32::to_le_bytes);
        stored.extend([&b"LZ4Block"[..], &[method], numbers.as_flattened(), &data].concat());
    }
    stored
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes
        .windows(old.len())
        .position(|part| part == old)
        .unwrap();
    [&bytes[..at], new, &bytes[at + old.len()..]].concat()
}

#[test]
fn every_layout_and_compression_gives_the_same_answer() {
    let answer = |world: &str| json(&format!("{GUN} --target -8,130 {world}"));
    let expected = answer(*HILLS);
    assert_eq!(answer("--world hills/region"), expected);

    let folder = "newest/dimensions/minecraft/overworld/region";
    write_with(folder, STRIP, |[x, z]| {
        let nbt = chunk([x, z], &hills, z % 2 == 0, &[]);
        Some(match z.rem_euclid(5) {
            0 => gzip(&nbt),
            1 => [&[3], &nbt[..]].concat(),
            2 => zlib(&replaced(&nbt, b"\0\x0eminecraft:full", b"\0\x04full")),
            3 => lz4(&nbt),
            _ => {
                fs::write(
                    file(folder).join(format!("c.{x}.{z}.mcc")),
                    &zlib(&nbt)[1..],
                )
                .unwrap();
                vec![128 + 2]
            }
        })
    });
    let entities = "newest/dimensions/minecraft/overworld/entities";
    write_with(entities, STRIP, |_| Some(zlib(&tag(10, "", &[0]))));
    let state = || {
        let about = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().metadata().unwrap();
        let files = fs::read_dir(file(folder)).unwrap().map(about);
        Vec::from_iter(files.map(|about| (about.len(), about.modified().unwrap())))
    };
    let before = state();
    for world in ["newest", "newest/dimensions/minecraft/overworld", folder] {
        assert_eq!(answer(&format!("--world {world}")), expected, "{world}");
    }
    assert_eq!(state(), before);

    let shot = format!("{GUN} --target -8,130 --world");
    assert_says(&format!("{shot} {entities}"), 2, "no region files of land");
    assert_says(
        &format!("{shot} {folder}/r.0.0.mca"),
        2,
        "give the save's folder",
    );
    assert_says(&format!("{shot} nowhere"), 2, "nowhere: ");
}

#[test]
fn land_that_is_missing_or_damaged_is_never_taken_for_clear() {
    let with = |more: &[u8]| chunk([-1, 1], &hills, true, more);
    let (nbt, packed) = (with(&[]), zlib(&with(&[])));
    let flipped = |mut stored: Vec<u8>, at: usize| {
        stored[at] ^= 1;
        stored
    };
    let nested = [tag(10, "", &[]).repeat(100_000), vec![0; 100_000]].concat();
    let large = [&(1_i32 << 24).to_be_bytes()[..], &vec![0; 1 << 24]].concat();
    let cases = [
        (None, "is missing"),
        (
            Some(zlib(&replaced(&nbt, b":full", b":fill"))),
            "is not fully generated",
        ),
        (
            Some(zlib(&tag(10, "", &tag(10, "Level", &[0, 0])))),
            "was saved before Minecraft 1.18",
        ),
        (Some(packed[..packed.len() - 2].to_vec()), "is damaged"),
        (Some(flipped(packed.clone(), 200)), "is damaged"),
        (Some(flipped(lz4(&nbt), 18)), "is damaged"),
        (Some(zlib(&nbt[..nbt.len() - 1])), "is damaged"),
        (
            Some(zlib(&with(&tag(3, "xPos", &[0, 0, 0, 7])))),
            "is damaged",
        ),
        (
            Some(zlib(&with(&tag(9, "ends", &[0, 0, 0, 0, 9])))),
            "is damaged",
        ),
        (Some(zlib(&with(&nested))), "is damaged"),
        (Some(vec![127, 0]), "is damaged"),
        (Some(vec![128 + 2]), "is missing"),
        (
            Some(zlib(&with(&tag(7, "large", &large)))),
            "is larger than the limit of 16 MiB",
        ),
    ];
    let shot = format!("{GUN} --target -8,64.0,40 --world gap");
    for (stored, cause) in cases {
        write_with("gap/region", [-1..0, -3..3], |at| match at {
            [-1, 1] => stored.clone(),
            _ => Some(zlib(&chunk(at, &hills, true, &[]))),
        });
        assert_says(&shot, 1, &format!("chunk -1, 1 of r.-1.0.mca {cause}"));
        assert_says(&format!("{GUN} --target -8,64.0,10 --world gap"), 0, "Load");
    }
    let refused = &json(&format!("{shot} --charges 2"))["refused"][0];
    assert_eq!(refused["reason"], "unknown_land");
    assert!(refused["blocked_at"].is_null());
    for (length, cause) in [(0, "is missing"), (100, "is damaged"), (8192, "is damaged")] {
        let region = save::region([([-1, 0], packed.clone())]);
        fs::write(file("gap/region/r.-1.0.mca"), &region[..length]).unwrap();
        assert_says(&shot, 1, &format!("chunk -1, 0 of r.-1.0.mca {cause}"));
    }
}

/// Uneven ground under floating blocks, round an open shaft in the middle.
fn rubble(x: i32, z: i32) -> Column {
    let dice = &mut Dice((x * 1000 + z) as u64);
    let mut runs = vec![(-20, dice.between(-12.0, -4.0) as i32, "stone")];
    if x.abs().max(z.abs()) > 2 && dice.between(0.0, 1.0) < 0.3 {
        let bottom = dice.between(-3.0, 20.0) as i32;
        runs.push((
            bottom,
            bottom + 2,
            dice.pick(&["oak_leaves", "mod:crate", "water"]),
        ));
    }
    runs
}

#[test]
fn a_flight_through_handed_in_bytes_ends_where_small_steps_end_it() {
    let paths = [[-1, -1], [-1, 0], [0, -1], [0, 0]]
        .map(|[x, z]| (format!("region/r.{x}.{z}.mca"), [x, z]));
    let (world, files) =
        HandedFiles::open("rubble", paths.iter().map(|(path, _)| path.clone())).unwrap();
    let mut request = FlyRequest::default();
    request.launcher.game = GameSettings::preset("minecraft-arrow");
    request.launcher.world = Some(world);
    let (dice, mut handed, mut stopped) = (&mut Dice(7), 0, 0);
    for round in 0..400 {
        // Some start on the edges of blocks and chunks, and fly along them or through corners.
        let mut part = |most: f64| match round % 4 {
            0 => dice.pick(&[-1.0, 0.0, 1.0]),
            _ => dice.between(-most, most),
        };
        let (from, velocity) = (
            [part(2.0), part(2.0), part(2.0)],
            [part(0.8), part(2.0), part(0.8)],
        );
        if velocity == [0.0; 3] {
            continue;
        }
        (request.launcher.from, request.velocity) = (Some(from.into()), Some(velocity.into()));
        let flown = loop {
            let (flown, wanted) = (fly(&request).unwrap().flown, files.wanted());
            if wanted.is_empty() {
                break flown;
            }
            assert_eq!(flown.ending, Ending::Unknown);
            let (path, at) = paths.iter().find(|(path, _)| *path == wanted[0]).unwrap();
            let stored = zlib(&chunk(*at, &rubble, at[0] == 0, &[]));
            files.hand_in(path, save::region([(*at, stored)])).unwrap();
            handed += 1;
        };
        let (path, end) = (
            Vec::from_iter(flown.path.iter().map(|at| at.position)),
            flown.end.position,
        );
        let early = first_solid(&rubble, &path, 0.02).filter(|at| distance(*at, end) > 1e-9);
        assert_eq!(early, None, "{from:?} {velocity:?}");
        let near = [-1e-7, 1e-7];
        let mut around = near
            .iter()
            .flat_map(|x| near.iter().flat_map(move |y| near.map(|z| [*x, *y, z])));
        if flown.ending == Ending::Unknown {
            assert!(end[0].abs().max(end[2].abs()) > 16.0 - 1e-9, "{end:?}");
        } else {
            assert!(
                around.any(|off| is_solid(&rubble, [0, 1, 2].map(|axis| end[axis] + off[axis]))),
                "{end:?}"
            );
            stopped += 1;
        }
    }
    assert!(handed == 4 && stopped > 200, "{handed} {stopped}");
}
