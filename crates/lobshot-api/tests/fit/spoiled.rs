//! Flights of every preset, spoiled as real logs are. A fitted rule must hit within 1 cm at 40 m,
//! or there must be none.

use lobshot::{DragLaw, Game, Request, State, games};

use super::*;

type Log = Vec<(f64, Point)>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spoil {
    RestBefore,
    RestAfter,
    ShortLastRow,
    Glitch,
    Bounce,
    EveryFewSteps,
    Frames,
    Short,
}

/// One metre in the game's unit of length. Pixels and nameless units are scaled by gravity.
fn metre(game: &Game) -> f64 {
    if game.seconds_per_time_unit == 1.0 {
        game.gravity / 9.81
    } else {
        1.0
    }
}

fn mix(from: Point, to: Point, share: f64) -> Point {
    std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// A level direction and an upward part, in the game's own axes.
fn toward(game: &Game, yaw: f64, level: f64, rise: f64) -> Point {
    let (aside, along) = if game.flat { (0.0, 1.0) } else { yaw.sin_cos() };
    let angles = game.angles;
    std::array::from_fn(|axis| {
        level * (along * angles.yaw_zero[axis] + aside * angles.yaw_ninety[axis])
            + rise * angles.up[axis]
    })
}

fn spoiled_log(game: &Game, spoil: Spoil, random: &mut Random) -> (Log, Point) {
    let (rule, second) = (game.rule().unwrap(), game.seconds_per_time_unit.recip());
    let speed = metre(game) / second * random.between(20.0, 30.0);
    let (rise, level) = random.between(0.4, 0.9).sin_cos();
    let launch = toward(game, random.between(0.2, 1.3), speed * level, speed * rise);
    let seconds = if spoil == Spoil::Short {
        random.between(0.3, 0.6)
    } else {
        random.between(1.8, 2.4)
    };
    let count = (seconds * second / game.dt) as usize + 1;
    let mut state = State::launch(toward(game, 1.0, 7.0, 2.0), launch);
    let mut places = Vec::new();
    for step in 0..count {
        if spoil == Spoil::Bounce && step == count * 3 / 4 {
            state.velocity = state.velocity.map(|part| -0.6 * part);
        }
        places.push(state.position);
        state = rule.step(state).unwrap();
    }
    let some = 1 + random.bits() as usize % 6;
    match spoil {
        Spoil::RestBefore => places = [vec![places[0]; some], places].concat(),
        Spoil::RestAfter | Spoil::ShortLastRow => {
            let landing = mix(places[count - 1], state.position, random.unit());
            places.extend(vec![
                landing;
                if spoil == Spoil::RestAfter {
                    1 + 5 * some
                } else {
                    1
                }
            ]);
        }
        Spoil::Glitch => {
            let size = metre(game) * 10f64.powf(random.between(-3.0, 1.0));
            places[random.bits() as usize % count][some % 2] += size;
        }
        _ => {}
    }
    let stride = if spoil == Spoil::EveryFewSteps {
        1 + some.min(count / 10)
    } else {
        1
    };
    let step = if spoil == Spoil::Frames { 1.0 } else { game.dt };
    (every_step(places, step).step_by(stride).collect(), launch)
}

/// How far, in metres, a shot that `fitted` aims at 40 m misses in `real`.
fn miss(fitted: &Game, real: &Game, random: &mut Random) -> f64 {
    let (second, metre) = (real.seconds_per_time_unit.recip(), metre(real));
    // A fitted game in seconds may stand for a real one in ticks.
    let scale = fitted.seconds_per_time_unit * second;
    let target = toward(real, random.between(0.0, 6.0), 40.0 * metre, 0.0);
    // Thrust sets a fireball's pace, so its time cannot be chosen.
    let request = match real.thrust() > 0.0 {
        true => Request::Speed(20.0 * scale / second),
        false => Request::Time(2.51 * second / scale),
    };
    let gun = Gun::builder(fitted.clone()).request(request);
    let shot = gun.build().unwrap().aim([0.0; 3], target).low().unwrap();
    let mut uncapped = real.clone();
    uncapped.speed_cap = None;
    let rule = uncapped.rule().unwrap();
    let flight = rule
        .fly([0.0; 3], shot.velocity().map(|part| part / scale))
        .unwrap();
    let end = flight
        .until(shot.time() * scale)
        .points()
        .last()
        .unwrap()
        .position;
    (0..3)
        .map(|axis| (end[axis] - target[axis]).powi(2))
        .sum::<f64>()
        .sqrt()
        / metre
}

/// Fits every preset as `change` leaves it, and gives the share of fits that found a rule.
fn fit_every_preset(
    spoil: Spoil,
    tells_velocity: bool,
    change: fn(Game, &mut Random) -> Game,
) -> f64 {
    // `SEED=n` tries other flights.
    let seed: u64 = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    let (mut random, mut found) = (Random::new(100 * seed + spoil as u64), Vec::new());
    for preset in games::all() {
        let game = change(preset, &mut random);
        let (log, launch) = spoiled_log(&game, spoil, &mut random);
        let title = match (spoil, game.seconds_per_time_unit) {
            (Spoil::Frames, _) => "frame",
            (_, 1.0) => "time",
            _ => "tick",
        };
        let decimals = 3 + random.bits() as usize % 4;
        let row = |(time, [x, y, z]): (f64, Point)| {
            format!("{time:.6},{x:.0$},{y:.0$},{z:.0$}\n", decimals)
        };
        let file = format!(
            "{title},x,y,z\n{}",
            log.into_iter().map(row).collect::<String>()
        );
        let mut request = FitRequest::default();
        request.ticks = game.seconds_per_time_unit != 1.0;
        request.velocity = tells_velocity.then(|| launch.into());
        request.dt = (spoil == Spoil::Frames && !request.ticks).then_some(Seconds(game.dt));
        let answer = fit(
            &read_flight(file.as_bytes(), Dimensions::Either).unwrap(),
            &request,
        )
        .unwrap();
        found.push(answer.matches);
        match &answer.settings {
            Some(settings) => {
                let miss = miss(&settings.resolve().unwrap().game, &game, &mut random);
                assert!(
                    miss < 0.01,
                    "{} with drag {}, {spoil:?}: {miss} m by {}, {:?}",
                    game.name,
                    game.drag,
                    rule(&answer),
                    answer.warnings
                );
            }
            None => println!(
                "{}, {spoil:?}, {decimals} decimals: {}: {:?}",
                game.name,
                rule(&answer),
                answer.warnings
            ),
        }
    }
    found.iter().filter(|found| **found).count() as f64 / found.len() as f64
}

fn unchanged(game: Game, _: &mut Random) -> Game {
    game
}

/// Gravity and drag that no preset has and that are not round.
fn retuned(mut game: Game, random: &mut Random) -> Game {
    let rate = random.between(0.05, 0.5) * game.seconds_per_time_unit;
    game.gravity *= random.between(0.8, 1.3);
    game.drag = match game.drag_law {
        DragLaw::Keep => game.drag * (-rate).exp(),
        DragLaw::Constant => rate * game.gravity / 2.0,
        DragLaw::Quadratic | DragLaw::LinearAndQuadratic | DragLaw::QuadraticPerAxis => rate / 30.0,
        _ => rate,
    };
    game
}

macro_rules! spoiled_flights_still_give_the_rule {
    ($($name:ident: $spoil:ident,)+) => {$(
        #[test]
        fn $name() {
            let found = fit_every_preset(Spoil::$spoil, true, unchanged);
            assert!(found > 0.85, "only {found} of the fits found a rule");
        }
    )+};
}

spoiled_flights_still_give_the_rule! {
    rest_before: RestBefore,
    rest_after: RestAfter,
    short_last_row: ShortLastRow,
    glitch: Glitch,
    bounce: Bounce,
    every_few_steps: EveryFewSteps,
    frames: Frames,
}

#[test]
fn settings_of_the_users_own_are_found_too() {
    assert!(fit_every_preset(Spoil::EveryFewSteps, true, retuned) > 0.7);
}

#[test]
fn scant_data_never_gives_a_wrong_rule() {
    assert!(fit_every_preset(Spoil::Short, true, retuned) < 0.9);
    assert!(fit_every_preset(Spoil::EveryFewSteps, false, retuned) < 0.5);
    assert!(fit_every_preset(Spoil::EveryFewSteps, false, unchanged) > 0.2);
}
