//! Who gets each input: a field that is waiting for it, the menu, the map or the aircraft.

use glam::Vec2;

use super::gameplay::Gameplay;
use super::{App, Errand};

use super::pages::{Page, Question};
use crate::assets::controls::Control;
use crate::audio::News;
use crate::battle::war::can_leave;
use crate::gui::canvas::Canvas;
use crate::gui::menu::{Touch, Value};
use crate::input::steering::Mouse;
use crate::input::{Button, Input, Kind, Move, Press};
use crate::sim::Situation;
use crate::view::Cue;

impl App {
    pub fn input(&mut self, input: Input) {
        match &input {
            Input::Plugged(device) | Input::Unreadable(device) => self.controller.plug(device),
            Input::Unplugged(device) => self.controller.unplug(device),
            Input::Reversed(source) => self.controller.reverse(source.clone()),
            _ => {}
        }
        if self.ignores(&input) {
            return;
        }
        match input {
            Input::Press(Press { button: Button::Device(..), .. }) if !self.focused => {}
            Input::Press(press) => self.press(&press),
            Input::Release(button) => self.release(&button),
            Input::Text(letter) => self.type_in(letter),
            Input::Paste if self.menus.capture.is_some() || matches!(self.menus.page(), Some(Page::Join)) => {
                self.errands.push(Errand::Paste)
            }
            Input::Paste => {}
            Input::Pasted(text) => self.paste(&text),
            Input::Pointer(pixel) => self.point(pixel),
            Input::Motion(counts) if self.menus.pages.is_empty() => {
                if let Some(game) = &mut self.game {
                    game.move_mouse(counts);
                }
            }
            Input::Motion(_) => {}
            Input::Axis { source, usually, value } => {
                let captured = !self.focused || self.capture_axis(&source, value);
                let arrow = self.controller.move_axis(source, usually, value);
                // On the page of axes the sticks are being tried out.
                let steers = !captured && self.menus.page().is_some_and(|it| !matches!(it, Page::Axes));
                if steers && let Some(step) = arrow.and_then(|it| Move::of(&Press::of(Button::Named(it)))) {
                    self.navigate(step);
                }
            }
            Input::Plugged(device) => self.notices.tell(self.words.with("notice.plugged", &[("device", &device)])),
            Input::Unplugged(device) => {
                self.notices.tell(self.words.with("notice.unplugged", &[("device", &device)]));
                self.interrupt();
            }
            Input::Unreadable(device) => {
                self.notices.complain(self.words.with("notice.no_access", &[("device", &device)]))
            }
            Input::Reversed(_) => {}
            Input::Legends(legends) => {
                self.settings.legends = legends;
                self.settle();
            }
            Input::FocusGained => self.focused = true,
            Input::FocusLost => {
                self.focused = false;
                self.controller.release_all();
                self.release(&Button::Named("mouse left"));
                self.interrupt();
            }
            Input::Close => self.quit(),
        }
    }

    /// Whether it is from a device that the player has turned off.
    pub fn ignores(&self, input: &Input) -> bool {
        input.device().is_some_and(|it| self.settings.ignored_devices.contains(it))
    }

    /// Whether a held key or stick may be moving the picture, as it turns the head in a paused replay.
    pub fn is_steered(&self) -> bool {
        self.menus.pages.is_empty() && self.focused && self.controller.is_worked(&self.settings.axes)
    }

    /// Whether a battle is going on in front of the player.
    pub fn is_in_flight(&self) -> bool {
        self.menus.pages.is_empty() && self.game.as_ref().is_some_and(|it| !it.stands_still())
    }

    pub fn tell_of_sound(&mut self, news: News) {
        match news {
            News::Silent(reason) => self.notices.complain(self.words.with("notice.no_sound", &[("reason", &reason)])),
            News::Restored => self.notices.tell(self.words.say("notice.sound_found")),
        }
    }

    /// A spectator's battle goes on, and so does one that has only just begun: X11 says that a window has
    /// lost the focus as it opens.
    fn interrupt(&mut self) {
        if self.game.as_ref().is_some_and(|it| it.player().is_some() && it.view().seconds > 0.5 && !it.is_over()) {
            self.pause();
        }
    }

