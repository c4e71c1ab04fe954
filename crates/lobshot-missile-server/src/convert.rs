//! Between the protocol's messages and `lobshot-missile`'s types.

use lobshot_missile::{Attitude, DVec3, Hardware, Reply, Sighting, State, Warhead};

use crate::proto::missile_hardware_config as parts;
use crate::proto::{ControlInput, Missile, MissileHardwareConfig, MissileState};

/// Gives `None` for a state whose time is negative.
pub fn read_state(message: &MissileState) -> Option<State> {
    Some(State {
        tick: message.time.try_into().ok()?,
        position: DVec3::new(message.pos_x, message.pos_y, message.pos_z),
        velocity: DVec3::new(message.vel_x, message.vel_y, message.vel_z),
        attitude: Attitude {
            pitch: message.pitch,
            yaw: message.yaw,
        },
        sighting: match (message.target_lock, message.target_visible) {
            (false, _) => Sighting::NoLock,
            (true, false) => Sighting::Hidden,
            (true, true) => Sighting::Visible {
                position: DVec3::new(
                    message.target_pos_x,
                    message.target_pos_y,
                    message.target_pos_z,
                ),
                velocity: DVec3::new(
                    message.target_vel_x,
                    message.target_vel_y,
                    message.target_vel_z,
                ),
            },
        },
    })
}

pub fn write_state(state: &State, missile: &Missile) -> MissileState {
    let (target, target_velocity) = match state.sighting {
        Sighting::Visible { position, velocity } => (position, velocity),
        Sighting::NoLock | Sighting::Hidden => (DVec3::ZERO, DVec3::ZERO),
    };
    MissileState {
        missile: Some(missile.clone()),
        time: state.tick.cast_signed(),
        pos_x: state.position.x,
        pos_y: state.position.y,
        pos_z: state.position.z,
        vel_x: state.velocity.x,
        vel_y: state.velocity.y,
        vel_z: state.velocity.z,
        pitch: state.attitude.pitch,
        yaw: state.attitude.yaw,
        target_pos_x: target.x,
        target_pos_y: target.y,
        target_pos_z: target.z,
        target_vel_x: target_velocity.x,
        target_vel_y: target_velocity.y,
        target_vel_z: target_velocity.z,
        target_lock: state.sighting != Sighting::NoLock,
        target_visible: matches!(state.sighting, Sighting::Visible { .. }),
        destroyed: false,
    }
}

pub fn read_reply(message: ControlInput) -> Reply {
    Reply {
        pitch_turn: message.pitch_turn,
        yaw_turn: message.yaw_turn,
        explode: message.explode,
        disarm: message.disarm,
        hardware: message.hardware_config.map(|config| Hardware {
            warhead: match config.warhead() {
                parts::Warhead::TntM => Warhead::Tnt,
                parts::Warhead::Blank => Warhead::Blank,
            },
            seeker: (config.seeker() == parts::Seeker::IrSeekerM)
                .then_some(config.seeker_entity_name),
        }),
    }
}

pub fn write_reply(reply: Reply, id: i32) -> ControlInput {
    ControlInput {
        id,
        pitch_turn: reply.pitch_turn,
        yaw_turn: reply.yaw_turn,
        explode: reply.explode,
        disarm: reply.disarm,
        hardware_config: reply.hardware.map(|hardware| MissileHardwareConfig {
            warhead: match hardware.warhead {
                Warhead::Tnt => parts::Warhead::TntM.into(),
                _ => parts::Warhead::Blank.into(),
            },
            seeker: match hardware.seeker {
                Some(_) => parts::Seeker::IrSeekerM.into(),
                None => parts::Seeker::NoSeeker.into(),
            },
            seeker_entity_name: hardware.seeker.unwrap_or_default(),
            ..MissileHardwareConfig::default()
        }),
    }
}
