//! No command destroys a file, and saves keep what people wrote.

use std::fs;

use crate::*;

const GUN: &str = "--mount 0,64,0 --length 8 --facing south";
const AIM: &str = "aim --game godot --from 0,1,0 --to 40,0,9 --speed 25";
const FLIGHT: &str = "fly --game godot --from 0,0,0 --velocity 20,15,0 --format csv";

/// An empty folder of this name, among the commands' files.
fn folder(name: &str) -> PathBuf {
    let _ = fs::remove_dir_all(file(name));
    fs::create_dir_all(file(name)).unwrap();
    file(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(file(name)).unwrap()
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let here = folder("inputs");
    fs::write(here.join("f.csv"), run(FLIGHT).out).unwrap();
    fs::write(here.join("game.toml"), "base = \"godot\"\n").unwrap();
    fs::hard_link(here.join("f.csv"), here.join("link.csv")).unwrap();
    assert_eq!(run(&format!("gun save inputs/g.toml {GUN}")).status, 0);
    let contents = || ["f.csv", "game.toml", "g.toml"].map(|name| text(&format!("inputs/{name}")));
    let before = contents();
    let fit = "fit inputs/f.csv --velocity 20,15,0 -o";
    for line in [
        &format!("{fit} inputs/f.csv"),
        &format!("{fit} inputs/../inputs/./f.csv"),
        &format!("{fit} inputs/link.csv"),
        "lua --gun inputs/g.toml --charges 2 -o inputs/g.toml",
        "cannon --gun inputs/g.toml --target 0,64,200 --plot inputs/g.toml",
        "aim --game inputs/game.toml --from 0,0,0 --to 9,0,0 --speed 25 --plot inputs/game.toml",
    ] {
        let ran = run(&format!("{line} --force"));
        assert!(
            ran.status == 2 && ran.err.contains("reads that file"),
            "{line}: {}",
            ran.err
        );
    }
    let mut redirected = command("fit - --velocity 20,15,0 -o inputs/f.csv --force");
    let redirected = redirected.stdin(fs::File::open(here.join("f.csv")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    let appended = fs::File::options()
        .append(true)
        .open(here.join("f.csv"))
        .unwrap();
    let mut list = command("aim --game godot --from 0,0,0 --speed 9 --targets inputs/f.csv");
    assert_eq!(
        list.stdout(appended).output().unwrap().status.code(),
        Some(2)
    );
    assert_eq!(
        (contents(), fs::read_dir(here).unwrap().count()),
        (before, 4)
    );
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let here = folder("kinds");
    fs::write(here.join("f.csv"), run(FLIGHT).out).unwrap();
    fs::write(here.join("out"), "<svg>someone's drawing</svg>").unwrap();
    for line in [
        format!("{AIM} --plot kinds/out"),
        format!("lua {GUN} --charges 2 -o kinds/out"),
        "fit kinds/f.csv --velocity 20,15,0 -o kinds/out".to_owned(),
    ] {
        let (before, ran) = (text("kinds/out"), run(&line));
        assert!(
            ran.status == 2 && ran.err.contains("--force"),
            "{line}: {}",
            ran.err
        );
        assert_eq!(text("kinds/out"), before);
        assert_eq!(run(&format!("{line} --force")).status, 0);
        assert_ne!(text("kinds/out"), before);
        assert_eq!(run(&line).status, 0, "{line}");
    }
    let zigzag: String = (0..40)
        .map(|row| format!("{row},{},{}\n", row * row % 7, row * 5 % 11))
        .collect();
    let before = text("kinds/out");
    assert_ne!(run_with("fit - -o kinds/out --force", zigzag).status, 0);
    assert_eq!(
        (text("kinds/out"), fs::read_dir(here).unwrap().count()),
        (before, 2)
    );
}

#[test]
fn saving_a_gun_keeps_every_comment() {
    let written = "# The north wall\nversion = \"1\"\n\n# Measured twice\nlength = 8 # blocks\nfacing = 'south'\n# By the gate\nmount = \"0,64,0\"\n# The end\n";
    fs::write(folder("comments").join("g.toml"), written).unwrap();
    let ran = run("gun save comments/g.toml --gun ./comments/g.toml --length 9");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let expected = written.replace("= 8", "= 9").replace("\"1\"", "1");
    assert_eq!(text("comments/g.toml"), expected);
    assert_eq!(
        run("gun save comments/g.toml --force --pivot 0.5,66.5,0.5 --length 5 --facing east")
            .status,
        0
    );
    let saved = text("comments/g.toml");
    assert!(
        saved.matches('#').count() == 5 && !saved.contains("mount ="),
        "{saved}"
    );

    fs::write(
        file("comments/g.toml"),
        written.replace("length = ", "length =\u{a0}"),
    )
    .unwrap();
    let error = run("gun show comments/g.toml").err;
    assert!(
        error.contains("line 5") && error.contains("no-break space"),
        "{error}"
    );
}

#[test]
fn saves_at_once_lose_nothing() {
    folder("race");
    let at_once = |lines: Vec<String>| {
        let children: Vec<_> = lines
            .iter()
            .map(|line| command(line).spawn().unwrap())
            .collect();
        let ended = children
            .into_iter()
            .map(|child| child.wait_with_output().unwrap());
        ended.filter(|output| output.status.success()).count()
    };
    assert_eq!(at_once(vec![format!("gun save race/g.toml {GUN}"); 20]), 1);
    let edits = [
        "--length 9",
        "--facing east",
        "--charges 3",
        "--fire-side top",
    ];
    let edit = |flag| format!("gun save race/g.toml --gun race/g.toml {flag}");
    assert_eq!(at_once(edits.map(edit).into()), 4);
    let saved = text("race/g.toml");
    let all = ["length = 9", "east", "charges = 3", "top"];
    assert!(all.iter().all(|key| saved.contains(key)), "{saved}");
}

#[test]
fn a_saved_guns_file_keeps_its_name() {
    let home = folder("home");
    let gun = |line: &str| command(line).env("LOBSHOT_HOME", &home).output().unwrap();
    assert!(gun(&format!("gun save Süd/50% {GUN}")).status.success());
    assert!(home.join("guns/Süd%2F50%25.toml").exists());
    assert!(String::from_utf8_lossy(&gun("gun list").stdout).contains("Süd/50%"));
}
