//! Other systems' devices, through gilrs.

use std::collections::BTreeMap;
use std::path::Path;

use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{EventType, Filter, Gamepad, Gilrs, GilrsBuilder, MappingSource};

use super::gilrs_codes::{Device, Event, Identity, Shape, System};
use super::own_mappings;
use crate::app::App;
use crate::app::settings::Settings;
use crate::input::{Axis, Input};

pub struct Devices {
    gilrs: Option<Gilrs>,
    open: BTreeMap<usize, Device>,
    /// As they were at the start, for the names that they give devices.
    settings: Settings,
}

impl Devices {
    pub fn start(config: &Path, app: &mut App) -> Self {
        // Its filters add a dead zone, which is wrong for a throttle. It reads SDL_GAMECONTROLLERCONFIG by itself.
        let builder =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
        let gilrs = builder.add_mappings(&own_mappings(config, app).1).build().ok();
        Self { gilrs, open: BTreeMap::new(), settings: app.settings.clone() }
    }

    /// All that has happened since the last call.
    pub fn poll(&mut self) -> Vec<Input> {
        let (mut inputs, Some(gilrs)) = (Vec::new(), &mut self.gilrs) else { return Vec::new() };
        let mut events = Vec::new();
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            // The filter releases a hat only if gilrs has been told of the press that the filter made.
            gilrs.update(&event);
            if event.event == EventType::Disconnected {
                inputs.extend(self.open.remove(&event.id.into()).map(|it| Input::Unplugged(it.name)));
            }
            events.extend(simplified(event.event).map(|it| (event.id, it)));
        }
        // Those that were there at the start are not always announced.
        for (id, gamepad) in gilrs.gamepads() {
            if !self.open.contains_key(&id.into()) {
                let others: Vec<&Device> = self.open.values().collect();
                let device = Device::new(&identity(&gamepad), System::THIS, &others, &self.settings);
                inputs.push(Input::Plugged(device.name.clone()));
                self.open.insert(id.into(), device);
            }
        }
        for (id, event) in events {
            inputs.extend(self.open.get(&id.into()).and_then(|device| device.translate(event)));
        }
        inputs
    }
}

fn identity(gamepad: &Gamepad) -> Identity {
    // Windows gives no id to the pads whose layout it knows itself, and Linux gives pads buttons of their own.
    let is_pad = gamepad.mapping_source() == MappingSource::SdlMappings
        || gamepad.uuid() == [0; 16]
        || (cfg!(target_os = "linux") && gamepad.button_code(gilrs::Button::South).is_some());
    // gilrs shows only the buttons that a pad would have, and on Linux passes over a device with none.
    let has_buttons = cfg!(target_os = "linux") || gamepad.button_code(gilrs::Button::South).is_some();
    let shape = match (is_pad, has_buttons) {
        (true, _) => Shape::Gamepad,
        (false, true) => Shape::Joystick,
        (false, false) => Shape::Other,
    };
    Identity { name: gamepad.name().to_owned(), ids: gamepad.vendor_id().zip(gamepad.product_id()), shape }
}

fn simplified(event: EventType) -> Option<Event> {
    Some(match event {
        EventType::ButtonPressed(button, code) => Event::Pressed(code.into_u32(), standard_name(button)),
        EventType::ButtonReleased(_, code) => Event::Released(code.into_u32()),
        EventType::ButtonChanged(_, value, code) => Event::ButtonChanged(code.into_u32(), value),
        EventType::AxisChanged(axis, value, code) => {
            let (job, sign) = usual_job(axis);
            Event::AxisChanged(code.into_u32(), job, sign * value)
        }
        _ => return None,
    })
}

/// Also gives the sign that makes down positive.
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
