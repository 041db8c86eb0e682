//! The devices and their streams were written from the kernel's documents and drivers, and not captured from hardware.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, vec3};

use super::codes::*;
use super::description::{Id, Shape};
use super::*;
use crate::app::settings::Settings;
use crate::input::{Controller, Held, Kind};

const BYTE: RangeInclusive<i32> = 0..=255;
const WORD: RangeInclusive<i32> = -32768..=32767;
const HAT: [(u16, RangeInclusive<i32>); 2] = [(HAT_X, -1..=1), (HAT_Y, -1..=1)];

/// The kernel's side of a device: it sends only changes, 32 to a read, and starts its queue afresh when that is full.
#[derive(Default)]
struct Kernel {
    values: BTreeMap<(u16, u16), i32>,
    queue: VecDeque<Event>,
}

impl Kernel {
    fn report(&mut self, events: &[Event]) {
        for &(kind, code, value) in events.iter().chain(&[(SYNC, REPORT, 0)]) {
            if kind == SYNC || self.values.insert((kind, code), value) != Some(value) {
                if self.queue.len() == 256 {
                    self.queue = [(SYNC, DROPPED, 0)].into();
                }
                self.queue.push_back((kind, code, value));
            }
        }
    }
}

impl Port for Kernel {
    fn read(&mut self) -> io::Result<Vec<Event>> {
        let count = self.queue.len().min(32);
        if count == 0 { Err(ErrorKind::WouldBlock.into()) } else { Ok(self.queue.drain(..count).collect()) }
    }

    fn state(&self) -> io::Result<Vec<Event>> {
        Ok(self.values.iter().map(|(&(kind, code), &value)| (kind, code, value)).collect())
    }
}

/// A device that has just been plugged in, and the controls behind it.
struct Rig {
    kernel: Kernel,
    device: Device,
    inputs: Vec<Input>,
    controller: Controller,
    settings: Settings,
    /// The standard names that were pressed in the last frame.
    pressed: Vec<&'static str>,
}

impl Rig {
    fn new(description: Description) -> Self {
        Self::mapped(description, "", &[])
    }

    /// `before` was reported before the game started.
    fn mapped(description: Description, mappings: &str, before: &[Event]) -> Self {
        let (mut kernel, mut inputs, mut database) = (Kernel::default(), Vec::new(), Database::default());
        kernel.values.extend(description.axes.iter().map(|it| ((ABSOLUTE, it.0), 0)));
        kernel.report(before);
        kernel.queue.clear();
        assert_eq!(database.add(mappings), []);
        let mapping = database.mapping_for(&description);
        let device = Device::new("Device".into(), description, mapping, &kernel.state().unwrap(), &mut inputs);
        let (controller, settings, pressed) = Default::default();
        Self { kernel, device, inputs, controller, settings, pressed }
    }

    /// One report, and then one frame.
    fn frame(&mut self, events: &[Event]) -> Held {
        self.kernel.report(events);
        self.device.read(&mut self.kernel, &mut self.inputs).unwrap();
        self.pressed.clear();
        for input in self.inputs.drain(..) {
            match input {
                Input::Press(it) => {
                    self.pressed.extend(it.alias.as_ref().and_then(|it| it.name()));
                    self.controller.press(&it.button, &self.settings.keys.controls(&it.names(), Kind::Usual))
                }
                Input::Release(button) => self.controller.release(&button),
                Input::Axis { source, usually, value } => _ = self.controller.move_axis(source, usually, value),
                Input::Reversed(source) => self.controller.reverse(source),
                _ => {}
            }
        }
        self.controller.take_held(&self.settings.axes)
    }

    fn names_of(&mut self, events: &[Event]) -> Vec<&'static str> {
        self.frame(events);
        self.pressed.clone()
    }
}

fn axis(code: u16, value: i32) -> Event {
    (ABSOLUTE, code, value)
}

