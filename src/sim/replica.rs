//! What a client does with its copy of a server's world. It predicts and shows, and settles nothing.

use glam::Vec3;

use super::flight::{self, Outdoors};
use super::{Aircraft, Command, Event, TICK_S, World, guns};
use crate::math::GRAVITY;
use crate::math::lanes::Level;

impl World {
    fn outdoors(&self, tick: u64) -> Outdoors<'_> {
        Outdoors { terrain: &self.terrain, conditions: &self.conditions, breeze: self.wind, tick, level: Level::new() }
    }

    /// Flies an aircraft through that tick, just as the server will. Returns whether it crashed.
    pub fn predict(&self, aircraft: &mut Aircraft, command: Command, tick: u64) -> bool {
        let mut has_crashed = false;
        flight::advance(std::slice::from_mut(aircraft), &[command], &self.outdoors(tick), |_, flown| {
            has_crashed = flown.crashed;
        });
        has_crashed
    }

    /// Works out the air of an aircraft of which only the motion at that tick is known.
    pub fn infer_air(&self, aircraft: &mut Aircraft, acceleration: Vec3, tick: u64) {
        aircraft.meet_air(self.outdoors(tick).wind_around(aircraft));
        let (to_body, velocity) = (aircraft.pose.attitude.conjugate(), aircraft.velocity);
        aircraft.air.path_spin = to_body * velocity.cross(acceleration) / velocity.length_squared().max(1.0);
        aircraft.air.load = (to_body * (acceleration / GRAVITY + Vec3::Z)).z;
    }

    /// Moves the rounds and bombs by a tick, and fires the guns whose triggers are held.
    pub fn show_gunfire(&mut self) {
        self.tracks.follow(&self.aircraft);
        self.move_bullets();
        for aircraft in self.aircraft.iter_mut().filter(|it| it.is_alive() && it.shows()) {
            aircraft.gun_wait_s = (aircraft.gun_wait_s - TICK_S).max(-TICK_S);
            let rounds = aircraft.rounds;
            if let Some(bullet) = guns::fire(aircraft, &mut self.chances.guns) {
                self.bullets.push(bullet);
                self.events.push(Event::Fired { by: aircraft.id });
            }
            // The server does the counting.
            aircraft.rounds = rounds;
        }
        for bomb in &mut self.bombs {
            bomb.fall_for(TICK_S);
        }
        self.bombs.retain(|it| !self.terrain.is_under(it.position));
    }
}
