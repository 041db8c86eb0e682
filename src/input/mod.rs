//! From keys, mice and devices to controls.
//!
//! The platform reports each [`Input`]. [`Bindings`] say which control a button works, the [`Controller`] remembers what is
//! held, and `steering` smooths that into the input that a session takes.

mod axes;
mod bindings;
mod button;
pub mod keys;
mod layout;
mod menu;
pub mod original;
pub mod steering;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec2, vec3};

use crate::assets::controls::Control;
pub use axes::{Axis, AxisSetting, Source};
pub use bindings::{Bindings, Kind};
pub use button::Button;
pub use layout::{Layout, Legends, is_latin};
pub use menu::Move;

/// A throttle lever takes over from the keys once it has moved this far.
const LEVER_MOVED: f32 = 0.02;
/// A stick counts as an arrow key in the menus beyond the first of these, until it is back within the second.
const STICK_AS_KEY: (f32, f32) = (0.6, 0.35);

/// A real stick takes over from the autopilot beyond this.
const FIRM_STICK: f32 = 0.3;

/// What the platform reports.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(any(not(target_os = "linux"), feature = "gilrs"), allow(dead_code, reason = "some come only from evdev"))]
pub enum Input {
    Press(Press),
    Release(Button),
    /// A letter was typed into a name or a number.
    Text(char),
    /// The keys for pasting were pressed.
    Paste,
    /// This is what the clipboard held, when it was asked for.
    Pasted(String),
    /// The pointer's place is in pixels.
    Pointer(Vec2),
    /// Mouse counts, right and down.
    Motion(Vec2),
    /// The value runs from -1 to 1. `usually` is what such an axis is for.
    Axis {
        source: Source,
        usually: Option<Axis>,
        value: f32,
    },
    /// This axis reads backwards for its usual job. Its values are left alone, as settings may name it.
    Reversed(Source),
    Plugged(Arc<str>),
    Unplugged(Arc<str>),
    /// It is plugged in, and the system will not let the game read it.
    Unreadable(Arc<str>),
    /// The keyboard's layout, at the start and when it changes.
    Legends(Legends),
    FocusGained,
    FocusLost,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    pub button: Button,
    /// The letter that a key types, the key that it has been remapped to, or the standard name of a device's button.
    pub alias: Option<Button>,
    /// The keyboard repeated the press, because the key is held.
    pub repeated: bool,
}

/// The controls that are being worked now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    /// Roll, pitch and yaw: by keys, and by real sticks.
    pub stick: Vec3,
    pub analogue: Vec3,
    pub throttle: f32,
    /// The throttle lever's place from 0 to 1, if it has just moved.
    pub lever: Option<f32>,
    /// The head turns left and up.
    pub look: Vec2,
    /// A fixed direction, in radians left and up.
    pub glance: Option<Vec2>,
    pub trigger: bool,
    pub bomb: bool,
    pub scores: bool,
}

/// Remembers what is down and where each axis is.
#[derive(Debug, Default)]
pub struct Controller {
    down: Vec<(Button, Control)>,
    /// Pressed since the last frame, so that a quick tap is never lost between two.
    tapped: Vec<Control>,
    axes: Vec<(Source, Option<Axis>, f32)>,
    reversed: Vec<Source>,
    /// The devices that are plugged in, ignored or not.
    pub devices: Vec<Arc<str>>,
    lever: Option<f32>,
    /// Which way the roll and pitch axes are pushed, for the menus.
    pushed: [i8; 2],
}

impl Held {
    pub fn overrides_autopilot(&self) -> bool {
        self.stick != Vec3::ZERO || self.analogue.abs().max_element() > FIRM_STICK
    }
}

impl Input {
    /// The device that it is from, unless that is the keyboard or the mouse.
    pub fn device(&self) -> Option<&Arc<str>> {
        match self {
            Self::Press(Press { button: Button::Device(device, _), .. })
            | Self::Release(Button::Device(device, _))
            | Self::Axis { source: Source { device, .. }, .. }
            | Self::Reversed(Source { device, .. })
            | Self::Plugged(device)
            | Self::Unplugged(device)
            | Self::Unreadable(device) => Some(device),
            _ => None,
        }
    }
}

impl Press {
    pub fn of(button: Button) -> Self {
        Self { button, alias: None, repeated: false }
    }

    /// The more particular first: a letter before its place, a device's own button before the standard one.
    pub fn names(&self) -> Vec<&Button> {
        let mut names: Vec<&Button> = [&self.button].into_iter().chain(&self.alias).collect();
        names.sort_by_key(|it| it.name().is_some());
        names
    }

    /// Its standard name, if it has one.
    pub fn name(&self) -> &'static str {
        self.names().into_iter().rev().find_map(Button::name).unwrap_or_default()
    }
}

impl Controller {
    pub fn press(&mut self, button: &Button, controls: &[Control]) {
        self.release(button);
        self.down.extend(controls.iter().map(|&it| (button.clone(), it)));
        self.tapped.extend(controls);
    }

    pub fn release(&mut self, button: &Button) {
        self.down.retain(|it| it.0 != *button);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.tapped.clear();
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.tapped.contains(&control) || self.down.iter().any(|it| it.1 == control)
    }

    pub fn plug(&mut self, device: &Arc<str>) {
        if !self.devices.contains(device) {
            self.devices.push(device.clone());
        }
    }