    fn press(&mut self, press: &Press) {
        let (before, names) = ((self.settings.keyboard, self.words.on_a_pad), press.names());
        if let Some(Button::Letter(typed)) = press.alias
            && !self.settings.legends.are_known()
        {
            self.settings.keyboard = self.settings.keyboard.given(&press.button, typed);
        }
        // Pads have nameless buttons too.
        if !press.name().is_empty() {
            self.words.on_a_pad = names.iter().any(|it| it.is_on_a_pad());
        }
        if before != (self.settings.keyboard, self.words.on_a_pad) {
            self.settle();
        }
        if self.menus.capture.is_some() {
            return self.capture_press(press);
        }
        let controls = |kind| self.settings.keys.controls(&names, kind);
        let cheating = self.menus.pages.is_empty()
            && self.game.as_ref().and_then(Gameplay::player).is_some_and(|it| it.terms.gruge);
        let (answers, cheats) =
            (controls(Kind::Answer), Some(controls(Kind::Cheat)).filter(|it| cheating && !it.is_empty()));
        let controls = cheats.unwrap_or_else(|| controls(Kind::Usual));
        if self.menus.pages.is_empty() {
            return self.press_in_flight(press, &controls);
        }
        self.controller.press(&press.button, &controls);
        match (Move::of(press), answers.first(), controls.first()) {
            (Some(Move::Choose | Move::Click | Move::Back), ..) if self.menus.deaf_s > 0.0 => {}
            (Some(step), ..) => self.navigate(step),
            _ if press.repeated => {}
            (_, Some(&answer), _) => self.answer(answer == Control::Yes),
            (_, _, Some(Control::Pause | Control::Menu)) if matches!(self.menus.page(), Some(Page::Pause)) => {
                self.fly_on()
            }
            (_, _, Some(Control::Help)) if matches!(self.menus.page(), Some(Page::Help)) => self.go_back(),
            (_, _, Some(Control::Chat)) if matches!(self.menus.page(), Some(Page::Pause)) => self.open_chat(),
            (_, _, Some(&control)) => self.act_anywhere(control),
            _ => {}
        }
    }

    fn act_anywhere(&mut self, control: Control) {
        match control {
            Control::Screenshot => self.wants_screenshot = true,
            Control::FullScreen => {
                self.settings.fullscreen ^= true;
                self.settle();
            }
            _ => {}
        }
    }

    fn press_in_flight(&mut self, press: &Press, controls: &[Control]) {
        if self.press_in_replay(press) {
            return;
        }
        let Some(game) = &mut self.game else { return };
        // Every button of a gamepad has a job, but nobody needs both rudders at once.
        let other_shoulder = match press.name() {
            "pad l1" => Some(Control::RudderRight),
            "pad r1" => Some(Control::RudderLeft),
            _ => None,
        };
        if other_shoulder.is_some_and(|it| self.controller.is_down(it)) {
            game.act(Control::Orders);
        }
        if game.overlays.orders_open && !press.repeated {
            let buttons = [
                ["1", "pad up", "hat up"],
                ["2", "pad left", "hat left"],
                ["3", "pad right", "hat right"],
                ["4", "pad down", "hat down"],
                ["5", "pad y", "joystick thumb"],
            ];
            if let Some(place) = buttons.iter().position(|it| it.contains(&press.name())) {
                return game.give_order(place);
            }
            if matches!(press.name(), "escape" | "pad b") {
                return game.overlays.orders_open = false;
            }
        }
        match (&mut game.overlays.map, Move::of(press)) {
            (Some(map), Some(Move::Click)) => return map.press(),
            (Some(_), Some(Move::Choose)) if press.name() != "space" => return game.send_autopilot(),
            (Some(_), Some(Move::Back)) => return game.overlays.map = None,
            (None, Some(Move::Back)) if press.name() == "escape" => {
                return if std::mem::take(&mut game.overlays.help_open) {
                } else {
                    self.pause()
                };
            }
            (None, _) if self.settings.mouse == Mouse::Off && press.name().starts_with("mouse") => return,
            _ => {}
        }
        self.controller.press(&press.button, controls);
        for &control in controls.iter().filter(|it| !press.repeated || matches!(it, Control::ZoomIn | Control::ZoomOut))
        {
            match (control, &mut self.game) {
                (Control::Menu | Control::Pause, _) => self.pause(),
                (Control::Save, _) => self.save(),
                (Control::Chat, _) => self.open_chat(),
                // In an aircraft that is done for, there is no time for a question.
                (Control::SelfDestruct, Some(game)) if game.view().is_war() => {
                    match game.flyer().map(|it| game.view().aircraft(it.aircraft)) {
                        Some(own) if !can_leave(own, game.view()) => game.announce(self.words.say("absence.cannot")),
                        Some(own) if own.damage.worst() < 0.5 && !own.on_ground => {
                            self.menus.open(Page::Confirm(Question::BailOut))
                        }
                        _ => game.act(control),
                    }
                }
                (Control::SelfDestruct, Some(game)) if game.flyer().is_some() => {
                    self.menus.open(Page::Confirm(Question::SelfDestruct))
                }
                (Control::Screenshot | Control::FullScreen, _) | (_, None) => self.act_anywhere(control),
                (_, Some(game)) => game.act(control),
            }
        }
    }

    fn release(&mut self, button: &Button) {
        self.controller.release(button);
        if button.name() == Some("mouse left") {
            if std::mem::take(&mut self.menus.dragging) {
                self.settle();
            }
            if let Some(game) = &mut self.game
                && game.overlays.map.as_mut().is_some_and(|it| it.release())
            {
                game.send_autopilot();
            }
        }
    }

