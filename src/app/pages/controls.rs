//! Rebinding keys and axes, and the fields that wait for the next input.

use std::sync::Arc;

use glam::Vec2;

use super::items::percent;
use super::{App, Item, Sheet};
use crate::assets::controls::Control;
use crate::formats::records::{MAX_NAME, tidy_name};
use crate::gui::menu::{Touch, Value};
use crate::input::{Axis, AxisSetting, Bindings, Button, Move, Press, Source};
use crate::net::LONGEST_CHAT;

/// An axis must move this far to be the one that is meant: others tremble.
const MEANT: f32 = 0.5;
const MAX_DEVICE_LABEL: usize = 28;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ ";

#[derive(Debug)]
pub enum Capture {
    Key(Control),
    /// Waits for an axis to move, and remembers where each one started.
    Axis(Axis, Vec<(Source, f32)>),
    /// These three come with what has been typed so far.
    Name(String),
    Seed(String),
    Field(Field, String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Invitation,
    Password,
    Address,
    Chat { is_for_the_camp: bool },
}

impl Field {
    pub(super) fn most_letters(self) -> usize {
        if matches!(self, Self::Chat { .. }) { LONGEST_CHAT } else { 400 }
    }
}

/// Typing on a gamepad: right adds a letter, left takes one off, and up and down change the last.
fn dialled(mut typed: String, towards: Vec2, letters: &str) -> String {
    let place = typed.chars().last().and_then(|last| letters.find(last.to_ascii_uppercase())).unwrap_or(0);
    if towards.x <= 0.0 {
        typed.pop();
    }
    if towards.x >= 0.0 && typed.chars().count() < MAX_NAME {
        typed.push(
            letters.as_bytes()[(place as i32 - towards.y as i32).rem_euclid(letters.len() as i32) as usize].into(),
        );
    }
    typed
}

/// Makers' names run long, and it is the end that tells two devices apart.
fn shortened(device: &str) -> String {
    let mut end = device;
    while end.chars().count() > MAX_DEVICE_LABEL
        && let Some((_, rest)) = end.split_once(' ')
    {
        end = rest;
    }
    if end == device { device.to_owned() } else { format!("… {end}") }
}

impl App {
    pub(super) fn keys_page(&self) -> Sheet {
        let item = |&control: &Control| {
            let waiting = matches!(self.menus.capture, Some(Capture::Key(it)) if it == control);
            let keys: Vec<String> =
                self.settings.keys.of(control).iter().map(|it| self.settings.name_of(it, &self.words)).collect();
            let act = move |app: &mut App, touch| match touch {
                Touch::Choose => app.menus.capture = Some(Capture::Key(control)),
                Touch::Less => app.settings.keys.unbind_first(control),
                _ => {}
            };
            let value = Value::Text(if waiting { self.words.say("keys.waiting") } else { keys.join(",  ") });
            let item = Item::new(self.words.of("control", control.name()), value, act);
            Item {
                lit: waiting || self.controller.is_down(control),
                ..item.noted(self.words.say(if waiting { "keys.waiting_note" } else { "keys.note" }))
            }
        };
        let reset = self.button("keys.reset", |app| {
            app.settings.keys = Bindings::default();
            app.venue.reserve_keys(&mut app.settings.keys);
        });
        Sheet::new(
            self.words.say("options.keys"),
            760.0,
            Control::ALL.iter().map(item).chain([reset, self.back_button()]).collect(),
        )
    }

    pub(super) fn axes_page(&self) -> Sheet {
        let items_of =
            |(index, axis): (usize, Axis)| {
                let (setting, words) = (&self.settings.axes[index], &self.words);
                let source = match (&self.menus.capture, &setting.source) {
                    (Some(Capture::Axis(it, _)), _) if *it == axis => words.say("axes.waiting"),
                    (_, Some(source)) => format!("{} {}", source.device, source.number),
                    (_, None) => words.say("axes.usual"),
                };
                let act = move |app: &mut App, touch| match touch {
                    Touch::Choose => app.menus.capture = Some(Capture::Axis(axis, Vec::new())),
                    Touch::Less => app.settings.axes[index].source = None,
                    _ => {}
                };
                let indented = |item: Item| Item { label: format!("      {}", item.label), ..item };
                let dead_zones = (0.0..=AxisSetting::MAX_DEAD_ZONE, 0.01);
                [
                    Item::new(
                        words.of("axis", axis.name()),
                        Value::Meter(source, self.controller.axis(&self.settings.axes, axis)),
                        act,
                    )
                    .noted(words.say("axes.note")),
                    indented(self.slider("axes.dead_zone", dead_zones, percent(setting.dead_zone), move |app, it| {
                        app.settings.axes[index].dead_zone = it
                    })),
                    indented(self.slider("axes.curve", (0.0..=1.0, 0.05), percent(setting.curve), move |app, it| {
                        app.settings.axes[index].curve = it
                    })),
                    indented(self.switch("axes.inverted", setting.inverted, move |app, on| {
                        app.settings.axes[index].inverted = on
                    })),
                ]
            };
        let mut items: Vec<Item> = Axis::ALL.into_iter().enumerate().flat_map(items_of).collect();
        items.extend(self.controller.devices.iter().map(|device| self.device_switch(device.clone())));
        items.push(self.back_button());
        Sheet::new(self.words.say("options.axes"), 680.0, items)
    }