    pub fn unplug(&mut self, device: &str) {
        self.let_go_of(device);
        self.reversed.retain(|it| *it.device != *device);
        self.devices.retain(|it| **it != *device);
    }

    /// Releases its buttons and centres its axes.
    pub fn let_go_of(&mut self, device: &str) {
        self.down.retain(|it| !matches!(&it.0, Button::Device(name, _) if **name == *device));
        self.axes.retain(|it| *it.0.device != *device);
    }

    pub fn reverse(&mut self, source: Source) {
        self.reversed.push(source);
    }

    fn usual_sign(&self, source: &Source) -> f32 {
        if self.reversed.contains(source) { -1.0 } else { 1.0 }
    }

    /// Whether a control is being held, or a stick pushed.
    pub fn is_worked(&self, settings: &[AxisSetting; 6]) -> bool {
        let is_pushed = |&axis: &Axis| axis != Axis::Throttle && self.axis(settings, axis).is_some_and(|it| it != 0.0);
        !self.down.is_empty() || Axis::ALL.iter().any(is_pushed)
    }

    pub fn raw(&self, source: &Source) -> Option<f32> {
        self.axes.iter().find(|it| it.0 == *source).map(|it| it.2)
    }

    /// Returns the arrow key that it stands for in a menu, if it has just become one.
    pub fn move_axis(&mut self, source: Source, usually: Option<Axis>, value: f32) -> Option<&'static str> {
        self.axes.retain(|it| it.0 != source);
        let sign = self.usual_sign(&source);
        self.axes.push((source, usually, value));
        let value = sign * value;
        let which = [Axis::Roll, Axis::Pitch].iter().position(|&it| Some(it) == usually)?;
        let (before, least) =
            (self.pushed[which], if self.pushed[which] == 0 { STICK_AS_KEY.0 } else { STICK_AS_KEY.1 });
        self.pushed[which] = if value.abs() > least { value.signum() as i8 } else { 0 };
        (before == 0 && self.pushed[which] != 0)
            .then(|| [["left", "right"], ["up", "down"]][which][usize::from(value > 0.0)])
    }

    /// Shaped as the settings say; nothing if no device has it.
    pub fn axis(&self, settings: &[AxisSetting; 6], axis: Axis) -> Option<f32> {
        let setting = &settings[axis as usize];
        // An axis that has been given a job by name no longer does its usual one.
        let is_free = |source: &Source| settings.iter().all(|it| it.source.as_ref() != Some(source));
        let drives = |(source, usually, _): &&(Source, Option<Axis>, f32)| match &setting.source {
            Some(wanted) => wanted == source,
            None => *usually == Some(axis) && is_free(source),
        };
        let sign = |source| if setting.source.is_some() { 1.0 } else { self.usual_sign(source) };
        let mut values = self.axes.iter().filter(drives).map(|it| setting.shape(axis, sign(&it.0) * it.2));
        if axis == Axis::Throttle { values.next_back() } else { values.reduce(|sum, it| (sum + it).clamp(-1.0, 1.0)) }
    }

    /// Once for each frame.
    pub fn take_held(&mut self, settings: &[AxisSetting; 6]) -> Held {
        use Control::*;
        let pair = |less, more| f32::from(self.is_down(more)) - f32::from(self.is_down(less));
        let axis = |axis| self.axis(settings, axis).unwrap_or(0.0);
        let glances = [
            (LookBack, vec2(2.8, 0.1)),
            (LookUp, vec2(0.0, 1.3)),
            (LookAtLeft, vec2(1.57, 0.0)),
            (LookAtRight, vec2(-1.57, 0.0)),
            (LookPanel, vec2(0.0, -0.4)),
        ];
        let turned = vec2(axis(Axis::LookAcross), axis(Axis::LookDown)) * vec2(-2.8, -1.3);
        let lever = self.axis(settings, Axis::Throttle).map(|it| (it + 1.0) / 2.0);
        let moved = |now: &f32| {
            self.lever
                .is_some_and(|before| (now - before).abs() > LEVER_MOVED || (*now != before && now.fract() == 0.0))
        };
        let held = Held {
            stick: vec3(pair(RollLeft, RollRight), pair(NoseDown, NoseUp), pair(RudderLeft, RudderRight)),
            analogue: vec3(axis(Axis::Roll), axis(Axis::Pitch), axis(Axis::Rudder)),
            throttle: pair(ThrottleLess, ThrottleMore),
            lever: lever.filter(moved),
            look: vec2(pair(LookRight, LookLeft), pair(LookLower, LookRaise)),
            glance: glances
                .iter()
                .find(|it| self.is_down(it.0))
                .map(|it| it.1)
                .or((turned != Vec2::ZERO).then_some(turned)),
            trigger: self.is_down(Shoot),
            bomb: self.is_down(DropBomb),
            scores: self.is_down(Scores),
        };
        self.lever = lever.and(held.lever.or(self.lever).or(lever));
        self.tapped.clear();
        held
    }
}

/// A second device of the same make gets a number, so that each can have its own job.
pub fn unique_name<'a>(name: &str, others: impl Iterator<Item = &'a Arc<str>> + Clone) -> Arc<str> {
    let name = name
        .split(|it: char| it.is_whitespace() || it.is_control())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let mut names = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} #{number}") });
    names.find(|name| others.clone().all(|it| **it != **name)).unwrap_or_default().into()
}

#[cfg(test)]
mod tests;
