//! The prompts, tested by doing what they say.

mod follower;

use follower::{follow_for_a_second, play};
use lobshot::Random;
use lobshot_naval::{Battle, Catalogue, Difficulty, Order, Outcome, Start};

/// A duel with an enemy at `at` who hardly moves and does no harm.
fn practice(at: [f64; 2], orders: &[Order]) -> Battle {
    let mut catalogue = Catalogue::built_in().unwrap();
    let hulk = catalogue.classes.get_mut("walrus").unwrap();
    (hulk.top_speed, hulk.gun.damage) = (1.0, 0.0);
    catalogue.battles[1].enemies = vec![Start {
        at,
        ..catalogue.battles[1].enemies[0].clone()
    }];
    let mut battle = Battle::new(&catalogue, "duel", Difficulty::Easy, 1).unwrap();
    for order in orders {
        battle.give(*order).unwrap();
    }
    battle.step();
    battle
}

fn advised(battle: &Battle) -> Option<Order> {
    battle.prompt()?.order
}

#[test]
fn a_target_too_near_to_lob_at_is_not_put_down_to_the_course() {
    let mut battle = practice([400.0, 0.0], &[Order::Lob(true)]);
    // The ship's roll lends the guns a degree or so, and then takes it back.
    for _ in 0..15 {
        assert!(!matches!(advised(&battle), Some(Order::Rudder(_))));
        follow_for_a_second(&mut battle);
    }
    let view = battle.view(0.0);
    assert_eq!((view.ships[0].lobs, view.fired), (false, 4));

    let far = practice([1200.0, 0.0], &[Order::Lob(true)]);
    assert_eq!(advised(&far), None);
}

#[test]
fn the_shorter_turn_is_advised_and_speed_before_it() {
    for (at, rudder) in [
        ([300.0, 1200.0], -1.0),
        ([-300.0, 1200.0], 1.0),
        ([300.0, -1200.0], 1.0),
        ([-300.0, -1200.0], -1.0),
    ] {
        assert_eq!(advised(&practice(at, &[])), Some(Order::Rudder(rudder)));
        let stopped = practice(at, &[Order::Throttle(0.0)]);
        assert_eq!(advised(&stopped), Some(Order::Throttle(0.5)));
    }
}

#[test]
fn a_far_target_is_given_up_for_a_near_one_and_the_advice_then_rests() {
    let catalogue = Catalogue::built_in().unwrap();
    let mut battle = Battle::new(&catalogue, "patrol", Difficulty::Easy, 1).unwrap();
    battle.give(Order::Target(3)).unwrap();
    assert_eq!(advised(&battle), Some(Order::Target(1)));
    battle.give(Order::Target(1)).unwrap();
    assert_eq!(advised(&battle), None);
}

#[test]
fn from_any_plight_the_prompts_lead_to_a_salvo_of_every_gun() {
    let mut random = Random::new(1);
    for _ in 0..40 {
        let (sin, cos) = random.between(0.0, std::f64::consts::TAU).sin_cos();
        let range = random.between(250.0, 3200.0);
        let orders = [
            Order::Throttle(random.between(-0.5, 1.0)),
            Order::Rudder(random.between(-1.0, 1.0)),
            Order::Lob(random.unit() < 0.5),
        ];
        let mut battle = practice([range * cos, range * sin], &orders);
        (0..600).for_each(|_| _ = battle.step());
        // The worst plight needs a turn about, a chase of 600 m and another turn.
        let is_broadside = |_| {
            follow_for_a_second(&mut battle);
            let guns = &battle.view(0.0).ships[0].turrets;
            guns.iter().all(|gun| gun.reload < 1.0)
        };
        assert!((0..120).any(is_broadside), "{range} m, {orders:?}");
    }
}

/// `cargo xtask bench prompts` measures the rates. This holds only their order of size.
#[test]
fn following_the_prompts_wins_on_easy_and_loses_on_hard() {
    let catalogue = Catalogue::built_in().unwrap();
    let (mut easy, mut hard) = (0, 0);
    for scenario in &catalogue.battles {
        let wins = [Difficulty::Easy, Difficulty::Hard].map(|difficulty| {
            let is_won = |&seed: &u64| {
                let mut battle = Battle::new(&catalogue, &scenario.name, difficulty, seed).unwrap();
                let (outcome, seconds) = play(&mut battle);
                assert!((120..480).contains(&seconds), "{seconds} s");
                assert_eq!(battle.prompt(), None);
                outcome == Outcome::Victory
            };
            (0..4).filter(is_won).count()
        });
        (easy, hard) = (easy + wins[0], hard + wins[1]);
    }
    assert!(easy >= 7 && hard <= 5, "{easy} and {hard} wins in 12");
}
