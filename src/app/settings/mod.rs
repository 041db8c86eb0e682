//! What the player has chosen, and its place in `settings.toml`.

mod file;
mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};
use toml_edit::Value;

use crate::assets::Language;
use crate::assets::controls::Control;
use crate::assets::document::{Node, Section};
use crate::audio::Volumes;
use crate::formats::records::tidy_name;
use crate::gui::words::Units;
use crate::hud::Readouts;
use crate::input::steering::Mouse;
use crate::input::{Axis, AxisSetting, Bindings, Button, Layout, Legends, Source};
use crate::raster::Quality;
pub use file::{SettingsFile, load, store_changes};

pub const FIELD_OF_VIEW: RangeInclusive<f32> = 40.0..=90.0;
pub const RENDER_SCALE: RangeInclusive<f32> = 0.25..=1.0;
pub const TEXT_SIZE: RangeInclusive<f32> = 0.8..=1.25;
pub const MOUSE_SPEED: RangeInclusive<f32> = 0.2..=3.0;

pub const QUALITIES: [Option<Quality>; 4] = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

pub fn quality_name(quality: Option<Quality>) -> &'static str {
    quality.map_or("auto", Quality::name)
}

/// How frames reach the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Presenter {
    /// Uses the graphics card if there is one.
    #[default]
    Auto,
    Pixels,
    Softbuffer,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The name that goes in the Hall of Shame.
    pub name: String,
    pub language: Language,
    pub units: Units,
    pub mouse: Mouse,
    pub mouse_speed: f32,
    pub mouse_inverted: bool,
    pub keyboard: Layout,
    /// These come from the system, and are not stored.
    pub legends: Legends,
    /// The names of the devices whose input is dropped.
    pub ignored_devices: Vec<Arc<str>>,
    /// Degrees from top to bottom, in the outside views.
    pub field_of_view: f32,
    /// The world is painted at this share of the window's size; the display never is.
    pub render_scale: f32,
    /// With none, it steps down when the frames cannot keep up with the screen.
    pub quality: Option<Quality>,
    pub display: Readouts,
    pub text_size: f32,
    /// Whether the camera shakes, and lightning flashes over the whole picture.
    pub shake: bool,
    pub fullscreen: bool,
    pub presenter: Presenter,
    pub volumes: Volumes,
    pub keys: Bindings,
    /// One setting for each of [`Axis::ALL`].
    pub axes: [AxisSetting; 6],
}

impl Presenter {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            language: Language::default(),
            units: Units::default(),
            mouse: Mouse::default(),
            mouse_speed: 1.0,
            mouse_inverted: false,
            keyboard: Layout::default(),
            legends: Legends::default(),
            ignored_devices: Vec::new(),
            field_of_view: crate::scene::camera::USUAL_VIEW_DEG,
            render_scale: 1.0,
            quality: None,
            display: Readouts::default(),
            text_size: 1.0,
            shake: true,
            fullscreen: false,
            presenter: Presenter::default(),
            volumes: Volumes::default(),
            keys: Bindings::default(),
            axes: Axis::ALL.map(AxisSetting::usual),
        }
    }
}

/// Leaves `place` as it is if the key is absent or wrong.
fn take<T>(place: &mut T, section: &Section, key: &'static str, read: impl FnOnce(Node) -> Option<T>) {
    if let Some(value) = section.get(key).and_then(read) {
        *place = value;
    }
}

impl Settings {
    fn read(&mut self, root: &Section) {
        take(&mut self.name, root, "name", |it| it.text().map(tidy_name));
        take(&mut self.language, root, "language", |it| it.one_of("language", Language::ALL, Language::name));
        take(&mut self.units, root, "units", |it| it.one_of("system of units", Units::ALL, Units::name));
        take(&mut self.mouse, root, "mouse", |it| it.one_of("use of the mouse", Mouse::ALL, Mouse::name));
        take(&mut self.mouse_speed, root, "mouse_speed", |it| it.number(MOUSE_SPEED));
        take(&mut self.mouse_inverted, root, "mouse_inverted", |it| it.switch());
        take(&mut self.keyboard, root, "keyboard", |it| it.one_of("keyboard", Layout::ALL, Layout::name));
        take(&mut self.ignored_devices, root, "ignored_devices", |it| {
            Some(it.list().iter().filter_map(|name| Some(name.text()?.trim().into())).collect())
        });
        take(&mut self.field_of_view, root, "field_of_view", |it| it.number(FIELD_OF_VIEW));
        take(&mut self.render_scale, root, "render_scale", |it| it.number(RENDER_SCALE));
        take(&mut self.quality, root, "quality", |it| it.one_of("quality", &QUALITIES, quality_name));
        take(&mut self.display, root, "display", |it| it.one_of("display", Readouts::ALL, Readouts::name));
        take(&mut self.text_size, root, "text_size", |it| it.number(TEXT_SIZE));
        take(&mut self.shake, root, "shake", |it| it.switch());
        take(&mut self.fullscreen, root, "fullscreen", |it| it.switch());
        take(&mut self.presenter, root, "presenter", |it| it.one_of("presenter", Presenter::ALL, Presenter::name));
        if let Some(section) = root.get("volumes").and_then(|it| it.section()) {
            for (name, volume) in self.volumes.each() {
                take(volume, &section, name, |it| it.number(0.0..=1.0));
            }
        }
        if let Some(section) = root.get("keys").and_then(|it| it.section()) {
            self.read_keys(&section);
        }
        if let Some(section) = root.get("axes").and_then(|it| it.section()) {
            for (axis, setting) in Axis::ALL.iter().zip(&mut self.axes) {
                if let Some(it) = &section.get(axis.name()).and_then(|it| it.section()) {
                    read_axis(it, setting);
                }
            }
        }
    }

