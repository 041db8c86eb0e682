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
const X: u16 = 0;
const Y: u16 = 1;
const Z: u16 = 2;
const RX: u16 = 3;
const RY: u16 = 4;
const RZ: u16 = 5;
const THROTTLE: u16 = 6;
const RUDDER: u16 = 7;
const GAS: u16 = 9;
const BRAKE: u16 = 10;
const HAT_X: u16 = 0x10;
const HAT_Y: u16 = 0x11;
const HATS: RangeInclusive<u16> = HAT_X..=0x17;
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
            () if ranges.iter().any(|it| it.0 < HAT_X) => Shape::Other,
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
        self.move_as_buttons(code, level, inputs);
        if !HATS.contains(&code) {
            // A throttle reads least when it is pushed forward.
            let (source, usually) = (Source { device: self.name.clone(), number: code.into() }, self.usual_job(code));
            inputs.push(Input::Axis {
                source,
                usually,
                value: if usually == Some(Axis::Throttle) { -level } else { level },
            });
        }
    }

    /// Each end of a hat is a button, and so is a pad's trigger.
    fn move_as_buttons(&mut self, code: u16, level: f32, inputs: &mut Vec<Input>) {
        let (pad, is_hat) = (self.shape == Shape::Gamepad, HATS.contains(&code));
        let names = match code {
            HAT_X => if pad { ["pad left", "pad right"] } else { ["hat left", "hat right"] }.map(Some),
            HAT_Y => if pad { ["pad up", "pad down"] } else { ["hat up", "hat down"] }.map(Some),
            _ if pad => [None, self.trigger_name(code)],
            _ => [None; 2],
        };
        // A trigger rests at one end, and a hat in the middle.
        let are_down = [level < -PRESSED, level > if is_hat { PRESSED } else { -PRESSED }];
        for (end, (name, pressed)) in names.into_iter().zip(are_down).enumerate() {
            let number = FIRST_MADE_UP + 2 * u32::from(code) + end as u32;
            if (is_hat || name.is_some()) && pressed != self.down.contains(&number) {
                self.down.retain(|&it| it != number);
                self.down.extend(pressed.then_some(number));
                inputs.push(self.button(number, name, pressed));
            }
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
        match (code, self.has_axis(RX)) {
            (Z, true) | (BRAKE, _) => Some("pad l2"),
            (RZ, true) | (GAS, _) => Some("pad r2"),
            _ => None,
        }
    }

    fn usual_job(&self, code: u16) -> Option<Axis> {
        match (self.shape, code) {
            (Shape::Gamepad | Shape::Joystick, X) => Some(Axis::Roll),
            (Shape::Gamepad | Shape::Joystick, Y) => Some(Axis::Pitch),
            (Shape::Gamepad, Z..=RZ) if self.trigger_name(code).is_some() => None,
            (Shape::Gamepad, Z | RX) => Some(Axis::LookAcross),
            (Shape::Gamepad, RY | RZ) => Some(Axis::LookDown),
            (Shape::Gamepad, _) => None,
            (_, THROTTLE) => Some(Axis::Throttle),
            (Shape::Joystick, Z) if !self.has_axis(THROTTLE) => Some(Axis::Throttle),
            (_, RZ) => Some(Axis::Rudder),
            (_, RUDDER) if !self.has_axis(RZ) => Some(Axis::Rudder),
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