fn key(code: u16, down: bool) -> Event {
    (KEY, code, down.into())
}

fn device(vendor: u16, keys: impl IntoIterator<Item = u16>, axes: &[u16], range: RangeInclusive<i32>) -> Description {
    let axes = axes.iter().map(|&code| (code, range.clone())).chain(HAT).collect();
    let id = Id { bus: USB, vendor, product: 0x1234, version: 0x0110 };
    Description { name: "Device".into(), id, is_sensor: false, keys: keys.into_iter().collect(), axes }
}

fn xbox_pad() -> Description {
    let keys = [0x130, 0x131, 0x133, 0x134, 0x13b, 0x220, 0x221, 0x222, 0x223];
    let mut pad = device(0x045e, keys, &[X, Y, Z, RX, RY, RZ], WORD);
    (pad.axes[2].1, pad.axes[5].1) = (BYTE, BYTE);
    pad
}

fn sony_pad() -> Description {
    device(0x054c, [0x130, 0x131, 0x133, 0x134, 0x138, 0x139], &[X, Y, Z, RX, RY, RZ], BYTE)
}

fn third_party_pad() -> Description {
    device(0x0f0d, 0x130..=0x13d, &[X, Y, Z, RX, RY, RZ], BYTE)
}

fn joystick(axes: &[u16]) -> Description {
    device(0x06a3, 0x120..=0x12b, axes, BYTE)
}

#[test]
fn a_gamepad_flies_with_no_setting_up_and_lets_go_when_unplugged() {
    let mut rig = Rig::new(xbox_pad());
    assert_eq!(rig.frame(&[axis(X, 1900)]), Held::default());
    let flying = Held { analogue: vec3(-1.0, 1.0, 0.0), trigger: true, throttle: 1.0, ..Held::default() };
    assert_eq!(rig.frame(&[axis(X, -32768), axis(Y, 32767), axis(RZ, 200), (4, 4, 589_825), key(0x130, true)]), flying);
    rig.controller.unplug("Device");
    assert_eq!(rig.frame(&[]), Held::default());
}

#[test]
fn a_joystick_does_nothing_until_it_reports_and_its_throttle_waits_until_it_is_moved() {
    let mut rig = Rig::new(joystick(&[X, Y, RZ, THROTTLE]));
    assert_eq!(rig.frame(&[]), Held::default());
    assert_eq!(rig.frame(&[axis(X, 128), axis(Y, 127), axis(RZ, 128), axis(THROTTLE, 255)]), Held::default());
    assert_eq!(rig.frame(&[axis(THROTTLE, 250)]), Held::default());
    let flying = Held { analogue: Vec3::Z, lever: Some(1.0), trigger: true, look: Vec2::X, ..Held::default() };
    assert_eq!(rig.frame(&[axis(THROTTLE, 0), axis(RZ, 255), axis(HAT_X, -1), key(0x120, true)]), flying);
}

#[test]
fn an_axis_that_is_stuck_off_centre_never_steers() {
    let mut rig = Rig::mapped(joystick(&[X, Y]), "", &[axis(X, 200)]);
    for events in [&[][..], &[axis(X, 201), axis(Y, 255)], &[axis(X, 199), axis(Y, 254)]] {
        assert_eq!(rig.frame(events), Held::default());
    }
}

#[test]
fn the_top_face_button_is_y_on_every_make() {
    let nintendo = Description { id: Id { vendor: 0x057e, ..Id::default() }, ..xbox_pad() };
    for (pad, top, left) in [(xbox_pad(), 0x134, 0x133), (sony_pad(), 0x133, 0x134), (nintendo, 0x133, 0x134)] {
        assert_eq!(Rig::new(pad).names_of(&[key(top, true), key(left, true)]), ["pad y", "pad x"]);
    }
}

