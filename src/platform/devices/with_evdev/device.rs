//! One device's events, turned into the game's inputs.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::codes::*;
use super::description::{Description, Shape};
use super::mapping::{Mapping, Part, RightStick};
use crate::input::{Button, Input, Press, Source};

/// Settings name the buttons that axes stand for, and the axes that buttons stand for, by numbers from here up.
const FIRST_MADE_UP: u32 = 1000;
/// An axis within this of the middle does no harm, whether or not its value is real.
const CENTRED: f32 = 0.1;
/// An axis that moves by less than this has not been touched.
const JITTER: f32 = 0.02;
/// So that a device that never falls silent cannot hold up a frame. Each read gives 32 events or more.
const MAX_READS: usize = 256;

/// A port is a device's open file.
pub trait Port {
    /// Some of the events that are waiting, or `WouldBlock`.
    fn read(&mut self) -> io::Result<Vec<Event>>;
    /// An event for every key and axis, with its present value.
    fn state(&self) -> io::Result<Vec<Event>>;
}

/// The kernel holds 0 for an axis until its first report, and things that only pass as joysticks hold any value for
/// ever. So an axis that is off centre counts only once it has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Trust {
    Unreported,
    RestingAt(f32),
    Live,
}

#[derive(Debug)]
pub struct Device {
    pub name: Arc<str>,
    description: Description,
    shape: Shape,
    mapping: Mapping,
    /// Whether it is a pad that has not yet shown which of its axes are the triggers.
    undecided: bool,
    axes: BTreeMap<u16, (i32, Trust)>,
    keys: Vec<u16>,
    /// The buttons that the game has been told are down, with the standard name that each was given.
    down: BTreeMap<u32, Option<&'static str>>,
}

impl Device {
    /// `state` is as [`Port::state`] gives it. With no `mapping` from the player, one is worked out.
    pub fn new(
        name: Arc<str>,
        description: Description,
        mapping: Option<Mapping>,
        state: &[Event],
        inputs: &mut Vec<Input>,
    ) -> Self {
        let shape = description.shape().unwrap_or(Shape::Other);
        let undecided = mapping.is_none() && shape == Shape::Gamepad;
        let mapping = mapping.unwrap_or_else(|| Mapping::of_controls(&description, shape));
        let (axes, keys, down) = Default::default();
        let mut device = Self { name, description, shape, mapping, undecided, axes, keys, down };
        for &(_, code, value) in state.iter().filter(|it| it.0 == ABSOLUTE) {
            let trust = match device.scaled(code, value) {
                level if level.abs() < CENTRED => Trust::Live,
                _ if value == 0 => Trust::Unreported,
                level => Trust::RestingAt(level),
            };
            device.axes.insert(code, (value, trust));
        }
        device.decide();
        inputs.push(Input::Plugged(device.name.clone()));
        for &(code, _, reversed) in &device.mapping.axes {
            if reversed != device.is_flipped(code) {
                inputs.push(Input::Reversed(device.source(code.into())));
            }
        }
        for &code in device.axes.keys() {
            device.send_axis(code, inputs);
        }
        device
    }

