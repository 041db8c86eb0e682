//! What the Linux kernel's events mean for one device. The numbers are those of `input-event-codes.h`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::ui::input::{Axis, Button, Input, Press, Source};

pub const KEY: u16 = 1;
pub const ABSOLUTE: u16 = 3;
const JOYSTICK_BUTTONS: RangeInclusive<u16> = 0x120..=0x12f;
const GAMEPAD_SOUTH: u16 = 0x130;
/// Mice, tablets and touchpads have one of these.
const POINTER_BUTTONS: [RangeInclusive<u16>; 2] = [0x110..=0x117, 0x140..=0x14f];
const HAT: [u16; 2] = [0x10, 0x11];
/// Where an axis is also a button, it is down beyond this.
const PRESSED: f32 = 0.5;
/// The buttons that axes stand for are numbered from here, above every real one.
const FIRST_MADE_UP: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Gamepad,
    Joystick,
    /// Pedals, a throttle, a panel of switches.
    Other,
}

#[derive(Debug)]
pub struct Device {
    pub name: Arc<str>,
    shape: Shape,
    ranges: Vec<(u16, RangeInclusive<i32>)>,
    /// The made-up buttons that are down.
    down: Vec<u32>,
}

impl Device {
    /// Nothing for a keyboard, a mouse, a touchpad and the like.
    pub fn new(name: Arc<str>, keys: &[u16], ranges: Vec<(u16, RangeInclusive<i32>)>) -> Option<Self> {
        let has = |wanted: &RangeInclusive<u16>| keys.iter().any(|key| wanted.contains(key));
        let shape = match () {
            () if POINTER_BUTTONS.iter().any(has) => return None,
            () if keys.contains(&GAMEPAD_SOUTH) => Shape::Gamepad,
            () if has(&JOYSTICK_BUTTONS) => Shape::Joystick,
            () if ranges.iter().any(|it| it.0 < HAT[0]) => Shape::Other,
            () => return None,
        };
        Some(Self { name, shape, ranges, down: Vec::new() })
    }

    pub fn translate(&mut self, kind: u16, code: u16, value: i32, inputs: &mut Vec<Input>) {
        if kind == KEY && value != 2 {
            inputs.push(self.button(code.into(), standard_name(code), value == 1));
        }
        let Some((_, range)) = self.ranges.iter().find(|it| kind == ABSOLUTE && it.0 == code) else { return };
        let (low, high) = (*range.start() as f32, *range.end() as f32);
        let level = (2.0 * (value as f32 - low) / (high - low).max(1.0) - 1.0).clamp(-1.0, 1.0);
        let pad = self.shape == Shape::Gamepad;
        let ends = match code {
            0x10 => if pad { ["pad left", "pad right"] } else { ["hat left", "hat right"] }.map(Some),
            0x11 => if pad { ["pad up", "pad down"] } else { ["hat up", "hat down"] }.map(Some),
            _ if pad => [None, self.trigger_name(code)],
            _ => [None; 2],
        };
        for (end, name) in
            ends.into_iter().enumerate().filter(|(_, name)| name.is_some() || (0x12..=0x17).contains(&code))
        {
            let number = FIRST_MADE_UP + 2 * u32::from(code) + end as u32;
            let pressed =
                if end == 0 { level < -PRESSED } else { level > if code >= HAT[0] { PRESSED } else { -PRESSED } };
            if pressed != self.down.contains(&number) {
                self.down.retain(|&it| it != number);
                self.down.extend(pressed.then_some(number));
                inputs.push(self.button(number, name, pressed));
            }
        }
        if code < HAT[0] || code > 0x17 {
            // A throttle reads least when it is pushed forward.
            let (source, usually) = (Source { device: self.name.clone(), number: code.into() }, self.usual_job(code));
            inputs.push(Input::Axis {
                source,
                usually,
                value: if usually == Some(Axis::Throttle) { -level } else { level },
            });
        }
    }

    fn button(&self, number: u32, standard: Option<&str>, pressed: bool) -> Input {
        let button = Button::Device(self.name.clone(), number);
        if pressed {
            Input::Press(Press { button, alias: standard.and_then(Button::named), repeated: false })
        } else {
            Input::Release(button)
        }
    }

    fn has_axis(&self, code: u16) -> bool {
        self.ranges.iter().any(|it| it.0 == code)
    }

    /// A pad has its right stick on RX and RY and its triggers on Z and RZ; or else the stick on Z and RZ,
    /// and the triggers on BRAKE and GAS.
    fn trigger_name(&self, code: u16) -> Option<&'static str> {
        match (code, self.has_axis(3)) {
            (2, true) | (10, _) => Some("pad l2"),
            (5, true) | (9, _) => Some("pad r2"),
            _ => None,
        }
    }

    fn usual_job(&self, code: u16) -> Option<Axis> {
        match (self.shape, code) {
            (Shape::Gamepad | Shape::Joystick, 0) => Some(Axis::Roll),
            (Shape::Gamepad | Shape::Joystick, 1) => Some(Axis::Pitch),
            (Shape::Gamepad, 2..=5) if self.trigger_name(code).is_some() => None,
            (Shape::Gamepad, 2 | 3) => Some(Axis::LookAcross),
            (Shape::Gamepad, 4 | 5) => Some(Axis::LookDown),
            (Shape::Gamepad, _) => None,
            (_, 6) => Some(Axis::Throttle),
            (Shape::Joystick, 2) if !self.has_axis(6) => Some(Axis::Throttle),
            (_, 5) => Some(Axis::Rudder),
            (_, 7) if !self.has_axis(5) => Some(Axis::Rudder),
            _ => None,
        }
    }
}

fn standard_name(code: u16) -> Option<&'static str> {
    Some(match code {
        0x120 => "joystick trigger",
        0x121 => "joystick thumb",
        0x130 => "pad a",
        0x131 => "pad b",
        0x133 => "pad x",
        0x134 => "pad y",
        0x136 => "pad l1",
        0x137 => "pad r1",
        0x138 => "pad l2",
        0x139 => "pad r2",
        0x13a => "pad select",
        0x13b => "pad start",
        0x13d => "pad l3",
        0x13e => "pad r3",
        0x220 => "pad up",
        0x221 => "pad down",
        0x222 => "pad left",
        0x223 => "pad right",
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
