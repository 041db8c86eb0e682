//! The numbers of the kernel's `input-event-codes.h`.

use std::ops::RangeInclusive;

pub const SYNC: u16 = 0;
pub const KEY: u16 = 1;
pub const ABSOLUTE: u16 = 3;

pub const REPORT: u16 = 0;
pub const DROPPED: u16 = 3;

pub const KEYBOARD_KEYS: RangeInclusive<u16> = 1..=0xff;
pub const JOYSTICK_BUTTONS: RangeInclusive<u16> = 0x120..=0x12f;
pub const GAMEPAD_SOUTH: u16 = 0x130;
pub const GAMEPAD_C: u16 = 0x132;
/// Mice, tablets and touchpads have one of these.
pub const POINTER_BUTTONS: [RangeInclusive<u16>; 2] = [0x110..=0x117, 0x140..=0x14f];

pub const X: u16 = 0;
pub const Y: u16 = 1;
pub const Z: u16 = 2;
pub const RX: u16 = 3;
pub const RY: u16 = 4;
pub const RZ: u16 = 5;
pub const THROTTLE: u16 = 6;
pub const RUDDER: u16 = 7;
pub const GAS: u16 = 9;
pub const BRAKE: u16 = 10;
pub const HAT_X: u16 = 0x10;
pub const HAT_Y: u16 = 0x11;
pub const HATS: RangeInclusive<u16> = HAT_X..=0x17;

pub const ACCELEROMETER: u16 = 6;

pub const USB: u16 = 3;
pub const BLUETOOTH: u16 = 5;

/// Its kind, code and value.
pub type Event = (u16, u16, i32);
