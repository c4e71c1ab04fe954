//! The flags that set up the range.

use clap::Args;
use lobshot_api::numbers::number;
use lobshot_api::{Error, Place, Result, bail};
use lobshot_missile::range::{Cover, Launcher, Scenario, Setup, Target};
use lobshot_missile::{Choice, Law, Name};

use super::one_of;
use crate::outcome::warn;

#[derive(Args)]
pub struct Flags {
    /// How to steer, in place of what the name says
    #[arg(long, value_parser = one_of::<Law>())]
    law: Option<Law>,
    #[command(flatten)]
    world: World,
    #[command(flatten)]
    behaviour: Behaviour,
    #[command(flatten)]
    parts: Parts,
}

#[derive(Args)]
#[command(next_help_heading = "The world")]
struct World {
    /// What is shot at
    #[arg(long, value_name = "TARGET", value_parser = one_of::<Target>())]
    against: Option<Target>,
    /// Radians a tick by which a moving target turns, choosing left or right anew every 6 to 14 ticks
    #[arg(long, value_name = "RADIANS")]
    turn_rate: Option<f64>,
    /// What shoots
    #[arg(long, value_parser = one_of::<Launcher>())]
    launcher: Option<Launcher>,
    /// What stands on the ground
    #[arg(long, value_parser = one_of::<Cover>())]
    cover: Option<Cover>,
    /// Blocks from the launcher to the target: 80, or a span such as 40-150
    #[arg(long, value_name = "BLOCKS", value_parser = span)]
    distance: Option<[f64; 2]>,
    /// The launch point's height above the ground
    #[arg(long, value_name = "BLOCKS")]
    height: Option<f64>,
    /// Degrees above the line to the target at which rockets are shot: 45, or a span such as 2-12
    #[arg(long, value_name = "DEGREES", value_parser = span)]
    aim_above: Option<[f64; 2]>,
    /// Launch every rocket from this point
    #[arg(long, value_name = "X,Y,Z", conflicts_with_all = ["distance", "height"])]
    from: Option<Place>,
}

#[derive(Args)]
#[command(next_help_heading = "The mod")]
struct Behaviour {
    /// The share of ticks in which the previous reply is applied again: 0.1 or 10%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    late: Option<f64>,
    /// Enforce the limit of 10° a tick on turns
    #[arg(long)]
    turn_limit: bool,
    /// Stop the pitch at ±90°, as Minecraft itself does from 1.21.2
    #[arg(long)]
    clamp_pitch: bool,
    /// Stop a rocket that is farther than this from every player; Minecraft's default is 10
    #[arg(long, value_name = "CHUNKS")]
    simulation_distance: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "The rocket (each noise is a standard deviation)")]
struct Parts {
    /// What the rocket can pay for hardware [default: 3057]
    #[arg(long)]
    budget: Option<u32>,
    /// Blocks a tick that the motor adds each tick [default: 0.4]
    #[arg(long)]
    thrust: Option<f64>,
    /// The tick at which the motor stops [default: 60]
    #[arg(long, value_name = "TICK")]
    burn: Option<u32>,
    /// Noise of the thrust [default: 1%]
    #[arg(long, value_name = "SHARE", value_parser = share)]
    thrust_noise: Option<f64>,
    /// Noise of pitch and yaw in each tick [default: 8]
    #[arg(long, value_name = "DEGREES")]
    nose_noise: Option<f64>,
    /// Noise of the reported position [default: 0]
    #[arg(long, value_name = "BLOCKS")]
    position_noise: Option<f64>,
    /// Noise of the reported velocity, a tick [default: 0]
    #[arg(long, value_name = "BLOCKS")]
    velocity_noise: Option<f64>,
    /// Noise of the target's reported position [default: 0]
    #[arg(long, value_name = "BLOCKS")]
    seeker_noise: Option<f64>,
}

impl Flags {
    pub fn for_scenario(&self, scenario: Scenario) -> Result<Setup> {
        let mut setup = scenario.setup(self.law.unwrap_or(Law::Predict));
        if let Some(burn_ticks) = self.parts.burn {
            let mut name: Name = setup.name.parse().map_err(Error::new)?;
            name.burn_ticks = burn_ticks;
            setup.name = name.to_string();
        }
        self.apply(setup)
    }

