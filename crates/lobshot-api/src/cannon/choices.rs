//! What a player may settle about each shot, for one answer or for a whole program.

use lobshot_cannons::Orders;
use lobshot_cannons::fuze::{BadBurst, Burst, FuzeKind};
use serde::{Deserialize, Serialize};

use super::checks::{one_of, within, wrong};
use super::setup::Setup;
use crate::Result;
use crate::shot::Arc;

/// The arc and the burst.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// The arc to take.
    #[cfg_attr(feature = "clap", arg(long, value_name = "low|high"))]
    pub arc: Option<Arc>,
    /// Bursts the shell this far above the target.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = crate::numbers::number))]
    pub burst_height: Option<f64>,
    /// The kind of fuze: timed (the default), proximity or impact.
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub fuze: Option<String>,
}

impl Choices {
    pub(super) fn names_a_burst(&self) -> bool {
        self.fuze.is_some() || self.burst_height.is_some()
    }

    pub(super) fn orders(&self, setup: &Setup) -> Result<Orders> {
        let mut orders = setup.orders();
        orders.arc = self.arc.map(Into::into);
        if !self.names_a_burst() {
            return Ok(orders);
        }
        let height = self.burst_height.unwrap_or(Burst::USUAL.height);
        let height = within("burst_height", height, 0.0..=1000.0)?;
        let kind = one_of("fuze", self.fuze.as_deref(), FuzeKind::ALL, FuzeKind::name)?;
        let (kind, shell) = (kind.unwrap_or(Burst::USUAL.kind), &setup.assumed.shell);
        let burst = Burst { kind, height }.fitted(setup.cannon.shell.fuze_well);
        orders.burst = Some(burst.or_else(|bad| match bad {
            BadBurst::NoWell => wrong("fuze", format!("`{shell}` takes no fuze")),
            BadBurst::NeedsTimer => wrong(
                "fuze",
                format!("such a fuze does not trigger in the base of `{shell}`; use a timed one"),
            ),
            BadBurst::ImpactInAir => {
                wrong("burst_height", "an impact fuze cannot burst in the air")
            }
        })?);
        Ok(orders)
    }
}