#[test]
fn the_right_stick_looks_and_the_triggers_fire_whichever_axes_they_are_on() {
    for (pad, [across, down, right_trigger]) in [(sony_pad(), [RX, RY, RZ]), (third_party_pad(), [Z, RZ, RY])] {
        let at_rest = [X, Y, across, down].map(|code| axis(code, 128));
        for before in [&[][..], &at_rest] {
            let mut rig = Rig::mapped(pad.clone(), "", before);
            assert_eq!([rig.frame(&[]), rig.frame(&at_rest)], [Held::default(); 2]);
            let looking = rig.frame(&[axis(across, 255), axis(down, 255)]);
            assert!(looking.glance.is_some_and(|it| it.max_element() < -1.0) && !looking.trigger && !looking.bomb);
            assert_eq!(rig.names_of(&[axis(right_trigger, 255)]), ["pad r2"]);
        }
    }
    let mut rig = Rig::mapped(third_party_pad(), "", &[axis(Z, 128), axis(RZ, 128)]);
    assert_eq!(rig.names_of(&[key(0x131, true), key(0x139, true)]), ["pad a", "pad start"]);
}

#[test]
fn a_control_that_is_sent_as_a_button_and_as_an_axis_is_pressed_once() {
    let mut rig = Rig::new(xbox_pad());
    for _ in 0..2 {
        assert_eq!(rig.names_of(&[key(0x221, true), axis(HAT_Y, 1)]), ["pad down"]);
        rig.frame(&[key(0x221, false), axis(HAT_Y, 0)]);
    }
    let mut rig = Rig::mapped(sony_pad(), "", &[axis(RX, 128), axis(RY, 128)]);
    assert_eq!(rig.names_of(&[key(0x138, true), axis(Z, 255)]), ["pad l2"]);
}

#[test]
fn the_lever_of_an_x52_is_z_and_settings_that_name_its_axes_mean_what_they_did() {
    let lever = |setting: &str, code| {
        let mut rig = Rig::mapped(joystick(&[X, Y, Z, RX, RY, RZ, THROTTLE]), "", &[axis(Z, 128), axis(THROTTLE, 128)]);
        assert_eq!(rig.settings.apply(setting), []);
        rig.frame(&[]);
        rig.frame(&[axis(code, 0)]).lever
    };
    assert_eq!([lever("", Z), lever("", THROTTLE)], [Some(1.0), None]);
    assert_eq!(lever("[axes]\nthrottle = { device = 'Device', axis = 2, inverted = true }", Z), Some(1.0));
    assert_eq!(lever("[axes]\nthrottle = { device = 'Device', axis = 6 }", THROTTLE), Some(1.0));
}

#[test]
fn any_axis_of_any_device_can_take_a_job_from_the_usual_one() {
    let mut rig = Rig::mapped(joystick(&[X, Y, RX, RZ]), "", &[axis(RX, 128), axis(RZ, 128)]);
    assert_eq!(rig.settings.apply("[axes]\nrudder = { device = 'Device', axis = 3, inverted = true }"), []);
    assert_eq!([RZ, RX].map(|code| rig.frame(&[axis(code, 255)]).analogue), [Vec3::ZERO, Vec3::NEG_Z]);
}

#[test]
fn a_frame_takes_all_that_is_waiting_and_a_lost_release_is_made_good() {
    for reports in [100, 1000] {
        let mut rig = Rig::new(xbox_pad());
        assert!(rig.frame(&[axis(RZ, 255), key(0x130, true)]).trigger);
        rig.kernel.report(&[axis(RZ, 0), key(0x130, false), axis(Y, 32767)]);
        for step in 0..reports {
            rig.kernel.report(&[axis(X, step)]);
        }
        assert_eq!(rig.frame(&[axis(X, 32767)]), Held { analogue: vec3(1.0, 1.0, 0.0), ..Held::default() });
    }
}

