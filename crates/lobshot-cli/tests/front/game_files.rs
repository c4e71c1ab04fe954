use crate::*;

const AIM: &str = "--from 0,0,0 --to 25,3,-8 --speed 30";

#[test]
fn a_game_file_is_aimed_in_as_people_save_it() {
    let text = "# Café\r\nversion = 1\r\nstep = [\"move\", \"drag\", \"gravity\"]\r\ndt = \"1/30\"\r\ngravity = 20\r\ndrag = 0.3\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    std::fs::write(file("own.toml"), utf16).unwrap();
    let own = Loop {
        order: "PDG",
        dt: 1.0 / 30.0,
        gravity: 20.0,
        kept: 0.99,
    };
    assert_near(
        own.fire(&json(&format!("aim --game own.toml {AIM}"))["shots"][0]),
        [25.0, 3.0, -8.0],
        1e-6,
    );
    let lighter = json(&format!("aim --game own.toml {AIM} --gravity 5"));
    assert_near(
        Loop {
            gravity: 5.0,
            ..own
        }
        .fire(&lighter["shots"][0]),
        [25.0, 3.0, -8.0],
        1e-6,
    );
}

#[test]
fn errors_point_at_the_line() {
    for (lines, words) in [
        (
            "gravty = 1",
            "line 2, `gravty = 1`: unknown key `gravty`; did you mean `gravity`?",
        ),
        ("\ndrag = -1", "line 3, `drag = -1`: drag must be"),
        ("drag = 0,5", "line 2, `drag = 0,5`"),
        ("drag = nan", "line 2, `drag = nan`"),
        ("substeps = 1.5", "line 2, `substeps = 1.5`"),
        (
            "dt = \"soon\"",
            "line 2, `dt = \"soon\"`: `soon` is not a time",
        ),
        ("step = [\"gravity\", \"mvoe\"]", "did you mean `move`?"),
        (
            "step = [\"gravity\", \"drag\"]",
            "line 2, `step = [\"gravity\", \"drag\"]`: the number of moves",
        ),
        (
            "version = 3\nnew_key = 1",
            "line 2, `version = 3`: this lobshot reads files up to version 2",
        ),
        (
            "[[attractors]]\ncentre = [0,0,0]\nradius = 1\ngravity = 1\n[[attractors]]\ncentre = [0,0,0]\nradius = 0\ngravity = 1",
            "line 6",
        ),
        (
            &"# padding\n".repeat(7000),
            "larger than the limit of 64 KiB",
        ),
    ] {
        let ran = run_with(
            &format!("aim --game - {AIM}"),
            format!("base = \"godot\"\n{lines}\n"),
        );
        assert!(
            ran.status == 2 && ran.err.contains(words),
            "{words}: {}",
            ran.err
        );
    }
}

#[test]
fn a_game_file_has_thrust_and_constant_drag() {
    let end = |file: &str, launch: &str| {
        let ran = run_with(&format!("fly --game - --from 0,0 {launch} --json"), file);
        let answer: serde_json::Value = serde_json::from_str(&ran.out).expect(&ran.err);
        serde_json::from_value::<[f64; 3]>(answer["end"]["position"].clone()).unwrap()
    };
    let phaser = "version = 2\nbase = 'phaser'\ngravity = 600\ndrag = 100\naxis_drag = [1, 0, 0]\nlifetime = 1.5";
    assert_near(
        end(phaser, "--velocity 300,-400 --ground 9000"),
        [336.25, 82.5, 0.0],
        1e-6,
    );
    // The speeds are 2, 3 and 4 in its three steps.
    let rocket =
        "version = 2\nstep = ['gravity', 'move']\ndt = 1\ngravity = 0\nthrust = 1\nlifetime = 3";
    assert_near(end(rocket, "--velocity 0.6,0.8"), [5.4, 7.2, 0.0], 1e-9);
}

#[test]
fn a_fitted_game_file_hits_in_the_recorded_game() {
    let game = Loop {
        order: "GPD",
        dt: 0.02,
        gravity: 15.0,
        kept: 1.0 - 0.25 * 0.02,
    };
    let row = |step: u32| {
        let [x, y, z] = game.after([1.0, 2.0, 3.0], [11.0, 17.0, -4.0], step.into());
        format!("{:.2};{x:.5};{y:.5};{z:.5}\r\n", f64::from(step) * 0.02).replace('.', ",")
    };
    let flight = format!(
        "Time (s);X;Y;Z\r\n{}",
        (0..100).map(row).collect::<String>()
    );
    let fitted = run_with("fit - --velocity 11,17,-4 --output fitted.toml", &flight);
    assert_eq!((fitted.status, fitted.err.as_str()), (0, ""));
    assert!(
        fitted.out.contains("Residual") && fitted.out.contains("gravity = 15.0"),
        "{}",
        fitted.out
    );
    for shot in json(&format!("aim --game fitted.toml {AIM}"))["shots"]
        .as_array()
        .unwrap()
    {
        assert_near(game.fire(shot), [25.0, 3.0, -8.0], 1e-6);
    }
    assert!(run_with("fit -", &flight).err.contains("cannot tell"));
}
