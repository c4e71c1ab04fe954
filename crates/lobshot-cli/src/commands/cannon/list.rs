//! `lobshot cannon --targets`.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use lobshot_api::Result;
use lobshot_api::cannon::{CannonRequest, CannonShots, GunLog, TargetList, entries};
use lobshot_api::rows::{Dimensions, Row};
use lobshot_cannons::Steering;

use crate::outcome::{Outcome, tell, warn};
use crate::table::{Column, Output, Table};
use crate::targets::{self, Answers};

struct List<'a> {
    list: RwLock<TargetList>,
    steering: Steering,
    in_order: bool,
    save: &'a (dyn Fn(&GunLog) -> Result<()> + Sync),
    has_saved: AtomicBool,
}

/// Answers the list at `path`, and gives `save` the gun's log as it goes.
pub fn run(
    request: &CannonRequest,
    path: &Path,
    in_order: bool,
    save: &(dyn Fn(&GunLog) -> Result<()> + Sync),
    output: Output,
    out: &mut dyn Write,
) -> Outcome {
    let list = TargetList::new(request, output.json)?;
    let steering = list.steering();
    list.preamble().iter().for_each(|line| tell("note", line));
    list.warnings()
        .iter()
        .for_each(|warning| warn(&warning.message));
    if !in_order && matches!(steering, Steering::Shafts | Steering::Gearshifts) {
        tell(
            "note",
            "every row's turn counts from the same angles; --in-order counts each from the row before",
        );
    }
    let list = List {
        list: RwLock::new(list),
        steering,
        in_order,
        save,
        has_saved: AtomicBool::new(false),
    };
    let dimensions = match request.world {
        Some(_) => Dimensions::Either,
        None => Dimensions::Three,
    };
    targets::run(&list, path, dimensions, output, out)
}

impl Answers for List<'_> {
    type Answer = CannonShots;

    fn answer(&self, rows: &[Row]) -> impl IntoIterator<Item = Result<CannonShots>> {
        // Each answer is written before the next is made, so that they all use the same memory.
        let shared =
            (!self.in_order).then(|| self.list.read().unwrap_or_else(PoisonError::into_inner));
        rows.iter().map(move |row| match &shared {
            Some(list) => list.aim(row),
            None => (self.list.write().unwrap_or_else(PoisonError::into_inner)).aim_next(row),
        })
    }

    fn has_shot(answer: &CannonShots) -> bool {
        !answer.shots.is_empty()
    }

    fn uses_dimension(&self) -> bool {
        true
    }

    fn after_printing(&self) -> Outcome<()> {
        // Only a list in order goes on changing the log.
        if self.in_order || !self.has_saved.swap(true, Ordering::Relaxed) {
            (self.save)(
                self.list
                    .read()
                    .unwrap_or_else(PoisonError::into_inner)
                    .log(),
            )?;
        }
        Ok(())
    }

    fn is_ordered(&self) -> bool {
        self.in_order
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::text("name")];
        columns.extend(["x", "y", "z", "charges"].map(Column::number));
        columns.push(Column::text("arc"));
        columns.extend(["pitch", "yaw", "turn", "seconds", "fuze"].map(Column::number));
        if self.steering == Steering::Shafts {
            columns.extend(["pitch shaft", "yaw shaft"].map(Column::number));
        }
        columns.push(Column::number("miss"));
        if self.steering == Steering::Gearshifts {
            columns.extend(["pitch gearshift", "yaw gearshift"].map(Column::text));
        }
        columns.extend(["best", "note"].map(Column::text));
        columns
    }

    fn add_rows(&self, row: &Row, answer: &CannonShots, table: &mut Table) {
        let start = |table: &mut Table, charges: Option<u32>| {
            table.text(&row.name);
            let mut position = row.position;
            if let Some((column, [_, y, _])) = position.column().zip(answer.target) {
                position = column;
                (position.values[1], position.whole[1]) = (y, false);
            }
            for (value, whole) in position.values.into_iter().zip(position.whole) {
                table.number(value, if whole { 0 } else { 2 });
            }
            table.optional(charges.map(f64::from), 0);
        };
        for (index, shot) in answer.shots.iter().enumerate() {
            start(table, shot.charges);
            table.text(shot.exact.arc);
            for value in [
                shot.exact.pitch,
                shot.exact.yaw,
                shot.turn,
                shot.exact.seconds,
            ] {
                table.number(value, 2);
            }
            let fuze = shot.fuze.and_then(|fuze| fuze.ticks.or(fuze.blocks));
            table.optional(fuze.map(f64::from), 0);
            if self.steering == Steering::Shafts {
                table.optional(shot.shaft.map(|shaft| shaft.pitch.into()), 0);
                table.optional(shot.shaft.map(|shaft| shaft.yaw.into()), 0);
            }
            table.number(shot.miss, 2);
            if self.steering == Steering::Gearshifts {
                let lines = shot.gearshifts.as_ref();
                let lines = lines
                    .map(|both| both.map(|lines| entries(lines)))
                    .unwrap_or_default();
                table.text(&lines.pitch).text(&lines.yaw);
            }
            table.text(if answer.recommended == Some(index) {
                "best"
            } else {
                ""
            });
            table.end_row_with(&shot.note);
        }
        if let ([], [refused, ..]) = (&answer.shots[..], &answer.refused[..]) {
            start(table, refused.charges);
            table.end_row_with(&refused.why.message);
        }
    }
}
