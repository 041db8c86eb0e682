//! What a device says that it has, and whether that makes it something to fly with.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use evdev::raw_stream::RawDevice;

use super::codes::*;

/// A pad may have a few, for its Home and Share buttons.
const MAX_KEYBOARD_KEYS: usize = 8;
/// The kernel adds the first four to the names of a keyboard's or a mouse's other parts, which often claim axes.
const NOT_FOR_FLYING: [&str; 5] = [" Keyboard", " Mouse", " Consumer Control", " System Control", " LED Controller"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Id {
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
}

/// The lists are in the order of their codes.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: String,
    pub id: Id,
    pub is_sensor: bool,
    pub keys: Vec<u16>,
    pub axes: Vec<(u16, RangeInclusive<i32>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Gamepad,
    Joystick,
    /// Pedals, a throttle, a panel of switches.
    Other,
}

/// sysfs prints a set as hexadecimal words, the highest first.
fn set_bits(text: &str) -> Vec<u16> {
    let mut bits = Vec::new();
    for (place, word) in text.split_whitespace().rev().enumerate() {
        let word = usize::from_str_radix(word, 16).unwrap_or(0);
        let set = (0..usize::BITS).filter(|bit| word >> bit & 1 == 1);
        bits.extend(set.map(|bit| (place as u32 * usize::BITS + bit) as u16));
    }
    bits
}

impl Description {
    pub fn of(device: &RawDevice) -> Option<Self> {
        let id = device.input_id();
        Some(Self {
            name: device.name().unwrap_or("joystick").to_owned(),
            id: Id { bus: id.bus_type().0, vendor: id.vendor(), product: id.product(), version: id.version() },
            is_sensor: device.properties().contains(evdev::PropType(ACCELEROMETER)),
            keys: device.supported_keys().into_iter().flatten().map(|it| it.0).collect(),
            axes: device.get_absinfo().ok()?.map(|(code, it)| (code.0, it.minimum()..=it.maximum())).collect(),
        })
    }

    /// Reads a device's folder in sysfs, which anyone may read. That has no ranges, and only the bus is taken of the
    /// id.
    pub fn in_sysfs(folder: &Path) -> Option<Self> {
        let read = |name| fs::read_to_string(folder.join(name)).ok();
        Some(Self {
            name: read("name")?.trim().to_owned(),
            id: Id { bus: u16::from_str_radix(read("id/bustype")?.trim(), 16).ok()?, ..Id::default() },
            is_sensor: set_bits(&read("properties")?).contains(&ACCELEROMETER),
            keys: set_bits(&read("capabilities/key")?),
            axes: set_bits(&read("capabilities/abs")?).into_iter().map(|code| (code, 0..=0)).collect(),
        })
    }

    pub fn range(&self, axis: u16) -> Option<&RangeInclusive<i32>> {
        self.axes.iter().find(|it| it.0 == axis).map(|it| &it.1)
    }

    pub fn has_axis(&self, axis: u16) -> bool {
        self.range(axis).is_some()
    }

    /// A keyboard, a mouse, a touchpad and the like have no shape.
    pub fn shape(&self) -> Option<Shape> {
        let count = |wanted: &RangeInclusive<u16>| self.keys.iter().filter(|key| wanted.contains(key)).count();
        let is_pad = self.keys.contains(&GAMEPAD_SOUTH);
        let is_keyboard =
            count(&KEYBOARD_KEYS) > MAX_KEYBOARD_KEYS || NOT_FOR_FLYING.iter().any(|it| self.name.ends_with(it));
        if self.is_sensor || POINTER_BUTTONS.iter().any(|it| count(it) > 0) {
            None
        } else if is_pad {
            // Some Bluetooth pads claim a whole remote control's keys.
            Some(Shape::Gamepad)
        } else if is_keyboard {
            None
        } else if count(&JOYSTICK_BUTTONS) > 0 {
            Some(Shape::Joystick)
        } else {
            self.axes.iter().any(|it| it.0 < HAT_X).then_some(Shape::Other)
        }
    }
}
