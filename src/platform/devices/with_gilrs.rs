//! Other systems' devices, through gilrs.

use std::collections::BTreeMap;
use std::sync::Arc;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{EventType, Filter, Gilrs, GilrsBuilder};

use super::unique_name;
use crate::ui::input::{Axis, Button, Input, Press, Source};

pub struct Devices {
    gilrs: Option<Gilrs>,
    names: BTreeMap<usize, Arc<str>>,
}

impl Devices {
    pub fn start() -> Self {
        // Its filters add a dead zone, which is wrong for a throttle.
        Self { gilrs: GilrsBuilder::new().with_default_filters(false).build().ok(), names: BTreeMap::new() }
    }

    /// All that has happened since the last call.
    pub fn poll(&mut self) -> Vec<Input> {
        let (mut inputs, Some(gilrs)) = (Vec::new(), &mut self.gilrs) else { return Vec::new() };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let new = unique_name(gilrs.gamepad(event.id).name(), self.names.values());
            let known = self.names.entry(event.id.into()).or_insert_with(|| {
                inputs.push(Input::Plugged(new.clone()));
                new
            });
            let device = known.clone();
            let source = |code: gilrs::ev::Code| Source { device: device.clone(), number: code.into_u32() };
            inputs.extend(match event.event {
                EventType::ButtonPressed(button, code) => {
                    let alias = standard_name(button).and_then(Button::named);
                    Some(Input::Press(Press {
                        button: Button::Device(device, code.into_u32()),
                        alias,
                        repeated: false,
                    }))
                }
                EventType::ButtonReleased(_, code) => Some(Input::Release(Button::Device(device, code.into_u32()))),
                // Some axes come as buttons that can be partly down.
                EventType::ButtonChanged(_, value, code) => {
                    Some(Input::Axis { source: source(code), usually: None, value: 2.0 * value - 1.0 })
                }
                EventType::AxisChanged(axis, value, code) => {
                    let (usually, sign) = usual_job(axis);
                    Some(Input::Axis { source: source(code), usually, value: sign * value })
                }
                EventType::Disconnected => self.names.remove(&event.id.into()).map(Input::Unplugged),
                _ => None,
            });
        }
        inputs
    }
}

/// With the sign that makes down positive.
fn usual_job(axis: gilrs::Axis) -> (Option<Axis>, f32) {
    match axis {
        gilrs::Axis::LeftStickX => (Some(Axis::Roll), 1.0),
        gilrs::Axis::LeftStickY => (Some(Axis::Pitch), -1.0),
        gilrs::Axis::RightStickX => (Some(Axis::LookAcross), 1.0),
        gilrs::Axis::RightStickY => (Some(Axis::LookDown), -1.0),
        _ => (None, 1.0),
    }
}

fn standard_name(button: gilrs::Button) -> Option<&'static str> {
    use gilrs::Button::*;
    Some(match button {
        South => "pad a",
        East => "pad b",
        West => "pad x",
        North => "pad y",
        LeftTrigger => "pad l1",
        RightTrigger => "pad r1",
        LeftTrigger2 => "pad l2",
        RightTrigger2 => "pad r2",
        LeftThumb => "pad l3",
        RightThumb => "pad r3",
        Select => "pad select",
        Start => "pad start",
        DPadUp => "pad up",
        DPadDown => "pad down",
        DPadLeft => "pad left",
        DPadRight => "pad right",
        _ => return None,
    })
}
