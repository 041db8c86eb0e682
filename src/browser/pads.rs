//! Gamepads and joysticks. A browser gives only their state, so each is compared with its last.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::messages::Pad;
use crate::input::{Axis, Button, Input, Press, Source, unique_name};

/// These are in the order of the Gamepad standard.
const PAD_BUTTONS: [&str; 16] = [
    "pad a",
    "pad b",
    "pad x",
    "pad y",
    "pad l1",
    "pad r1",
    "pad l2",
    "pad r2",
    "pad select",
    "pad start",
    "pad l3",
    "pad r3",
    "pad up",
    "pad down",
    "pad left",
    "pad right",
];
const PAD_AXES: [Axis; 4] = [Axis::Roll, Axis::Pitch, Axis::LookAcross, Axis::LookDown];
const STICK_BUTTONS: [&str; 2] = ["joystick trigger", "joystick thumb"];
/// A worn stick trembles by less than this, and must not keep a paused picture awake.
const TREMBLE: f32 = 0.008;

#[derive(Default)]
pub struct Pads(BTreeMap<u32, (Arc<str>, Pad)>);

impl Pads {
    pub fn compare(&mut self, pads: &[Pad]) -> Vec<Input> {
        let is_gone = |last: &Pad| !pads.iter().any(|it| (it.index, &it.name) == (last.index, &last.name));
        let mut inputs: Vec<_> =
            self.0.extract_if(.., |_, it| is_gone(&it.1)).map(|(_, it)| Input::Unplugged(it.0)).collect();
        for pad in pads {
            if !self.0.contains_key(&pad.index) {
                let name = unique_name(&pad.name, self.0.values().map(|it| &it.0));
                inputs.push(Input::Plugged(name.clone()));
                // A browser shows a device only once a button is pressed, which is not meant as a choice. And an axis
                // counts only once it has moved, as pedals and levers rest at one end.
                self.0.insert(pad.index, (name, pad.clone()));
            }
            if let Some((name, last)) = self.0.get_mut(&pad.index) {
                inputs.extend(changes(name, last, pad));
            }
        }
        inputs
    }
}

fn changes(device: &Arc<str>, last: &mut Pad, pad: &Pad) -> Vec<Input> {
    let (names, jobs) =
        if pad.is_standard { (&PAD_BUTTONS[..], &PAD_AXES[..]) } else { (&STICK_BUTTONS[..], &PAD_AXES[..2]) };
    let mut inputs = Vec::new();
    for (number, (was_down, &is_down)) in last.buttons.iter_mut().zip(&pad.buttons).enumerate() {
        let (button, alias) =
            (Button::Device(device.clone(), number as u32), names.get(number).map(|&it| Button::Named(it)));
        if std::mem::replace(was_down, is_down) != is_down {
            inputs.push(if is_down {
                Input::Press(Press { alias, ..Press::of(button) })
            } else {
                Input::Release(button)
            });
        }
    }
    for (number, (before, &value)) in last.axes.iter_mut().zip(&pad.axes).enumerate() {
        if (value - *before).abs() > TREMBLE {
            *before = value;
            let source = Source { device: device.clone(), number: number as u32 };
            inputs.push(Input::Axis { source, usually: jobs.get(number).copied(), value: value.clamp(-1.0, 1.0) });
        }
    }
    inputs
}
