//! The client's own aircraft, which answers the stick at once.
//!
//! Each snapshot says where the server had it a round trip ago. The inputs since then are flown again from there, by the
//! simulation's own function. What that changes is a correction, which is shown as a fading error and never as a jump.

use std::collections::VecDeque;

use super::paths::{Error, fill};
use crate::formats::recording::Recorded;
use crate::net::protocol::{Input, Seat};
use crate::net::rows::Row;
use crate::sim::{Aircraft, Command, World};
use glam::Vec3;

/// No round trip that is worth playing on is longer.
const REMEMBERED_TICKS: usize = 128;

#[derive(Clone, Copy)]
pub struct Made {
    pub tick: u64,
    pub input: Input,
    /// The clock had this lead then.
    pub lead: f64,
}

#[derive(Default)]
pub struct Prediction {
    /// The oldest is first, and there is no gap.
    pub inputs: VecDeque<Made>,
    own: Option<Own>,
    error: Error,
    /// Whether the trigger works the bombs, so that the guns stay quiet.
    pub bombs_selected: bool,
}

struct Own {
    aircraft: Aircraft,
    tick: u64,
    is_steered: bool,
    /// It then waits for the server's word, and does not fly on under the ground.
    has_crashed: bool,
}

impl Own {
    fn fly_to(&mut self, tick: u64, inputs: &VecDeque<Made>, bombs_selected: bool, world: &World) {
        self.tick = self.tick.max(tick.saturating_sub(REMEMBERED_TICKS as u64));
        while self.tick < tick {
            self.tick += 1;
            let place = inputs.front().and_then(|first| self.tick.checked_sub(first.tick));
            let mut command = self.aircraft.controls;
            if let Some(input) = place.and_then(|it| inputs.get(it as usize)).map(|it| it.input.unpacked()) {
                self.is_steered |= input.overrides;
                command.fire = input.trigger && !bombs_selected;
                if self.is_steered {
                    input.work(&mut command);
                    command = Command { roll: input.stick.x, pitch: input.stick.y, yaw: input.stick.z, ..command };
                }
            }
            self.has_crashed = self.has_crashed || world.predict(&mut self.aircraft, command, self.tick);
        }
    }
}

impl Prediction {
    /// Returns the aircraft as it is to be shown.
    pub fn shown(&self) -> Option<Aircraft> {
        self.own.as_ref().map(|it| Aircraft { pose: self.error.shown(it.aircraft.pose), ..it.aircraft.clone() })
    }

    pub fn aircraft(&self) -> Option<&Aircraft> {
        self.own.as_ref().map(|it| &it.aircraft)
    }

    pub fn advance(&mut self, made: Made, world: &World) {
        if self.inputs.back().is_some_and(|it| it.tick + 1 != made.tick) {
            self.inputs.clear();
        }
        if self.inputs.len() == REMEMBERED_TICKS {
            self.inputs.pop_front();
        }
        self.inputs.push_back(made);
        self.error.fade();
        if let Some(own) = &mut self.own {
            own.fly_to(made.tick, &self.inputs, self.bombs_selected, world);
        }
    }

    /// Takes the server's word for a tick. Returns by how many metres that moved a living aircraft at the present one.
    pub fn correct(&mut self, word: Option<(Seat, &Row)>, tick: u64, world: &World) -> Option<f32> {
        let before = self.own.take();
        let (seat, row) = word?;
        let mut aircraft = Aircraft::blank(seat.aircraft, &world.content);
        let before = before.filter(|it| it.aircraft.id == aircraft.id);
        if let Some(before) = &before {
            aircraft.clone_from(&before.aircraft);
        }
        fill(&mut aircraft, row, &world.content);
        world.infer_air(&mut aircraft, Vec3::ZERO, tick);
        let own = self.own.insert(Own { aircraft, tick, is_steered: seat.is_steered, has_crashed: false });
        own.fly_to(world.tick, &self.inputs, self.bombs_selected, world);
        let Some(before) = before.filter(|it| it.tick == own.tick) else {
            self.error = Error::default();
            return None;
        };
        self.error.absorb(before.aircraft.pose, own.aircraft.pose);
        let is_one_flight = before.aircraft.is_alive() && own.aircraft.is_alive();
        is_one_flight.then(|| before.aircraft.pose.position.distance(own.aircraft.pose.position))
    }
}
