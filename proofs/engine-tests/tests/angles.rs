//! Each engine's pitch and yaw, put through the rotations that its documentation gives them.

use lobshot::{Game, Random, games};
use rapier3d::math::{Rotation, Vector};

fn assert_points(game: &Game, look: fn(f32, f32) -> Vector) {
    let mut random = Random::new(1);
    for _ in 0..50 {
        let wanted = Vector::from_array([(); 3].map(|()| random.normal() as f32)).normalize();
        let heading = game.angles.heading(wanted.to_array());
        let [pitch, yaw] = [heading.pitch_deg, heading.yaw_deg].map(|deg| deg.to_radians() as f32);
        assert!(look(pitch, yaw).distance(wanted) < 1e-5, "{}", game.name);
    }
}

fn pitch_then_yaw(pitch: f32, yaw: f32) -> Rotation {
    Rotation::from_rotation_y(yaw) * Rotation::from_rotation_x(pitch)
}

#[test]
fn bevy_and_godot_turn_minus_z() {
    for game in [games::avian(), games::godot()] {
        assert_points(&game, |pitch, yaw| {
            pitch_then_yaw(pitch, yaw) * Vector::NEG_Z
        });
    }
}

#[test]
fn unity_turns_plus_z() {
    assert_points(&games::unity(), |pitch, yaw| {
        pitch_then_yaw(pitch, yaw) * Vector::Z
    });
}

#[test]
fn unreal_turns_plus_x_towards_y_and_up_to_z() {
    assert_points(&games::unreal(), |pitch, yaw| {
        Rotation::from_rotation_z(yaw) * Rotation::from_rotation_y(-pitch) * Vector::X
    });
}
