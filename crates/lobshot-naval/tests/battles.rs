//! Whole battles, through the orders that a player has.

use lobshot::Random;
use lobshot_naval::{Battle, Catalogue, Difficulty, Event, Order, Outcome, Start, TRAVERSE_DEG};

const SECOND: usize = 60;

fn start(name: &str, difficulty: Difficulty, seed: u64) -> Battle {
    Battle::new(&Catalogue::built_in().unwrap(), name, difficulty, seed).unwrap()
}

fn wait(battle: &mut Battle, seconds: usize) -> Vec<Event> {
    (0..seconds * SECOND)
        .flat_map(|_| battle.step().to_vec())
        .collect()
}

fn guns_fired(events: &[Event], by: usize) -> Vec<usize> {
    let guns = events.iter().filter_map(|event| match *event {
        Event::Fired { ship, turret, .. } if ship == by => Some(turret),
        _ => None,
    });
    guns.collect()
}

/// The page's tests replay the same file in WebAssembly.
#[test]
fn the_replay_gives_the_pinned_fingerprint() {
    use serde_json::{Value, from_value};
    let replay: Value = serde_json::from_str(include_str!("replay.json")).unwrap();
    let difficulty = from_value(replay["difficulty"].clone()).unwrap();
    let fingerprint = |seed| {
        let mut battle = start(replay["battle"].as_str().unwrap(), difficulty, seed);
        for turn in replay["turns"].as_array().unwrap() {
            for order in from_value::<Vec<Order>>(turn["orders"].clone()).unwrap() {
                battle.give(order).unwrap();
            }
            (0..turn["steps"].as_u64().unwrap()).for_each(|_| _ = battle.step());
        }
        assert!(battle.view(0.0).hits > 0);
        format!("{:016x}", battle.fingerprint())
    };
    let seed = replay["seed"].as_u64().unwrap();
    assert_eq!(fingerprint(seed), replay["fingerprint"].as_str().unwrap());
    assert_ne!(
        fingerprint(seed + 1),
        replay["fingerprint"].as_str().unwrap()
    );
}

#[test]
fn every_battle_opens_with_a_full_salvo_within_ten_seconds() {
    for scenario in Catalogue::built_in().unwrap().battles {
        let mut battle = start(&scenario.name, Difficulty::Normal, 1);
        wait(&mut battle, 7);
        battle.give(Order::Fire).unwrap();
        assert_eq!(
            guns_fired(battle.step(), 0),
            [0, 1, 2, 3],
            "{}",
            scenario.name
        );
    }
}

#[test]
fn a_ship_that_never_fires_is_lost_and_sooner_against_better_aim() {
    let seconds = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
        let mut battle = start("duel", difficulty, 1);
        let is_over = |_: &usize| {
            wait(&mut battle, 1);
            battle.outcome().is_some()
        };
        let second = (0..3000).find(is_over).unwrap();
        wait(&mut battle, 21);
        let view = battle.view(0.0);
        assert_eq!(
            (view.outcome, view.ships[0].sinking),
            (Some(Outcome::Defeat), 1.0)
        );
        second
    });
    assert!(seconds[0] > seconds[1], "{seconds:?}");
}

/// A duel with the enemy at `at`, bows on, in a ship of the player's class.
fn duel_at(at: [f64; 2], change: impl Fn(&mut lobshot_naval::Class)) -> Battle {
    let mut catalogue = Catalogue::built_in().unwrap();
    change(catalogue.classes.get_mut("heron").unwrap());
    let (name, class) = ("Twin".into(), "heron".into());
    catalogue.battles[1].enemies = vec![Start {
        name,
        class,
        at,
        course_deg: 180.0,
    }];
    Battle::new(&catalogue, "duel", Difficulty::Easy, 1).unwrap()
}

#[test]
fn only_the_guns_that_bear_fire_and_the_enemy_turns_to_use_all_of_its_own() {
    let mut battle = duel_at([0.0, 1600.0], |_| ());
    wait(&mut battle, 3);
    battle.give(Order::Fire).unwrap();
    assert_eq!(guns_fired(battle.step(), 0), [0, 1]);
    let states: Vec<_> = battle.view(0.0).ships[0]
        .turrets
        .iter()
        .map(|gun| gun.state)
        .collect();
    assert_eq!(
        states,
        ["reloading", "reloading", "cannot_bear", "cannot_bear"]
    );

    wait(&mut battle, 40);
    let salvoes = (0..44 * SECOND).map(|step| (step, guns_fired(battle.step(), 1).len()));
    let salvoes: Vec<_> = salvoes.filter(|salvo| salvo.1 > 0).collect();
    assert_eq!(salvoes.len(), 4);
    for pair in salvoes.windows(2) {
        assert_eq!((pair[1].0 - pair[0].0, pair[1].1), (11 * SECOND, 4));
    }
}

#[test]
fn shells_that_cross_a_kilometre_in_a_step_still_strike() {
    let mut battle = duel_at([500.0, 0.0], |class| class.gun.speed = 60_000.0);
    wait(&mut battle, 6);
    battle.give(Order::Fire).unwrap();
    wait(&mut battle, 1);
    let view = battle.view(0.0);
    assert_eq!((view.fired, view.hits), (4, 4));
}

