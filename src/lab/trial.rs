//! Whether a bot can use a type of aircraft at all.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::vec3;

use crate::assets::{AircraftType, Content};
use crate::pilot::{Bot, Observation, Orders, Pilot, Skill};
use crate::sim::{Aircraft, AircraftId, Camp, Event, World};
use crate::terrain::{Airfield, Terrain};

const LONGEST_S: f64 = 2400.0;
const CLIMB_OUT_S: f64 = 40.0;

/// How far a bot got, in the order of a sortie.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Trial {
    NeverLeft,
    NeverLanded,
    Landed,
    Parked,
}

impl Trial {
    /// Flies from a stand back to a stand, with bombs, in the strongest wind from behind and across.
    pub fn sortie(content: &Arc<Content>, kind: AircraftType) -> Self {
        let terrain = Terrain::flat();
        let stand = terrain.airfields()[0].to_world(Airfield::stand(0));
        let aircraft = Aircraft::parked(AircraftId(0), Camp::default(), content.airframe(kind), stand, FRAC_PI_2);
        let mut world = World::new(content.clone(), 0, Arc::new(terrain), vec![aircraft]);
        world.wind = vec3(0.6, 0.8, 0.0) * World::strongest_wind(content);
        Self::fly(world)
    }

    fn fly(mut world: World) -> Self {
        let (mut result, mut turn_back_at) = (Self::NeverLeft, f64::MAX);
        let [mut outward, mut homeward] =
            [Orders::Hold, Orders::Land].map(|orders| Bot::new(Skill::default(), orders, 0, 0));
        while result < Self::Parked && world.seconds() < LONGEST_S && world.aircraft[0].is_alive() {
            let (now, pilot) =
                (world.seconds(), if world.seconds() < turn_back_at { &mut outward } else { &mut homeward });
            let command = pilot.fly(&Observation::new(&world, AircraftId(0)));
            for event in world.step(&[command]) {
                match event {
                    Event::TookOff { .. } if result == Self::NeverLeft => {
                        (result, turn_back_at) = (Self::NeverLanded, now + CLIMB_OUT_S);
                    }
                    Event::Landed { .. } => result = Self::Landed,
                    _ => {}
                }
            }
            if result == Self::Landed && world.aircraft[0].serviced {
                result = Self::Parked;
            }
        }
        result
    }
}
