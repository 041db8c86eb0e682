//! What gilrs's events mean for one device.
//!
//! gilrs names everything as if it were on a gamepad. A joystick's controls are told apart by their codes instead,
//! whose upper half says what kind of thing each is, in a way that differs from system to system.

use std::sync::Arc;

use super::unique_name;
use crate::app::settings::Settings;
use crate::assets::controls::Control;
use crate::input::{Axis, Button, Input, Press, Source};

pub struct System {
    axis_kinds: &'static [u32],
    first_button: u32,
}

impl System {
    const WINDOWS: &Self = &Self { axis_kinds: &[1], first_button: 0 };
    /// The kinds are HID's usage pages.
    const MACOS: &Self = &Self { axis_kinds: &[1, 2], first_button: 0x9_0001 };
    const LINUX: &Self = &Self { axis_kinds: &[3], first_button: 0x1_0120 };
    #[cfg_attr(test, allow(dead_code))]
    pub const THIS: &Self = if cfg!(windows) {
        Self::WINDOWS
    } else if cfg!(target_os = "macos") {
        Self::MACOS
    } else {
        Self::LINUX
    };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Gamepad,
    Joystick,
    /// Pedals, whose first two axes are toe brakes.
    Other,
}

pub struct Identity {
    pub name: String,
    /// The vendor's and the product's.
    pub ids: Option<(u16, u16)>,
    pub shape: Shape,
}

/// Each has its code first, and then what that would be on a gamepad.
#[derive(Clone, Copy)]
pub enum Event {
    Pressed(u32, Option<&'static str>),
    Released(u32),
    /// The value runs from 0 to 1. It comes for plain buttons as well as for the axes that gilrs takes for triggers.
    ButtonChanged(u32, f32),
    AxisChanged(u32, Option<Axis>, f32),
}

pub struct Device {
    pub name: Arc<str>,
    /// The device's name without its ids.
    plain_name: Arc<str>,
    shape: Shape,
    system: &'static System,
}

fn is_named_in(settings: &Settings, name: &Arc<str>) -> bool {
    let mut buttons = Control::ALL.iter().flat_map(|&it| settings.keys.of(it));
    buttons.any(|it| matches!(it, Button::Device(device, _) if device == name))
        || settings.axes.iter().flat_map(|it| &it.source).any(|it| it.device == *name)
        || settings.ignored_devices.contains(name)
}

impl Device {
    /// Windows gives many devices one name, so the ids are added to it, unless the settings know it without them.
    pub fn new(identity: &Identity, system: &'static System, others: &[&Self], settings: &Settings) -> Self {
        let plain_name = unique_name(&identity.name, others.iter().map(|it| &it.plain_name));
        let name = match identity.ids {
            Some((vendor, product)) => {
                unique_name(&format!("{} {vendor:04x}:{product:04x}", identity.name), others.iter().map(|it| &it.name))
            }
            None => plain_name.clone(),
        };
        let keeps_plain = is_named_in(settings, &plain_name) && !is_named_in(settings, &name);
        Self { name: if keeps_plain { plain_name.clone() } else { name }, plain_name, shape: identity.shape, system }
    }

    pub fn translate(&self, event: Event) -> Option<Input> {
        let is_axis = |code: u32| self.system.axis_kinds.contains(&(code >> 16));
        let axis = |number, usually, value| {
            Some(Input::Axis { source: Source { device: self.name.clone(), number }, usually, value })
        };
        match event {
            // A lever that passes gilrs's threshold for a trigger has not been pressed.
            Event::Pressed(code, _) if is_axis(code) && self.shape != Shape::Gamepad => None,
            Event::Pressed(code, on_a_pad) => {
                let name = if self.shape == Shape::Gamepad { on_a_pad } else { self.joystick_name(code, on_a_pad) };
                let button = Button::Device(self.name.clone(), code);
                Some(Input::Press(Press { alias: name.and_then(Button::named), ..Press::of(button) }))
            }
            Event::Released(code) => Some(Input::Release(Button::Device(self.name.clone(), code))),
            Event::ButtonChanged(code, value) if is_axis(code) => axis(code, None, 2.0 * value - 1.0),
            Event::ButtonChanged(..) => None,
            Event::AxisChanged(code, job, value) => match (self.shape, job) {
                (Shape::Gamepad, _) | (Shape::Joystick, Some(Axis::Roll | Axis::Pitch)) => axis(code, job, value),
                _ => axis(code, None, value),
            },
        }
    }

