//! `lobshot design`: what cannon to build.

use std::io::Write;

use clap::{Arg, Args};
use lobshot_api::cannon::{self, DesignRequest};

use crate::guns::{GunFlags, caution, say};
use crate::outcome::{Outcome, Status, write_json};
use crate::table::{Column, Output, Table};

#[derive(Args)]
#[command(
    after_help = "Example:\n  lobshot design --range 900 --within 5",
    mut_args(for_design)
)]
pub struct Arguments {
    #[command(flatten)]
    request: DesignRequest,
    #[command(flatten)]
    gun: GunFlags,
    #[command(flatten)]
    output: Output,
}

/// Hides the flags that say where a cannon stands or how it turns, and those of other weapons.
fn for_design(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "length" => {
            flag.help("The most blocks from the pivot to the muzzle that there is room for")
        }
        "mount" | "pivot" | "facing" | "yaw_limits" | "barrels" | "autocannon" | "handles"
        | "drop_mortar" | "rpm" | "tolerance" | "create_version" => flag.hide(true),
        _ => flag,
    }
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Outcome {
    let Arguments {
        mut request,
        gun,
        output,
    } = arguments;
    (request.gun, request.datapacks) = gun.resolve()?;
    let answer = cannon::design(&request)?;
    let status = Status::of_shots(!answer.designs.is_empty());
    if output.json {
        write_json(out, &answer)?;
        return Ok(status);
    }
    let mut columns = Vec::from(["material", "breech"].map(Column::text));
    columns.extend(["length", "chambers", "barrels", "charges"].map(Column::number));
    columns.push(Column::text("arc"));
    columns.extend(["pitch", "±side", "±range"].map(Column::number));
    columns.push(Column::text("note"));
    let mut table = Table::new(output.format, columns);
    for design in &answer.designs {
        table
            .text(&design.material)
            .text(design.breech.map_or("", |breech| breech.name()));
        for count in [
            design.length,
            design.chamber_blocks,
            design.barrel_blocks,
            design.charges,
        ] {
            table.number(count.into(), 0);
        }
        table.text(design.arc).number(design.pitch, 2);
        table
            .number(design.scatter.across, 1)
            .optional(design.scatter.along.filter(|_| design.lands), 1);
        let version = design.least_version.as_ref();
        let notes = [
            version.map(|least| format!("needs version {least} or later")),
            (!design.lands).then(|| "hits only a target that stands upright".to_owned()),
        ];
        table.end_row_with(&Vec::from_iter(notes.into_iter().flatten()).join("; "));
    }
    say(
        out,
        output.format,
        answer.assumed.lines().into_iter().chain([String::new()]),
    )?;
    if !answer.designs.is_empty() {
        table.write(out)?;
        say(out, output.format, [String::new()])?;
    }
    say(out, output.format, [answer.advice])?;
    caution(out, output.format, &answer.warnings)?;
    Ok(status)
}