    fn point(&mut self, pixel: Vec2) {
        // A window that opens under a resting pointer is told where that is, which chooses nothing.
        let (before, is_first) = (self.menus.focus(), self.menus.pointer == Vec2::ZERO);
        self.menus.pointer = pixel / Canvas::scale_for(self.menus.size, &self.words);
        match self.menus.pages.last_mut() {
            None if self.menus.dragging => self.drag_in_replay(),
            _ if self.menus.dragging => self.touch(None),
            _ if self.menus.capture.is_some() => {}
            Some((Page::Main, _)) => _ = self.menus.ring.point(self.menus.pointer),
            Some(_) if is_first => {}
            Some((_, cursor)) => cursor.focus = cursor.row_at(self.menus.pointer).unwrap_or(cursor.focus),
            None => {
                if let Some(map) = self.game.as_mut().and_then(|it| it.overlays.map.as_mut()) {
                    map.point(pixel, self.menus.size);
                }
            }
        }
        self.cues.extend((self.menus.focus() != before).then_some(Cue::MenuMove));
    }

    fn navigate(&mut self, step: Move) {
        let (before, count) = (self.menus.focus(), self.sheet().map_or(1, |it| it.items.len().max(1)));
        let Some((page, cursor)) = self.menus.pages.last_mut() else { return };
        match (page, step) {
            (Page::Main, Move::Step(towards)) => self.menus.ring.step(towards),
            (Page::Main, Move::Click) if !self.menus.ring.point(self.menus.pointer) => {}
            (Page::Main, Move::Choose | Move::Click) => return self.choose_spot(),
            (_, Move::Back) | (Page::Help, Move::Choose | Move::Click) => return self.go_back(),
            (_, Move::Step(Vec2::X)) => return self.touch(Some(Touch::More)),
            (_, Move::Step(Vec2::NEG_X)) => return self.touch(Some(Touch::Less)),
            (_, Move::Step(towards)) if cursor.scroll(towards.y > 0.0) => {}
            (_, Move::Step(towards)) => {
                cursor.focus = (cursor.focus + if towards.y > 0.0 { 1 } else { count - 1 }) % count
            }
            (_, Move::Choose) => return self.touch(Some(Touch::Choose)),
            (_, Move::Click) => {
                let Some(row) = cursor.row_at(self.menus.pointer) else { return };
                cursor.focus = row;
                return self.touch(None);
            }
        }
        self.cues.extend((self.menus.focus() != before).then_some(Cue::MenuMove));
    }

    /// With no `touch`, it is by the mouse.
    fn touch(&mut self, touch: Option<Touch>) {
        let (Some(sheet), Some((_, cursor))) = (self.sheet(), self.menus.pages.last()) else { return };
        let Some(item) = sheet.items.get(cursor.focus) else { return };
        if touch.is_none()
            && !self.menus.dragging
            && matches!(item.value, Value::Slider(..))
            && !cursor.is_on_value(self.menus.pointer)
        {
            return;
        }
        let touch = touch.unwrap_or_else(|| cursor.touch_at(self.menus.pointer, &item.value));
        self.menus.dragging = matches!(touch, Touch::Drag(_));
        self.cues.extend((!self.menus.dragging).then_some(if touch == Touch::Choose {
            Cue::MenuChoose
        } else {
            Cue::MenuMove
        }));
        (item.act)(self, touch);
        self.settle();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Launch;
    use crate::app::gameplay::Options;
    use crate::battle::{Mode, Setup};
    use crate::formats::Folders;
    use crate::input::{Axis, Source};

    #[test]
    fn a_device_is_turned_off_and_on_from_the_page_of_axes() {
        let home = tempfile::tempdir().unwrap();
        let setup = Setup { drones: 0, tanks: 0, player: Some(Default::default()), ..Setup::new(Mode::KillEmAll, 1) };
        let options = Options::new(setup);
        let launch = Launch::new(options, crate::app::Library::built_in());
        let mut app = App::new(Folders::under(home.path()), crate::platform::clock(), launch);
        let steers = |app: &mut App, value| {
            let source = Source { device: "Lamp".into(), number: 0 };
            app.input(Input::Axis { source, usually: Some(Axis::Roll), value });
            app.controller.axis(&app.settings.axes, Axis::Roll).is_some()
        };
        let flip_switch = |app: &mut App| {
            app.menus.open(Page::Axes);
            let row = app.sheet().unwrap().items.iter().position(|it| it.label == "Lamp").unwrap();
            app.menus.pages[0].1.focus = row;
            app.input(Input::Press(Press::of(Button::Named("enter"))));
            app.fly_on();
        };
        app.input(Input::Plugged("Lamp".into()));
        assert!(steers(&mut app, 1.0));
        flip_switch(&mut app);
        assert!(!steers(&mut app, 0.9));

        app.input(Input::Unplugged("Lamp".into()));
        app.input(Input::Unreadable("Lamp".into()));
        assert_eq!(app.notices.complaints, [""; 0]);
        flip_switch(&mut app);
        assert!(steers(&mut app, 0.8));
        app.input(Input::Unreadable("Pedals".into()));
        assert!(app.notices.complaints[0].contains("Pedals"));
    }
}