    /// Reads all that is waiting. It fails when the device has gone.
    pub fn read(&mut self, port: &mut impl Port, inputs: &mut Vec<Input>) -> io::Result<()> {
        let mut dropped = false;
        for _ in 0..MAX_READS {
            match port.read() {
                Ok(events) => {
                    for event in events {
                        dropped |= (event.0, event.1) == (SYNC, DROPPED);
                        self.translate(event, inputs);
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        // The kernel's queue overflowed, and a release may be among what was lost.
        if dropped {
            for event in port.state()? {
                self.translate(event, inputs);
            }
        }
        Ok(())
    }

    fn translate(&mut self, (kind, code, value): Event, inputs: &mut Vec<Input>) {
        match kind {
            SYNC if code == REPORT => self.decide(),
            KEY if (value != 0) != self.keys.contains(&code) => {
                self.keys.retain(|&it| it != code);
                if value != 0 {
                    self.keys.push(code);
                }
                self.update(Part::Key(code), inputs);
                self.send_halves(|part| part == Part::Key(code), inputs);
            }
            ABSOLUTE => self.move_axis(code, value, inputs),
            _ => {}
        }
    }

    fn decide(&mut self) {
        if self.undecided {
            let right_stick = RightStick::of(&self.description, |code| self.level(code));
            (self.mapping, self.undecided) =
                (Mapping::of_gamepad(&self.description, right_stick), right_stick.is_none());
        }
    }

    fn move_axis(&mut self, code: u16, value: i32, inputs: &mut Vec<Input>) {
        let level = self.scaled(code, value);
        let Some((held, trust)) = self.axes.get_mut(&code).filter(|it| it.0 != value) else { return };
        *held = value;
        *trust = match *trust {
            _ if level.abs() < CENTRED => Trust::Live,
            Trust::Unreported => Trust::RestingAt(level),
            Trust::RestingAt(rest) if (level - rest).abs() < JITTER => Trust::RestingAt(rest),
            _ => Trust::Live,
        };
        let is_of_axis = |part| matches!(part, Part::Travel(it, ..) if it == code);
        let mut parts: Vec<Part> = self.mapping.buttons.iter().map(|it| it.0).filter(|&it| is_of_axis(it)).collect();
        if HATS.contains(&code) && parts.is_empty() {
            parts = vec![Part::Travel(code, 0, -1), Part::Travel(code, 0, 1)];
        }
        for part in parts {
            self.update(part, inputs);
        }
        self.send_halves(is_of_axis, inputs);
        self.send_axis(code, inputs);
    }

    /// Presses or releases the button that a part stands for, if that has changed.
    fn update(&mut self, part: Part, inputs: &mut Vec<Input>) {
        let (number, threshold) = match part {
            Part::Key(code) => (code.into(), 0.5),
            // A trigger should act early in its travel.
            Part::Travel(code, from, to) => {
                (FIRST_MADE_UP + 2 * u32::from(code) + u32::from(to > from), if from * to < 0 { 0.25 } else { 0.5 })
            }
        };
        let button = Button::Device(self.name.clone(), number);
        if self.travel(part) <= threshold {
            if self.down.remove(&number).is_some() {
                inputs.push(Input::Release(button));
            }
        } else if !self.down.contains_key(&number) {
            // Some pads send one control both as a button and as an axis, and it must count once.
            let name = self.mapping.buttons.iter().find(|it| it.0 == part).map(|it| it.1);
            let name = name.filter(|&name| self.down.values().all(|it| *it != Some(name)));
            self.down.insert(number, name);
            inputs.push(Input::Press(Press { alias: name.and_then(Button::named), ..Press::of(button) }));
        }
    }

    fn send_axis(&self, code: u16, inputs: &mut Vec<Input>) {
        let usually = self.mapping.axes.iter().find(|it| it.0 == code).map(|it| it.1);
        if self.axes[&code].1 == Trust::Live && (usually.is_some() || !HATS.contains(&code)) {
            let value = if self.is_flipped(code) { -self.level(code) } else { self.level(code) };
            inputs.push(Input::Axis { source: self.source(code.into()), usually, value });
        }
    }

    /// Sends the sticks that any of the parts that have `moved` push.
    fn send_halves(&self, moved: impl Fn(Part) -> bool, inputs: &mut Vec<Input>) {
        for &(_, axis, _) in self.mapping.halves.iter().filter(|it| moved(it.0)) {
            let halves = self.mapping.halves.iter().filter(|it| it.1 == axis);
            let value = halves.map(|&(part, _, sign)| self.travel(part) * f32::from(sign)).sum();
            inputs.push(Input::Axis { source: self.source(FIRST_MADE_UP + axis as u32), usually: Some(axis), value });
        }
    }

    /// These are sent with their sign turned over, whatever their job. Settings that name an axis rely on it.
    fn is_flipped(&self, code: u16) -> bool {
        match self.shape {
            Shape::Gamepad => false,
            Shape::Joystick if !self.description.has_axis(THROTTLE) => code == Z,
            Shape::Joystick | Shape::Other => code == THROTTLE,
        }
    }

    fn source(&self, number: u32) -> Source {
        Source { device: self.name.clone(), number }
    }

    /// Scales a value to run from -1 to 1.
    fn scaled(&self, code: u16, value: i32) -> f32 {
        let (low, high) = self.description.range(code).map_or((0.0, 0.0), |it| (*it.start() as f32, *it.end() as f32));
        (2.0 * (value as f32 - low) / (high - low).max(1.0) - 1.0).clamp(-1.0, 1.0)
    }

    fn level(&self, code: u16) -> f32 {
        self.axes.get(&code).map_or(0.0, |it| self.scaled(code, it.0))
    }

    /// The travel runs from 0 to 1.
    fn travel(&self, part: Part) -> f32 {
        match part {
            Part::Key(code) => f32::from(self.keys.contains(&code)),
            Part::Travel(code, from, to) => {
                ((self.level(code) - f32::from(from)) / f32::from(to - from)).clamp(0.0, 1.0)
            }
        }
    }
}
