//! Which of a device's buttons and axes has which standard name or job, as far as its description tells.

use super::codes::*;
use super::description::{Description, Shape};
use crate::input::Axis;

/// Their drivers follow the kernel's `gamepad.rst`, where 0x133 is north. Xbox's and those like it use it for west.
const SONY_AND_NINTENDO: [u16; 2] = [0x054c, 0x057e];

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Key(u16),
    /// An axis, from the level at which it rests to that at which it is fully pressed.
    Travel(u16, i8, i8),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    pub buttons: Vec<(Part, &'static str)>,
    /// The flag says that the axis reads backwards.
    pub axes: Vec<(u16, Axis, bool)>,
    /// Parts that each push a stick one way, with that way's sign.
    pub halves: Vec<(Part, Axis, i8)>,
}

/// Which two of Z, RX, RY and RZ are a pad's right stick. The others are its triggers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RightStick {
    RxRy,
    ZRz,
}

impl RightStick {
    /// `level` gives where an axis is, from -1 to 1. It is nothing until the pad has shown which it is.
    pub fn of(pad: &Description, level: impl Fn(u16) -> f32) -> Option<Self> {
        let is_like_a_stick = |axis| pad.range(axis) == pad.range(X);
        // A stick rests in the middle and a trigger at its lowest, but all read 0 until the first report.
        let are_centred = |axes: [u16; 2]| axes.iter().all(|&it| level(it).abs() < 0.25);
        let are_let_go = |axes: [u16; 2]| axes.iter().all(|&it| level(it) < -0.9);
        if !pad.has_axis(RX) {
            Some(Self::ZRz)
        } else if !pad.has_axis(Z) || !pad.has_axis(RZ) || !is_like_a_stick(Z) {
            Some(Self::RxRy)
        } else if !is_like_a_stick(RX) {
            Some(Self::ZRz)
        } else if are_centred([RX, RY]) && are_let_go([Z, RZ]) {
            Some(Self::RxRy)
        } else if are_centred([Z, RZ]) && pad.range(Z).is_some_and(|it| *it.start() == 0 || are_let_go([RX, RY])) {
            Some(Self::ZRz)
        } else {
            None
        }
    }
}

impl Mapping {
    pub fn of_gamepad(pad: &Description, right_stick: Option<RightStick>) -> Self {
        let mut mapping = Self { axes: vec![(X, Axis::Roll, false), (Y, Axis::Pitch, false)], ..Self::default() };
        mapping.name_hat(["pad left", "pad right", "pad up", "pad down"]);
        mapping.name_keys(0x220, &["pad up", "pad down", "pad left", "pad right"]);
        mapping.name_triggers([BRAKE, GAS]);
        if let Some(right_stick) = right_stick {
            let (stick, triggers) =
                if right_stick == RightStick::RxRy { ([RX, RY], [Z, RZ]) } else { ([Z, RZ], [RX, RY]) };
            mapping.axes.extend([(stick[0], Axis::LookAcross, false), (stick[1], Axis::LookDown, false)]);
            if !pad.has_axis(BRAKE) {
                mapping.name_triggers(triggers);
            }
        }
        if right_stick == Some(RightStick::ZRz) && pad.has_axis(RX) && pad.keys.contains(&GAMEPAD_C) {
            // A pad of the PlayStation's kind with no driver of its own: its buttons come in the order of its report.
            let shoulders = ["pad l1", "pad r1", "pad l2", "pad r2"];
            mapping.name_keys(0x130, &["pad x", "pad a", "pad b", "pad y"]);
            mapping.name_keys(0x134, &shoulders);
            mapping.name_keys(0x138, &["pad select", "pad start", "pad l3", "pad r3"]);
        } else {
            let north_first = SONY_AND_NINTENDO.contains(&pad.id.vendor);
            mapping.name_keys(0x130, &["pad a", "pad b"]);
            mapping.name_keys(0x133, if north_first { &["pad y", "pad x"] } else { &["pad x", "pad y"] });
            mapping.name_keys(0x136, &["pad l1", "pad r1", "pad l2", "pad r2", "pad select", "pad start"]);
            mapping.name_keys(0x13d, &["pad l3", "pad r3"]);
        }
        mapping
    }

    /// Maps any device but a gamepad.
    pub fn of_controls(device: &Description, shape: Shape) -> Self {
        let mut mapping = Self::default();
        mapping.name_hat(["hat left", "hat right", "hat up", "hat down"]);
        mapping.name_keys(0x120, &["joystick trigger", "joystick thumb"]);
        let is_joystick = shape == Shape::Joystick;
        if is_joystick {
            mapping.axes.extend([(X, Axis::Roll, false), (Y, Axis::Pitch, false)]);
        }
        // Beside a twist grip on RZ, Z is the lever and THROTTLE only a slider on it. With none, Z is the twist.
        let lever_is_z = is_joystick && device.has_axis(Z) && (device.has_axis(RZ) || !device.has_axis(THROTTLE));
        // A lever reads least when it is pushed forward.
        mapping.axes.push((if lever_is_z { Z } else { THROTTLE }, Axis::Throttle, true));
        mapping.axes.push((if device.has_axis(RZ) { RZ } else { RUDDER }, Axis::Rudder, false));
        mapping
    }

    fn name_keys(&mut self, first: u16, names: &[&'static str]) {
        self.buttons.extend((first..).map(Part::Key).zip(names.iter().copied()));
    }

    fn name_hat(&mut self, names: [&'static str; 4]) {
        let ends = [(HAT_X, -1), (HAT_X, 1), (HAT_Y, -1), (HAT_Y, 1)].map(|(axis, end)| Part::Travel(axis, 0, end));
        self.buttons.extend(ends.into_iter().zip(names));
    }

    fn name_triggers(&mut self, axes: [u16; 2]) {
        self.buttons.extend(axes.map(|axis| Part::Travel(axis, -1, 1)).into_iter().zip(["pad l2", "pad r2"]));
    }
}