#[test]
fn keyboards_touchpads_and_lamps_are_not_sticks() {
    let named = |name: &str| Description { name: name.into(), ..joystick(&[X, Y]) };
    let others = [
        Description { axes: Vec::new(), ..device(1, [30, 31], &[], BYTE) },
        device(1, [0x110, 0x14a], &[X, Y], BYTE),
        device(1, (113..=140).chain(0x120..=0x123), &[X, Y, Z], BYTE),
        Description { is_sensor: true, ..device(1, [], &[X, Y, Z], BYTE) },
        named("ASRock LED Controller"),
        named("Keychron K2 System Control"),
    ];
    assert_eq!(others.map(|it| it.shape()), [None; 6]);
    assert_eq!(device(1, [158, 172, 0x130], &[X, Y], BYTE).shape(), Some(Shape::Gamepad));
}

#[test]
fn pedals_that_may_not_be_read_get_a_hint_and_a_laptops_sensor_does_not() {
    let hint = |bus: &str, keys: &str| {
        let folder = tempfile::tempdir().unwrap();
        let files = [("name", "Pedals"), ("properties", "0"), ("id/bustype", bus), ("capabilities/key", keys)];
        for (name, text) in files.into_iter().chain([("capabilities/abs", "23")]) {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), format!("{text}\n")).unwrap();
        }
        worth_a_hint(folder.path())
    };
    let mouse = format!("70000{}", " 0".repeat(256 / usize::BITS as usize));
    assert_eq!([hint("0003", "0"), hint("0019", "0"), hint("0003", &mouse)], [Some("Pedals".into()), None, None]);
}

#[test]
fn an_sdl_mapping_makes_a_pad_of_what_looks_like_a_joystick() {
    let mappings = "# The first is for another system, and the last for another version.\r
        03000000a30600003412000010010000,Pad,a:b5,platform:Windows,\r
        0300f00da30600003412000010010000,Pad,a:b2,b:b12,guide:,paddle1:b9,dpleft:h0.8,leftx:a0,lefty:a1~,\
            righttrigger:-a2,lefttrigger:+a2,-rightx:b0,+rightx:a3,start:b40,crc:0df0,platform:Linux,\r
        03000000a30600003412000099990000,Pad,a:b6,";
    let mut pad = joystick(&[X, Y, Z, THROTTLE]);
    pad.keys.insert(0, 158);
    let mut rig = Rig::mapped(pad.clone(), mappings, &[X, Y, Z].map(|code| axis(code, 128)));
    assert_eq!(rig.frame(&[]), Held::default());
    assert_eq!(rig.frame(&[axis(X, 255), axis(Y, 255)]).analogue, vec3(1.0, -1.0, 0.0));
    let events = [key(0x122, true), key(158, true), axis(HAT_X, -1), axis(Z, 0), axis(Z, 255)];
    assert_eq!(rig.names_of(&events), ["pad a", "pad b", "pad left", "pad r2", "pad l2"]);
    assert!(rig.frame(&[key(0x120, true)]).glance.is_some_and(|it| it.x > 2.0));
    assert_eq!(rig.frame(&[axis(THROTTLE, 255)]).glance, None);

    pad.id.version = 7;
    assert_eq!(Rig::mapped(pad, mappings, &[]).names_of(&[key(0x126, true)]), ["pad a"]);
}

#[test]
fn a_bad_mapping_is_named_by_its_line_and_the_rest_apply() {
    let guid = "03000000a30600003412000010010000";
    let text = format!("{guid},Pad,a:b1\n\nhello\n{guid},Pad,a:é\n{guid},Pad,dpup:h0.3\n{guid},Pad\nxinput,Pad,a:b0");
    let mut database = Database::default();
    assert_eq!(database.add(&text).iter().map(|it| it.line).collect::<Vec<_>>(), [3, 4, 5, 6]);
    assert_eq!(database.mapping_for(&joystick(&[])).unwrap().buttons, [(mapping::Part::Key(0x121), "pad a")]);
}
