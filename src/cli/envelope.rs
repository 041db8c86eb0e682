//! `fachoda envelope`.

use std::io::{self, Write};

use anyhow::Result;

use crate::assets::Content;
use crate::lab::envelope::Envelope;
use crate::sim::Realism;

pub fn run(json: bool, realism: Realism, content: &Content) -> Result<()> {
    let mut out = io::stdout();
    if !json {
        writeln!(out, "Aircraft    Price  Stall m/s   Top m/s  Climb m/s  Turn deg/s  Roll deg/s  Take-off m")?;
    }
    for envelope in content.airframes.iter().map(|it| Envelope::measure(it, realism)) {
        if json {
            writeln!(out, "{}", serde_json::to_string(&envelope)?)?;
        } else {
            let Envelope { name, price, stall_mps, top_speed_mps, climb_mps, turn_deg_s, roll_deg_s, takeoff_m } =
                envelope;
            writeln!(
                out,
                "{name:<12}{price:>5}{stall_mps:>11.1}{top_speed_mps:>10.1}{climb_mps:>11.1}{turn_deg_s:>12.1}{roll_deg_s:>12.1}{takeoff_m:>12.0}"
            )?;
        }
    }
    Ok(())
}