    fn read_keys(&mut self, section: &Section) {
        let mut chosen: Vec<(Control, Button)> = Vec::new();
        for (control, node) in Control::ALL.iter().filter_map(|&it| Some((it, section.get(it.name())?))) {
            let button = |node: &Node| Button::parse(node.text()?).map_or_else(|reason| node.fault(reason), Some);
            let buttons: Vec<Button> = node.list().iter().filter_map(button).collect();
            if !buttons.is_empty() || node.list().is_empty() {
                self.keys.clear(control);
            }
            for button in buttons.into_iter().rev() {
                if let Some(other) =
                    self.keys.bind(control, button.clone()).filter(|&it| chosen.contains(&(it, button.clone())))
                {
                    node.fault::<()>(format!("{} takes \"{button}\" from {}", control.name(), other.name()));
                }
                chosen.push((control, button));
            }
        }
    }

    pub fn changes_from(&self, before: &Self) -> Vec<(&'static str, &'static str, Value)> {
        let pairs = before.entries().into_iter().zip(self.entries());
        pairs.filter(|(old, new)| old.2.to_string() != new.2.to_string()).map(|it| it.1).collect()
    }

    /// Every setting as its section, key and value. The section of the first few is the file's top.
    fn entries(&self) -> Vec<(&'static str, &'static str, Value)> {
        let number = |value: f32| Value::from((f64::from(value) * 100.0).round() / 100.0);
        let top = [
            ("name", self.name.as_str().into()),
            ("language", self.language.name().into()),
            ("units", self.units.name().into()),
            ("mouse", self.mouse.name().into()),
            ("mouse_speed", number(self.mouse_speed)),
            ("mouse_inverted", self.mouse_inverted.into()),
            ("keyboard", self.keyboard.name().into()),
            ("ignored_devices", self.ignored_devices.iter().map(|it| &**it).collect()),
            ("field_of_view", number(self.field_of_view)),
            ("render_scale", number(self.render_scale)),
            ("quality", quality_name(self.quality).into()),
            ("display", self.display.name().into()),
            ("text_size", number(self.text_size)),
            ("shake", self.shake.into()),
            ("fullscreen", self.fullscreen.into()),
            ("presenter", self.presenter.name().into()),
        ];
        let volumes = { self.volumes }.each().map(|(name, volume)| ("volumes", name, number(*volume)));
        let keys = Control::ALL
            .iter()
            .map(|&it| ("keys", it.name(), self.keys.of(it).iter().map(Button::to_string).collect()));
        let axes = Axis::ALL.iter().zip(&self.axes).map(|(axis, it)| {
            let source = it
                .source
                .iter()
                .flat_map(|it| [("device", Value::from(&*it.device)), ("axis", i64::from(it.number).into())]);
            let shape =
                [("dead_zone", number(it.dead_zone)), ("curve", number(it.curve)), ("inverted", it.inverted.into())];
            ("axes", axis.name(), source.chain(shape).collect())
        });
        top.into_iter().map(|(key, value)| ("", key, value)).chain(volumes).chain(keys).chain(axes).collect()
    }
}

fn read_axis(section: &Section, setting: &mut AxisSetting) {
    take(&mut setting.dead_zone, section, "dead_zone", |it| it.number(0.0..=AxisSetting::MAX_DEAD_ZONE));
    take(&mut setting.curve, section, "curve", |it| it.number(0.0..=1.0));
    take(&mut setting.inverted, section, "inverted", |it| it.switch());
    if section.get("device").or(section.get("axis")).is_some() {
        let (device, number) = (
            section.need("device").and_then(|it| it.text()),
            section.need("axis").and_then(|it| it.whole(0..=u32::MAX)),
        );
        setting.source = device.zip(number).map(|(device, number)| Source { device: device.into(), number });
    }
}

impl Volumes {
    pub fn each(&mut self) -> [(&'static str, &mut f32); 5] {
        [
            ("master", &mut self.master),
            ("engines", &mut self.engines),
            ("effects", &mut self.effects),
            ("interface", &mut self.interface),
            ("music", &mut self.music),
        ]
    }
}

#[cfg(test)]
mod tests;
