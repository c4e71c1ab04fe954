//! `lobshot missile`, as its user runs it.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

fn missile(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lobshot"));
    command
        .arg("missile")
        .args(words.split(' '))
        .env_remove("PORT");
    command
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn json(words: &str) -> Value {
    serde_json::from_str(&printed(missile(words).arg("--json"))).unwrap()
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

struct Server {
    process: Child,
    log: Lines<BufReader<ChildStdout>>,
    address: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = log.next().unwrap().unwrap().replace("listening on ", "");
        Self {
            process,
            log,
            address,
        }
    }

    /// Gives the rest of the log.
    #[cfg(unix)]
    fn stop(&mut self, signal: &str) -> String {
        printed(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", self.process.id())),
        );
        let log = self.log.by_ref().map(|line| line.unwrap() + "\n").collect();
        assert!(self.process.wait().unwrap().success());
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn name_builds_shortens_and_prices() {
    let built = json("name --to -664,70,-22 --top --server 12");
    assert_eq!(built["name"], "m/12/coord?x=-664&y=70&z=-22&top=true");
    assert_eq!(
        (&built["cost"], &built["budget"]),
        (&650.into(), &744.into())
    );
    let long = json("name --entity player --near -1664,70,-2200 --climb 12 --warhead blank");
    assert_eq!(
        long["name"],
        "m/00/e?e=player&x=-1664&y=70&z=-2200&c=12&w=b"
    );
    let checked = printed(&mut missile("name m/31/e?t"));
    assert!(
        checked.starts_with("m/31/entity?top=true\n") && checked.contains("7 large-ball stars")
    );
    let block = printed(missile("name --to").arg("/setblock 10 63 -5 minecraft:stone"));
    assert!(
        block.starts_with("m/00/coord?x=10.5&y=64&z=-4.5\n"),
        "{block}"
    );
}

#[test]
fn sim_takes_a_rockets_name_or_a_scenario_and_repeats_itself() {
    let words = "sim m/01/c?x=-500&y=10&z=90&t -n 50 --from -420,11.6,90 --late 10% --seed 4";
    let row = json(words);
    assert!(row["steep_hit_rate"].as_f64().unwrap() > 0.85);
    assert_eq!(
        (&row["setup"]["late_share"], &row),
        (&0.1.into(), &json(words))
    );
    let noisy = json("sim sprinting -n 50 --seeker-noise 3 --distance 100-120");
    assert!(noisy["hit_rate"].as_f64().unwrap() < 0.8);
    assert_eq!(
        printed(&mut missile("sim all -n 2 --format csv"))
            .lines()
            .count(),
        12
    );
}

#[test]
fn a_rocket_can_be_flown_in_another_scenarios_world() {
    let rate = |words: &str| json(&format!("sim {words} -n 50"))["hit_rate"].as_f64();
    assert_eq!(rate("e?e=player --scenario elytra"), rate("elytra"));
    // Coordinates do not follow a target that flies off.
    assert_eq!(rate("c?x=0&y=64&z=0 --scenario elytra"), Some(0.0));
}

#[test]
fn a_span_is_one_number_or_two_of_either_sign() {
    for (text, ends) in [
        ("45", [45.0, 45.0]),
        ("-5", [-5.0, -5.0]),
        ("-5-12", [-5.0, 12.0]),
        ("-5--2", [-5.0, -2.0]),
    ] {
        let row = json(&format!("sim coord -n 1 --aim-above {text}"));
        assert_eq!(row["setup"]["aim_above_deg"], serde_json::json!(ends));
    }
}

#[test]
fn bad_input_is_named() {
    for (words, cause) in [
        ("name coord?x=1&y=2", "coord needs z="),
        ("name straight --top", "straight takes no top="),
        ("name --entity pig&top", "an entity id"),
        ("name --entity --server 100", "numbered 0 to 99"),
        ("sim elytr", "The scenarios are coord, "),
        ("sim coord --late 10", "0.1 or 10%"),
        ("sim coord --thrust NaN", "the thrust must be from 0 to 4"),
        (
            "sim coord --distance 1001",
            "the distance must be from 1 to 1000",
        ),
        ("sim coord --flights 1000001", "1..=1000000"),
        ("sim coord --connect 127.0.0.1:port", "is not HOST:PORT"),
        ("serve --bind everywhere", "not an IP address"),
        (
            "replay Cargo.toml",
            "Cargo.toml: this is not a recorded flight",
        ),
    ] {
        let message = refusal(&mut missile(words));
        assert!(message.contains(cause), "{words}: {message}");
    }
}

#[test]
fn the_port_is_the_flag_or_else_the_variable() {
    let server = Server::start(missile("serve --port 0").env("PORT", "nonsense"));
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let taken = refusal(missile("serve").env("PORT", port));
    assert!(
        taken.contains(&format!("cannot serve on {}", server.address)),
        "{taken}"
    );
    assert!(refusal(missile("serve").env("PORT", "nonsense")).contains("the variable PORT"));
}

#[cfg(unix)]
#[test]
fn a_served_flight_equals_a_simulated_one_and_can_be_replayed() {
    for signal in ["INT", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::start(missile("serve --port 0 --record").arg(folder.path()));
        let words = "sim standing-top -n 3 --late 0.1";
        let remote = json(&format!(
            "{words} --connect {} --reply-wait 60000",
            server.address
        ));
        assert_eq!(remote, json(words));

        let log = server.stop(signal);
        let port = server.address.replace("127.0.0.1:", "");
        assert!(
            log.contains(&format!("MC_MISSILE_GUIDANCE_PORT={port}\n")),
            "{log}"
        );
        assert_eq!(log.matches("blocks from its target").count(), 3);
        assert!(log.ends_with("stopped\n"));

        let recording = folder
            .path()
            .read_dir()
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        let plot = folder.path().join("flight.svg");
        let replay = printed(missile("replay").arg(recording).arg("--plot").arg(&plot));
        assert!(replay.ends_with("blocks from its target\n"), "{replay}");
        assert!(
            std::fs::read_to_string(plot)
                .unwrap()
                .contains("entity?ent=player&amp;top=true")
        );
    }
}