    fn device_switch(&self, device: Arc<str>) -> Item {
        let on = !self.settings.ignored_devices.contains(&device);
        let label = shortened(&device);
        let value = Value::Choice(self.words.of("value", if on { "on" } else { "off" }));
        let act = move |app: &mut App, _| {
            if on {
                app.controller.let_go_of(&device);
                app.settings.ignored_devices.push(device.clone());
            } else {
                app.settings.ignored_devices.retain(|it| *it != device);
            }
        };
        Item::new(label, value, act).noted(self.words.say("axes.device_note"))
    }

    pub(in crate::app) fn capture_press(&mut self, press: &Press) {
        let step = Move::of(press).filter(|_| press.name() != "space");
        let by_device = matches!(press.button, Button::Device(..));
        match (self.menus.capture.take(), step) {
            (Some(Capture::Key(control)), _) if press.repeated => self.menus.capture = Some(Capture::Key(control)),
            (Some(Capture::Key(_)), _) if ["escape", "pad start"].contains(&press.name()) => {}
            (Some(Capture::Key(control)), _) => {
                // A key goes by its place; a device's button by its standard name, which suits any such device.
                let standard = press.alias.clone().filter(|it| matches!(it, Button::Named(_)));
                let button = standard.unwrap_or(press.button.clone());
                let shadowing = press.names().into_iter().filter(|it| it.name().is_none() && **it != button);
                let robbed: Vec<_> = shadowing.filter_map(|it| self.settings.keys.take(control.kind(), it)).collect();
                if let Some(other) =
                    self.settings.keys.bind(control, button).or(robbed.into_iter().find(|&it| it != control))
                {
                    let left_bare = self.settings.keys.of(other).iter().all(Button::is_on_a_pad);
                    let name = if left_bare { "keys.left_bare" } else { "keys.taken" };
                    self.notices.tell(self.words.with(name, &[("control", &self.words.of("control", other.name()))]));
                }
            }
            (Some(Capture::Field(field, typed)), _) => self.press_in_field(field, typed, press),
            (_, Some(Move::Back)) | (Some(Capture::Axis(..)), Some(Move::Click)) => {}
            (Some(Capture::Name(typed)), Some(Move::Choose | Move::Click)) => self.settings.name = tidy_name(&typed),
            (Some(Capture::Seed(typed)), Some(Move::Choose | Move::Click)) => {
                self.change_plan(|it| it.setup.seed = typed.parse().unwrap_or(it.setup.seed))
            }
            (Some(Capture::Name(typed)), Some(Move::Step(towards))) if by_device => {
                self.menus.capture = Some(Capture::Name(dialled(typed, towards, LETTERS)))
            }
            (Some(Capture::Seed(typed)), Some(Move::Step(towards))) if by_device => {
                self.menus.capture = Some(Capture::Seed(dialled(typed, towards, "0123456789")))
            }
            (mut capture, _) => {
                if let (Some(Capture::Name(typed) | Capture::Seed(typed)), "backspace") = (&mut capture, press.name()) {
                    typed.pop();
                }
                self.menus.capture = capture;
            }
        }
        self.settle();
    }

    pub(in crate::app) fn type_in(&mut self, letter: char) {
        match &mut self.menus.capture {
            Some(Capture::Name(typed)) if !letter.is_control() && typed.chars().count() < MAX_NAME => {
                typed.push(letter)
            }
            Some(Capture::Field(field, typed))
                if !letter.is_control() && typed.chars().count() < field.most_letters() =>
            {
                typed.push(letter)
            }
            Some(Capture::Seed(typed)) if letter.is_ascii_digit() && typed.len() < 19 => typed.push(letter),
            _ => {}
        }
    }

    /// Returns whether a field was waiting for an axis.
    pub(in crate::app) fn capture_axis(&mut self, source: &Source, value: f32) -> bool {
        let Some(Capture::Axis(axis, starts)) = &mut self.menus.capture else { return self.menus.capture.is_some() };
        if starts.iter().all(|it| it.0 != *source) {
            starts.push((source.clone(), self.controller.raw(source).unwrap_or(value)));
        }
        if let Some(travel) =
            starts.iter().find(|it| it.0 == *source).map(|it| value - it.1).filter(|it| it.abs() > MEANT)
        {
            let setting = &mut self.settings.axes[*axis as usize];
            (setting.source, setting.inverted, self.menus.capture) = (Some(source.clone()), travel < 0.0, None);
            self.settle();
        }
        true
    }
}
