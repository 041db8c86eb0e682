//! Whether a bot can use a type of aircraft at all: a take-off, a circuit and a landing.

use super::envelope::TestFlight;
use crate::assets::AircraftType;
use crate::pilot::{Bot, Observation, Orders, Pilot, Skill};
use crate::sim::{AircraftId, Event};

const LONGEST_S: f64 = 900.0;
const CLIMB_OUT_S: f64 = 70.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trial {
    Landed,
    NeverLeft,
    NeverLanded,
}

impl Trial {
    pub fn fly(kind: AircraftType) -> Self {
        let (mut world, mut result) = (TestFlight::on_runway(kind).0, Self::NeverLeft);
        let [mut outward, mut homeward] =
            [Orders::Hold, Orders::Land].map(|orders| Bot::new(Skill::default(), orders, 0, 0));
        while result != Self::Landed && world.seconds() < LONGEST_S && world.aircraft[0].is_alive() {
            let pilot =
                if result == Self::NeverLeft || world.seconds() < CLIMB_OUT_S { &mut outward } else { &mut homeward };
            let command = pilot.fly(&Observation::new(&world, AircraftId(0)));
            for event in world.step(&[command]) {
                result = match event {
                    Event::TookOff { .. } => Self::NeverLanded,
                    Event::Landed { .. } => Self::Landed,
                    _ => result,
                };
            }
        }
        result
    }
}