    /// With `any_name`, a name that lobshot does not know is flown in the scenario's usual setting.
    pub fn for_rocket(
        &self,
        text: &str,
        scenario: Option<Scenario>,
        any_name: bool,
    ) -> Result<Setup> {
        let scenario = scenario.unwrap_or(Scenario::Coord);
        let text = Name::split_prefix(text).map_or(text, |(_, rest)| rest);
        let mut name = match text.parse::<Name>() {
            Ok(name) => name,
            Err(_) if any_name && self.law.is_none() => {
                let mut setup = scenario.setup(Law::Predict);
                setup.name = text.into();
                return self.apply(setup);
            }
            Err(error) if text.contains('?') => bail!("{error}"),
            Err(error) => {
                let scenarios: Vec<_> = Scenario::ALL
                    .iter()
                    .map(|scenario| scenario.word())
                    .collect();
                bail!(
                    "{error}. The scenarios are {}, and all",
                    scenarios.join(", ")
                )
            }
        };
        name.law = self.law.unwrap_or(name.law);
        let mut setup = scenario.setup_for(&name);
        if self.law.is_none() {
            // Another server may know only this spelling.
            setup.name = text.into();
        }
        if let Some(burn) = self
            .parts
            .burn
            .filter(|&burn| burn != name.burn_ticks && !any_name)
        {
            warn(format_args!(
                "the mod does not report the burn time; tell the program with burn={burn} in the name"
            ));
        }
        self.apply(setup)
    }

    fn apply(&self, mut setup: Setup) -> Result<Setup> {
        let Self {
            world,
            behaviour,
            parts,
            ..
        } = self;
        if let Some(target) = world.against {
            setup.set_target(target);
        }
        if world.turn_rate.is_some() && matches!(setup.target, Target::Point | Target::Standing) {
            warn(
                "--turn-rate changes nothing for a target that stands; add --against sprinting or elytra",
            );
        }
        set(&mut setup.turn_rate, world.turn_rate);
        set(&mut setup.launcher, world.launcher);
        set(&mut setup.cover, world.cover);
        set(&mut setup.distance, world.distance);
        set(&mut setup.launch_height, world.height);
        set(&mut setup.aim_above_deg, world.aim_above);
        let from = world.from.as_ref();
        from.and_then(|from| from.unused("--from", &[]))
            .inspect(|note| crate::outcome::warn(note));
        setup.from = from
            .map(|from| from.point.point())
            .transpose()?
            .map(Into::into);
        set(&mut setup.late_share, behaviour.late);
        setup.turn_limit = behaviour.turn_limit;
        setup.clamp_pitch = behaviour.clamp_pitch;
        setup.simulation_distance = behaviour.simulation_distance;
        set(&mut setup.budget, parts.budget);
        set(&mut setup.parts.thrust, parts.thrust);
        set(&mut setup.parts.burn_ticks, parts.burn);
        set(&mut setup.parts.thrust_noise, parts.thrust_noise);
        set(&mut setup.parts.nose_noise_deg, parts.nose_noise);
        set(&mut setup.parts.position_noise, parts.position_noise);
        set(&mut setup.parts.velocity_noise, parts.velocity_noise);
        set(&mut setup.parts.seeker_noise, parts.seeker_noise);
        Ok(setup)
    }
}

fn set<T: Copy>(setting: &mut T, flag: Option<T>) {
    *setting = flag.unwrap_or(*setting);
}

fn share(text: &str) -> Result<f64> {
    let share = match text.strip_suffix('%') {
        Some(percent) => number(percent)? / 100.0,
        None => number(text)?,
    };
    if !(0.0..=1.0).contains(&share) {
        bail!("`{text}` is not a share from 0 to 1, such as 0.1 or 10%");
    }
    Ok(share)
}

fn span(text: &str) -> Result<[f64; 2]> {
    // A dash at the start is a minus sign.
    let dash = text.match_indices('-').find(|(at, _)| *at > 0);
    let (least, greatest) = dash.map_or((text, text), |(at, _)| (&text[..at], &text[at + 1..]));
    Ok([number(least)?, number(greatest)?])
}
