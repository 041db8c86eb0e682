//! The streams are in the form that `evtest` prints. They were written from the kernel's documents, and
//! not captured from hardware.

use glam::{Vec3, vec3};

use super::*;
use crate::ui::input::{Controller, Held, Kind};
use crate::ui::settings::Settings;

fn pad() -> Device {
    let sticks = [0, 1, 3, 4].map(|code| (code, -32768..=32767));
    let rest = [(2, 0..=255), (5, 0..=255), (16, -1..=1), (17, -1..=1)];
    Device::new("Pad".into(), &[0x130, 0x131, 0x13b], [sticks, rest].concat()).unwrap()
}

fn joystick() -> Device {
    let ranges = vec![(0, 0..=1023), (1, 0..=1023), (5, 0..=255), (6, 0..=255), (16, -1..=1), (17, -1..=1)];
    Device::new("Stick".into(), &[0x120, 0x121], ranges).unwrap()
}

/// What is held after each report.
fn replay(device: &mut Device, controller: &mut Controller, settings: &Settings, stream: &str) -> Vec<Held> {
    let (mut inputs, mut frames) = (Vec::new(), Vec::new());
    for line in stream.lines() {
        if let [kind, code, value] = line.split([' ', ',']).filter_map(|it| it.parse().ok()).collect::<Vec<i32>>()[..] {
            device.translate(kind as u16, code as u16, value, &mut inputs);
            continue;
        }
        for input in inputs.drain(..) {
            match input {
                Input::Press(it) => controller.press(&it.button, &settings.keys.controls(&it.names(), Kind::Usual)),
                Input::Release(button) => controller.release(&button),
                Input::Axis { source, usually, value } => _ = controller.move_axis(source, usually, value),
                _ => unreachable!(),
            }
        }
        frames.push(controller.take_held(settings));
    }
    frames
}

#[test]
fn a_gamepad_flies_with_no_setting_up_and_lets_go_when_unplugged() {
    let stream = "type 3 (EV_ABS), code 0 (ABS_X), value 1900
        type 3 (EV_ABS), code 2 (ABS_Z), value 0
        type 3 (EV_ABS), code 5 (ABS_RZ), value 0
        SYN_REPORT
        type 3 (EV_ABS), code 0 (ABS_X), value -32768
        type 3 (EV_ABS), code 1 (ABS_Y), value 32767
        type 3 (EV_ABS), code 5 (ABS_RZ), value 200
        type 4 (EV_MSC), code 4 (MSC_SCAN), value 589825
        type 1 (EV_KEY), code 304 (BTN_SOUTH), value 1
        SYN_REPORT";
    let (mut controller, settings) = (Controller::default(), Settings::default());
    let flying = Held { analogue: vec3(-1.0, 1.0, 0.0), trigger: true, throttle: 1.0, ..Held::default() };
    assert_eq!(replay(&mut pad(), &mut controller, &settings, stream), [Held::default(), flying]);
    controller.unplug("Pad");
    assert_eq!(controller.take_held(&settings), Held::default());
}

#[test]
fn a_joysticks_throttle_waits_until_it_is_moved() {
    let stream = "type 3 (EV_ABS), code 6 (ABS_THROTTLE), value 255
        SYN_REPORT
        type 3 (EV_ABS), code 6 (ABS_THROTTLE), value 0
        type 3 (EV_ABS), code 5 (ABS_RZ), value 255
        type 3 (EV_ABS), code 16 (ABS_HAT0X), value -1
        type 1 (EV_KEY), code 288 (BTN_TRIGGER), value 1
        SYN_REPORT";
    let flying = Held { analogue: Vec3::Z, lever: Some(1.0), trigger: true, look: glam::Vec2::X, ..Held::default() };
    assert_eq!(
        replay(&mut joystick(), &mut Controller::default(), &Settings::default(), stream),
        [Held::default(), flying]
    );
}

#[test]
fn any_axis_of_any_device_can_take_a_job_from_the_usual_one() {
    let (mut controller, mut settings) = (Controller::default(), Settings::default());
    assert_eq!(settings.apply("[axes]\nrudder = { device = 'Pedals', axis = 1, inverted = true }"), []);
    let mut pedals = Device::new("Pedals".into(), &[], vec![(0, 0..=255), (1, 0..=255)]).unwrap();
    let twist = replay(&mut joystick(), &mut controller, &settings, "type 3, code 5, value 255\nSYN_REPORT");
    let pedal = replay(&mut pedals, &mut controller, &settings, "type 3, code 1, value 255\nSYN_REPORT");
    assert_eq!([twist[0].analogue, pedal[0].analogue], [Vec3::ZERO, Vec3::NEG_Z]);
}

#[test]
fn keyboards_and_touchpads_are_not_sticks() {
    assert!(Device::new("Keys".into(), &[30, 31], vec![]).is_none());
    assert!(Device::new("Touchpad".into(), &[0x110, 0x14a], vec![(0, 0..=999), (1, 0..=999)]).is_none());
}
