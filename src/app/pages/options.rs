//! The options.

use super::items::percent;
use super::{App, Capture, Page, Sheet};
use crate::app::settings::{FIELD_OF_VIEW, MOUSE_SPEED, QUALITIES, RENDER_SCALE, quality_name};
use crate::assets::Language;
use crate::gui::words::Units;
use crate::hud::Readouts;
use crate::input::steering::Mouse;

impl App {
    pub(super) fn options_page(&self) -> Sheet {
        let settings = &self.settings;
        let name = if let Some(Capture::Name(typed)) = &self.menus.capture {
            format!("{typed}_")
        } else {
            settings.name.clone()
        };
        let view = (settings.field_of_view, format!("{:.0}°", settings.field_of_view));
        let mut items = vec![
            self.button("options.keys", |app| app.menus.open(Page::Keys)),
            self.button("options.axes", |app| app.menus.open(Page::Axes)),
            self.named_choice("options.mouse", (Mouse::ALL, settings.mouse), Mouse::setting_name, |app, it| {
                app.settings.mouse = it
            }),
            self.slider("options.mouse_speed", (MOUSE_SPEED, 0.1), percent(settings.mouse_speed), |app, it| {
                app.settings.mouse_speed = it
            }),
            self.switch("options.mouse_inverted", settings.mouse_inverted, |app, on| app.settings.mouse_inverted = on),
        ];
        for (index, (name, volume)) in { settings.volumes }.each().into_iter().enumerate() {
            let set = move |app: &mut App, it| *app.settings.volumes.each()[index].1 = it;
            items.push(self.slider(&format!("options.{name}"), (0.0..=1.0, 0.05), percent(*volume), set));
        }
        items.extend([
            self.slider("options.field_of_view", (FIELD_OF_VIEW, 2.0), view, |app, it| app.settings.field_of_view = it),
            self.named_choice("options.quality", (&QUALITIES, settings.quality), quality_name, |app, it| {
                app.settings.quality = it
            }),
            self.named_choice("options.display", (Readouts::ALL, settings.display), Readouts::name, |app, it| {
                app.settings.display = it
            }),
            self.choice("options.text_size", &[0.8, 0.9, 1.0, 1.1, 1.25], percent(settings.text_size), |app, it| {
                app.settings.text_size = it
            }),
            self.switch("options.shake", settings.shake, |app, on| app.settings.shake = on),
            self.slider("options.render_scale", (RENDER_SCALE, 0.05), percent(settings.render_scale), |app, it| {
                app.settings.render_scale = it
            }),
            self.switch("options.fullscreen", settings.fullscreen, |app, on| app.settings.fullscreen = on),
            self.named_choice("options.units", (Units::ALL, settings.units), Units::name, |app, it| {
                app.settings.units = it
            }),
            self.named_choice("options.language", (Language::ALL, settings.language), Language::name, |app, it| {
                app.settings.language = it
            }),
            self.button("options.name", |app| app.menus.capture = Some(Capture::Name(app.settings.name.clone())))
                .showing(name),
            self.back_button(),
        ]);
        Sheet::new(self.words.say("main.options"), 600.0, items)
    }
}

impl Mouse {
    fn setting_name(self) -> &'static str {
        if self == Self::Off { "unused" } else { self.name() }
    }
}