#[test]
fn ships_have_inertia_and_answer_the_rudder() {
    let mut battle = start("duel", Difficulty::Easy, 1);
    battle.give(Order::Throttle(1.0)).unwrap();
    wait(&mut battle, 1);
    assert!((10.5..12.0).contains(&battle.view(0.0).ships[0].speed));
    battle.give(Order::Rudder(1.0)).unwrap();
    wait(&mut battle, 10);
    battle.give(Order::Rudder(0.0)).unwrap();
    let yaw_deg = battle.view(0.0).ships[0].yaw_deg;
    assert!((40.0..60.0).contains(&yaw_deg) && battle.view(0.0).ships[0].position.x > 10.0);
    wait(&mut battle, 10);
    assert!(battle.view(0.0).ships[0].yaw_deg < yaw_deg - 5.0);
}

#[test]
fn hulls_do_not_pass_through_each_other() {
    let mut battle = duel_at([4.0, 200.0], |class| class.turn_rate_deg = 0.0);
    for _ in 0..30 * SECOND {
        battle.step();
        assert!(battle.view(0.0).ships[1].distance > 15.0);
    }
}

#[test]
fn under_any_orders_no_turret_leaves_its_limits_or_fires_unloaded_or_wrecked() {
    let (mut shots, mut wrecked) = (0, 0);
    for seed in 0..3 {
        let (mut battle, mut random) = (start("fleet", Difficulty::Hard, seed), Random::new(seed));
        let mut last_shots = [[None; 4]; 8];
        for step in 0..150 * SECOND {
            let order = match random.bits() % 900 {
                0 => Order::Throttle(random.between(-0.5, 1.0)),
                1 | 2 => Order::Rudder(random.between(-1.0, 1.0)),
                3 => Order::NextTarget,
                4 => Order::Lob(random.unit() < 0.5),
                _ => Order::Fire,
            };
            battle.give(order).unwrap();
            let (events, view) = (battle.step().to_vec(), battle.view(0.0));
            for (index, ship) in view.ships.iter().enumerate() {
                for gun in &ship.turrets {
                    assert!(
                        gun.yaw_deg.abs() <= TRAVERSE_DEG
                            && (-10.0..=85.0).contains(&gun.pitch_deg)
                    );
                    wrecked += usize::from(gun.state == "wrecked");
                }
                for gun in guns_fired(&events, index) {
                    let last = last_shots[index][gun].replace(step);
                    assert!(last.is_none_or(|last| step - last >= 10 * SECOND));
                    assert!(ship.parts[gun].health > 0.0 && ship.sinking == 0.0);
                    shots += 1;
                }
            }
        }
    }
    assert!(shots > 300 && wrecked > 0, "{shots} shots");
}

#[test]
fn senseless_orders_are_refused() {
    let mut battle = start("patrol", Difficulty::Normal, 1);
    for order in [
        Order::Throttle(f64::NAN),
        Order::Rudder(2.0),
        Order::Target(0),
        Order::Target(9),
    ] {
        assert!(battle.give(order).is_err());
    }
    let targets = [(); 3].map(|()| {
        battle.give(Order::NextTarget).unwrap();
        battle.view(0.0).ships[0].target.unwrap()
    });
    assert_eq!(targets, [2, 3, 1]);
}

#[test]
fn a_faulty_catalogue_is_refused_with_the_reason() {
    let text = include_str!("../data/catalogue.toml");
    assert!(Catalogue::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).is_ok());
    let lines = text.lines().filter(|line| !line.starts_with("scatter_deg"));
    let unset = Catalogue::parse(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(unset.battles[0].scatter_deg.normal, 0.5);
    let funnels = format!("funnels = [{}", "{ at = 0, size = [1, 1, 1] }, ".repeat(16));
    for (old, new, reason) in [
        ("version = 1", "version = 2\nislands = 3", "has version 2"),
        (
            "beam = 15",
            "beam = nan",
            "class `pike`: beam must be from 1 to 92",
        ),
        ("easy = 0.57", "easy = -1", "scatter_deg must be from 0"),
        ("beam = 15", "bean = 15", "unknown field `bean`"),
        (
            "funnels = [",
            &funnels,
            "the number of funnels must be from 0 to 16",
        ),
        (
            "class = \"walrus\"",
            "class = \"whale\"",
            "battle `duel`: there is no class `whale`",
        ),
    ] {
        let error = Catalogue::parse(&text.replace(old, new))
            .unwrap_err()
            .to_string();
        assert!(error.contains(reason), "{error}");
    }
    let mut crowded = Catalogue::built_in().unwrap();
    crowded.battles[0].enemies =
        vec![crowded.battles[0].enemies[0].clone(); lobshot_naval::MAX_SHIPS];
    let error = Battle::new(&crowded, "patrol", Difficulty::Easy, 1).unwrap_err();
    assert!(error.to_string().contains("the number of enemies"));
}