    fn joystick_name(&self, code: u32, on_a_pad: Option<&str>) -> Option<&'static str> {
        match (on_a_pad, code.checked_sub(self.system.first_button)) {
            (_, Some(0)) => Some("joystick trigger"),
            (_, Some(1)) => Some("joystick thumb"),
            (Some("pad up"), _) => Some("hat up"),
            (Some("pad down"), _) => Some("hat down"),
            (Some("pad left"), _) => Some("hat left"),
            (Some("pad right"), _) => Some("hat right"),
            _ => None,
        }
    }
}

/// The events were written from gilrs's source, and not captured from hardware.
#[cfg(test)]
mod tests {
    use super::*;

    const NAME: &str = "HID-compliant game controller";

    fn device(product: u16, shape: Shape, others: &[&Device], settings: &Settings) -> Device {
        let identity = Identity { name: NAME.into(), ids: Some((0x044f, product)), shape };
        Device::new(&identity, System::WINDOWS, others, settings)
    }

    fn meanings(shape: Shape, events: &[Event]) -> Vec<String> {
        let device = device(1, shape, &[], &Settings::default());
        let meaning = |input| match input {
            Input::Press(press) => press.name().to_owned(),
            Input::Axis { usually, value, .. } => format!("{usually:?} {value}"),
            Input::Release(button) => button.to_string(),
            other => panic!("{other:?}"),
        };
        events.iter().filter_map(|&it| device.translate(it)).map(meaning).collect()
    }

    #[test]
    fn a_joystick_is_not_a_pad_and_a_plain_button_is_not_an_axis() {
        let events = [
            Event::Pressed(0, Some("pad x")),
            Event::ButtonChanged(0, 1.0),
            Event::Pressed(0x1_0003, Some("pad l2")),
            Event::ButtonChanged(0x1_0003, 1.0),
            Event::AxisChanged(0x1_0000, Some(Axis::Roll), 0.5),
            Event::AxisChanged(0x1_0002, Some(Axis::LookAcross), 0.5),
            Event::Pressed(u32::MAX, Some("pad left")),
        ];
        let as_joystick = ["joystick trigger", "None 1", "Some(Roll) 0.5", "None 0.5", "hat left"];
        assert_eq!(meanings(Shape::Joystick, &events), as_joystick);
        let as_pad = ["pad x", "pad l2", "None 1", "Some(Roll) 0.5", "Some(LookAcross) 0.5", "pad left"];
        assert_eq!(meanings(Shape::Gamepad, &events), as_pad);
        assert_eq!(meanings(Shape::Other, &[Event::Released(4)]), [format!("button 4 of {NAME} 044f:0001")]);
        assert_eq!(meanings(Shape::Other, &events[4..5]), ["None 0.5"]);
    }

    #[test]
    fn devices_of_one_name_keep_theirs_in_any_order_and_older_settings_still_find_them() {
        let names = |products: [u16; 2], settings: &Settings| {
            let first = device(products[0], Shape::Joystick, &[], settings);
            let second = device(products[1], Shape::Joystick, &[&first], settings);
            [first.name, second.name]
        };
        let mut settings = Settings::default();
        let [stick, throttle] = names([0xb10a, 0xb687], &settings);
        assert_eq!(names([0xb687, 0xb10a], &settings), [throttle, stick]);
        assert_eq!(settings.apply(&format!("[axes]\nthrottle = {{ device = '{NAME} #2', axis = 65538 }}")), []);
        assert_eq!(*names([0xb10a, 0xb687], &settings)[1], format!("{NAME} #2"));
    }
}
