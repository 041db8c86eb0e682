//! What this machine lends to a battle: its threads, and its programs as robots.

use anyhow::Result;
use clap::{Args, value_parser};

use super::contest_flags::RobotFlags;
use super::values::MAX_THREADS;
use crate::battle::{Battle, Setup};
use crate::robot::RobotOptions;
use crate::session::Session;

#[derive(Debug, Args)]
pub struct MachineFlags {
    /// How many threads may work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub robots: RobotFlags,
}

impl MachineFlags {
    /// Starts its robots too, whose standard error is passed on if it `echoes`.
    pub fn session(&self, setup: &Setup, echoes: bool) -> Result<Session> {
        let mut session = Session::new(Battle::new(setup));
        if let Some(squadrons) = self.robots.squadrons(RobotOptions { echoes, ..self.robots.options() }) {
            squadrons.join(&mut session)?;
        }
        Ok(session)
    }
}
