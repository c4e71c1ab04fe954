//! `lobshot missile name`.

use std::io::Write;

use clap::{ArgGroup, Args};
use lobshot_api::{Error, Pasted, Place, Result, bail};
use lobshot_missile::range::{Caution, Setup};
use lobshot_missile::{
    ANVIL_CHARACTERS, DVec3, EYE_HEIGHT, Goal, Hardware, Law, Name, Recipe, Warhead,
};
use serde::Serialize;

use super::one_of;
use crate::outcome::{Outcome, Status, warn, write_json};

#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true))]
pub struct Arguments {
    /// A name to check or to start from, such as `straight` or 'm/10/entity?ent=pig'
    #[arg(group = "goal")]
    name: Option<String>,
    /// Fly to these coordinates; a line from F3+C or F3+I will do
    #[arg(long, value_name = "X,Y,Z", group = "goal")]
    to: Option<Place>,
    /// Fly to a kind of entity, such as player or pig; without an id, to any living thing
    #[arg(long, value_name = "ID", group = "goal", num_args = 0..=1, default_missing_value = "")]
    entity: Option<String>,
    /// Fly to where the crosshair meets this height; needs no seeker
    #[arg(long, value_name = "Y", group = "goal")]
    ground: Option<f64>,
    /// Fly to this place first, and search for the entity there
    #[arg(long, value_name = "X,Y,Z", conflicts_with_all = ["name", "to", "ground"])]
    near: Option<Place>,
    /// Come down on the target from above
    #[arg(long)]
    top: bool,
    /// How to steer [default: predict]
    #[arg(long, value_parser = one_of::<Law>())]
    law: Option<Law>,
    /// Climb this high before anything else
    #[arg(long, value_name = "BLOCKS")]
    climb: Option<f64>,
    /// Burst at the nearest tick within this distance [default: 5]
    #[arg(long, value_name = "BLOCKS")]
    fuse: Option<f64>,
    /// The tick at which the motor stops [default: 60]
    #[arg(long, value_name = "TICK")]
    burn: Option<u32>,
    /// What bursts [default: tnt]
    #[arg(long, value_parser = one_of::<Warhead>())]
    warhead: Option<Warhead>,
    /// Where you will stand, to check that the rocket gets there
    #[arg(long, value_name = "X,Y,Z")]
    from: Option<Place>,
    /// What your rocket can pay, to check that it pays for its hardware
    #[arg(long)]
    budget: Option<u32>,
    /// The guidance server's number, NN in m/NN/ [default: the name's own, or else 0]
    #[arg(long, value_name = "NN")]
    server: Option<u8>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    /// What to type into the anvil.
    name: String,
    /// The same in full words, without the prefix.
    meaning: String,
    hardware: Hardware,
    cost: u32,
    recipe: Recipe,
    budget: u32,
    /// The most blocks that it can fly to a point as high as its launch.
    reach: Option<f64>,
    warnings: Vec<String>,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Outcome {
    let name = arguments.build()?;
    let typed = arguments.name.as_deref().unwrap_or_default().trim();
    let server = arguments
        .server
        .or(Name::split_prefix(typed).map(|(server, _)| server))
        .unwrap_or(0);
    let setup = arguments.setup(&name)?;
    let hardware = name.hardware();
    let places = [
        (&arguments.to, "--to"),
        (&arguments.near, "--near"),
        (&arguments.from, "--from"),
    ];
    let unused = places
        .iter()
        .filter_map(|(place, flag)| place.as_ref()?.unused(flag, &[]));
    let answer = Answer {
        name: name.for_anvil(server).map_err(Error::new)?,
        meaning: name.to_string(),
        cost: hardware.cost(),
        recipe: hardware.recipe(),
        budget: hardware.recipe().budget(),
        hardware,
        reach: setup.parts.reach(0.0, 0.0),
        warnings: setup
            .cautions()
            .iter()
            .map(ToString::to_string)
            .chain(unused)
            .collect(),
    };
    answer.warnings.iter().for_each(warn);
    if arguments.json {
        write_json(out, &answer)?;
        return Ok(Status::Done);
    }
    writeln!(out, "{}\n", answer.name)?;
    writeln!(
        out,
        "length    {} of an anvil's {ANVIL_CHARACTERS} characters",
        answer.name.len()
    )?;
    if !answer.name.ends_with(&answer.meaning) {
        writeln!(out, "in full   {}", answer.meaning)?;
    }
    writeln!(
        out,
        "hardware  a {}, which cost {}",
        answer.hardware, answer.cost
    )?;
    writeln!(out, "recipe    {}: budget {}", answer.recipe, answer.budget)?;
    writeln!(
        out,
        "or        1 paper, 1 gunpowder and any one star with a trail (diamond)"
    )?;
    writeln!(
        out,
        "server    MC_MISSILE_GUIDANCE_CONNECTION_IDS must list {server}"
    )?;
    if let Some(reach) = answer.reach {
        writeln!(out, "reach     at most {reach:.0} blocks over level ground")?;
    }
    writeln!(out, "note      {}", Caution::BeyondSimulation)?;
    Ok(Status::Done)
}

impl Arguments {
    /// The shot as far as the flags describe it.
    fn setup(&self, name: &Name) -> Result<Setup> {
        let mut setup = Setup::for_name(name);
        setup.budget = self.budget.unwrap_or(setup.budget);
        // Without --from the distance is unknown, and nothing is said of it.
        (setup.distance, setup.launch_height) = ([0.0; 2], EYE_HEIGHT);
        if let Some(from) = &self.from {
            if !matches!(
                name.goal,
                Goal::Coord(_) | Goal::Entity { near: Some(_), .. }
            ) {
                bail!("--from needs a place to measure to, from --to or --near");
            }
            // F3 gives a player's feet, and a rocket leaves from the eyes.
            setup.from = Some(place(from)? + DVec3::Y * EYE_HEIGHT);
        }
        Ok(setup)
    }

    fn build(&self) -> Result<Name> {
        let mut name = match (&self.name, &self.to, self.ground) {
            (Some(text), ..) => text.parse().map_err(Error::new)?,
            (_, Some(to), _) => Name::new(Goal::Coord(place(to)?)),
            (_, _, Some(height)) => Name::new(Goal::Ground(height)),
            _ => Name::new(Goal::Entity {
                kind: self.entity.clone().unwrap_or_default(),
                near: self.near.as_ref().map(place).transpose()?,
            }),
        };
        name.top |= self.top;
        name.law = self.law.unwrap_or(name.law);
        name.climb = self.climb.unwrap_or(name.climb);
        name.fuse = self.fuse.unwrap_or(name.fuse);
        name.burn_ticks = self.burn.unwrap_or(name.burn_ticks);
        name.warhead = self.warhead.unwrap_or(name.warhead);
        // Read as the server will read it, so that no flag can make a name that it refuses.
        name.to_string().parse().map_err(Error::new)
    }
}

/// To a tenth of a block, which is finer than a rocket flies. A pasted block means its top.
fn place(Place { point, .. }: &Place) -> Result<DVec3> {
    let mut place = DVec3::from(point.point()?);
    if point.pasted == Some(Pasted::Block) {
        place += DVec3::new(0.5, 1.0, 0.5);
    }
    Ok((place * 10.0).round() / 10.0)
}
