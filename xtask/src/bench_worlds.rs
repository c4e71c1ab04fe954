//! `cargo xtask bench worlds`: shots, lists and maps through region files, with the release binary.

#[path = "../../crates/lobshot-cli/tests/front/worlds/save.rs"]
mod save;

use std::f64::consts::TAU;
use std::fmt::Write;
use std::fs;

use xshell::Shell;

use crate::bench_targets::measure;
use crate::shell::{Outcome, release_binary};

const GUN: &str = "cannon --mount 256,112,256 --length 20 --material nethersteel";
const TARGETS: u32 = 10_000;

/// What is asked, and the flags that ask it. The world `one` has one region, and `many` has 961.
const SCENES: [(&str, &str); 7] = [
    ("one shot of 300 blocks, 1 region", "one --target 470,470"),
    ("the same, 961 regions", "many --target 470,470"),
    ("one shot of 1,200 blocks", "many --target 1100,1100"),
    ("10,000 targets over 1 region", "one --targets near.csv"),
    ("10,000 targets over 10 regions", "many --targets far.csv"),
    ("a map of 1 region", "one --map map.svg"),
    ("a map of the gun's whole reach", "many --map map.svg"),
];

/// Wooded hills that repeat with each region, over rock that is as mixed as the game's.
fn land(x: i32, z: i32) -> save::Column {
    let wave = |blocks: i32, turns: f64| (f64::from(blocks) * turns * TAU / 512.0).cos();
    let hills = 22.0 * wave(x, 2.0) * wave(z, 2.0) + 8.0 * wave(x + z, 7.0) * wave(x - z, 5.0);
    let height = 80 + hills as i32;
    let mut bits = ((x * 512 + z) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut below = |most: i32| {
        bits = (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (bits >> 33) as i32 % most
    };
    let mut runs = vec![(-64, height, "stone"), (height, 63.max(height), "water")];
    for block in ["coal_ore", "iron_ore", "gravel", "andesite", "tuff", "air"] {
        let bottom = below(110) - 64;
        runs.push((bottom, bottom + 2, block));
    }
    if height > 63 && (x / 4 * 7 + z / 4 * 13) % 23 == 0 {
        runs.push((height + 3, height + 6, "oak_leaves"));
    }
    runs
}

/// A region file of those hills, with so many chunks a side.
pub fn region(side: i32) -> Vec<u8> {
    // Light makes up the rest of a real chunk's 45 kB.
    let light = [&24_576_i32.to_be_bytes()[..], &[0xff; 24_576]].concat();
    let light = save::tag(7, "light", &light);
    let places = (0..side * side).map(|index| [index % side, index / side]);
    save::region(places.map(|at| (at, save::zlib(&save::chunk(at, &land, true, &light)))))
}

pub fn run(sh: &Shell) -> Outcome {
    let binary = release_binary(sh)?;
    let folder = sh.create_temp_dir()?;
    let path = |name: &str| folder.path().join(name);

    fs::write(path("region.mca"), region(32))?;
    for (name, side) in [("one", 0), ("many", 15)] {
        fs::create_dir(path(name))?;
        for (x, z) in (-side..=side).flat_map(|x| (-side..=side).map(move |z| (x, z))) {
            fs::hard_link(path("region.mca"), path(&format!("{name}/r.{x}.{z}.mca")))?;
        }
    }
    for (name, side) in [("near.csv", 500.0), ("far.csv", 1620.0)] {
        let mut text = String::from("x,z\n");
        for row in 0..TARGETS {
            let [x, z] = [0.754_877_666, 0.569_840_291]
                .map(|stride| 256.0 + side * ((f64::from(row) * stride).fract() - 0.5));
            writeln!(text, "{x:.0},{z:.0}")?;
        }
        fs::write(path(name), text)?;
    }

    println!(
        "{:<34} {:>7} {:>7} {:>7}",
        "cannon --world", "wall s", "CPU s", "peak MB"
    );
    for (name, flags) in SCENES {
        let words = format!("{GUN} --world {flags}");
        let [wall, cpu, peak] = measure(&binary, &words, folder.path())?;
        println!("{name:<34} {wall:>7.2} {cpu:>7.2} {peak:>7.1}");
    }
    Ok(())
}
