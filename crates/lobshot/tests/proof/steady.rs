//! The tabulated path for steady targets finds what the stride-by-stride search finds, and batches
//! keep every arc and reason.

use lobshot::{
    ArcKind, Arcs, Gun, Moving, Obstacles, Random, Reason, Request, Shape, Shooter, games,
};

use crate::naive;
use crate::scene::in_box;

#[test]
fn the_table_neither_loses_nor_invents_an_arc() {
    let (mut random, mut counts) = (Random::new(12), [0; 5]);
    for rule in naive::linear_rules() {
        let range = rule.speed * rule.speed / rule.gravity();
        let builder = Gun::builder(rule.game.clone())
            .barrel(0.01 * range)
            .inherit(1.0);
        let tabled = builder.clone().speed(rule.speed).build().unwrap();
        // A gun has a table for its own speed alone.
        let plain = builder.request(Request::LeastSpeed).build().unwrap();
        for case in 0..1500 {
            let pace = [0.0, 0.1, 0.5, 1.2][case % 4] * rule.speed;
            let shooter =
                Shooter::at([0.0; 3]).moving(in_box(&mut random, pace * (case % 3) as f64 / 2.0));
            let spread = range * random.between(0.0, 0.7);
            let target = Moving::new(in_box(&mut random, spread), in_box(&mut random, pace));
            let question = || Request::Speed(rule.speed).without_figures();
            let [quick, slow] =
                [&tabled, &plain].map(|gun| gun.aim_with(question(), shooter, target));
            let scene = format!("{} {shooter:?} {target:?}", rule.game.name);
            assert_eq!(quick.arcs().count(), slow.arcs().count(), "{scene}");
            counts[quick.arcs().count().min(4)] += 1;
            for (quick, slow) in quick.shots().zip(slow.shots()) {
                let apart =
                    (0..3).map(|axis| (quick.velocity()[axis] - slow.velocity()[axis]).abs());
                assert!(apart.sum::<f64>() < 1e-7 * rule.speed, "{scene}");
                assert!(
                    (quick.time() - slow.time()).abs() < 1e-7 * slow.time(),
                    "{scene}"
                );
            }
        }
    }
    assert!(
        counts[0] > 500 && counts[2] > 5000 && counts[4] > 10,
        "{counts:?}"
    );
}

/// Targets that meet every kind of refusal, some of which dive so that they have four arcs.
fn crowd() -> (Gun, Vec<Moving>) {
    let gun = Gun::builder(games::godot())
        .speed(40.0)
        .barrel(1.0)
        .lifetime(6.5);
    let gun = gun
        .pitch_limits_deg(-10.0..=70.0)
        .yaw_limits_deg(-120.0..=120.0);
    let mut random = Random::new(3);
    let mut targets: Vec<Moving> = (0..700)
        .map(|index| {
            let target = Moving::new(in_box(&mut random, 70.0), in_box(&mut random, 4.0));
            match index % 7 {
                0 => Moving::new([20.0, 150.0 + index as f64 / 9.0, 0.0], [0.0, -75.0, 0.0]),
                1 => target.accelerating([0.0, 0.0, 1.0]),
                _ => target,
            }
        })
        .collect();
    targets[9].position[0] = 2e12;
    (gun.build().unwrap(), targets)
}

#[test]
fn a_batch_gives_the_reasons_of_single_calls() {
    let (gun, targets) = crowd();
    let mut arcs = vec![Arcs::default(); targets.len()];
    gun.aim_batch([0.0; 3], &targets, &mut arcs).unwrap();
    for (target, arcs) in targets.iter().zip(&arcs) {
        let aim = gun.aim([0.0; 3], target);
        let codes = [aim.low(), aim.high()].map(|arc| arc.err().map(|refusal| refusal.code()));
        assert_eq!([arcs.low_reason(), arcs.high_reason()], codes, "{target:?}");
    }
    for reason in [
        Reason::OutOfRange,
        Reason::AbovePitchLimit,
        Reason::BelowPitchLimit,
        Reason::BeyondYawLimit,
        Reason::Expires,
        Reason::Invalid,
    ] {
        let has_it = |arcs: &Arcs| [arcs.low_reason(), arcs.high_reason()].contains(&Some(reason));
        assert!(arcs.iter().any(has_it), "{reason:?}");
    }
}

#[test]
fn one_question_of_many_targets_gets_each_targets_own_answer() {
    let (gun, targets) = crowd();
    let (shooter, targets) = (Shooter::at([1.0, 2.0, 3.0]).delayed(0.2), &targets[..150]);
    let wall = [Shape::cuboid([10.0, -5.0, -20.0], [11.0, 9.0, 20.0])];
    let mut wall = Obstacles::of(0.1, &wall);
    let mut most_arcs = 0;
    for mut question in [
        gun.request().into(),
        gun.request().arc(ArcKind::High).without_figures(),
        gun.request().around(&mut wall).without_figures(),
        Request::Time(2.0).max_speed(40.0),
    ] {
        let mut answers = Vec::new();
        let keep = |index, aim| answers.push((index, aim));
        gun.aim_each(question.by_ref(), shooter, targets, keep)
            .unwrap();
        assert_eq!(answers.len(), targets.len());
        for (index, aim) in answers {
            assert_eq!(
                aim,
                gun.aim_with(question.by_ref(), shooter, targets[index])
            );
            most_arcs = most_arcs.max(aim.arcs().count());
        }
    }
    assert!(most_arcs > 2);
}
