//! The lines of text that network play asks for: invitations, passwords, addresses and chat.

use super::controls::Field;
use super::{App, Capture, Item, Page};
use crate::input::{Move, Press};

/// A row shows no more than this many letters of the end of its text.
const SHOWN: usize = 34;
/// No field takes more.
const MOST_PASTED: usize = 1000;

pub fn end_of(text: &str) -> String {
    let hidden = text.chars().count().saturating_sub(SHOWN);
    if hidden == 0 { text.to_owned() } else { format!("…{}", text.chars().skip(hidden).collect::<String>()) }
}

impl App {
    /// Makes a row that shows `text`, or what is being typed in its place.
    pub(super) fn field(&self, name: &str, field: Field, text: &str) -> Item {
        let typed = if let Some(Capture::Field(it, typed)) = &self.menus.capture {
            (*it == field).then_some(typed.as_str())
        } else {
            None
        };
        let shown = match typed.unwrap_or(text) {
            "" if typed.is_none() => self.words.say("join.none"),
            text if field == Field::Password => "•".repeat(text.chars().count().min(SHOWN)),
            text => end_of(text),
        };
        // What is there is more often replaced than mended, but for an address.
        let start = if field == Field::Address { text.to_owned() } else { String::new() };
        let item = self.button(name, move |app| app.menus.capture = Some(Capture::Field(field, start.clone())));
        Item { lit: typed.is_some(), ..item.showing(shown + if typed.is_some() { "_" } else { "" }) }
    }

    pub(in crate::app) fn open_chat(&mut self) {
        if self.remote().is_some() {
            self.menus.capture = Some(Capture::Field(Field::Chat { is_for_the_camp: false }, String::new()));
            self.controller.release_all();
        }
    }

    pub(in crate::app) fn chat_draft(&self) -> Option<(String, bool)> {
        let Some(Capture::Field(Field::Chat { is_for_the_camp }, typed)) = &self.menus.capture else { return None };
        Some((typed.clone(), *is_for_the_camp))
    }

    pub(super) fn press_in_field(&mut self, mut field: Field, mut typed: String, press: &Press) {
        match (Move::of(press), press.name(), &mut field) {
            (_, "backspace", _) => drop(typed.pop()),
            (_, "tab", Field::Chat { is_for_the_camp }) => *is_for_the_camp ^= true,
            // In flight, the mouse's buttons are the guns', and send nothing.
            (_, "space", _) | (Some(Move::Click), _, Field::Chat { .. }) => {}
            (Some(Move::Back), ..) => return,
            (Some(Move::Choose | Move::Click), ..) => return self.fill_in(field, typed),
            _ => {}
        }
        self.menus.capture = Some(Capture::Field(field, typed));
    }

    fn fill_in(&mut self, field: Field, typed: String) {
        match field {
            Field::Invitation if typed.is_empty() => {}
            Field::Invitation => (self.form.invitation, self.form.trouble) = (typed, String::new()),
            Field::Password => self.form.password = typed,
            Field::Address => self.form.address = typed,
            Field::Chat { is_for_the_camp } => {
                if let Some(remote) = self.remote_mut() {
                    remote.client.say(&typed, is_for_the_camp);
                }
            }
        }
    }

    /// With no field open, it is the invitation, and the next step is to join.
    pub(in crate::app) fn paste(&mut self, text: &str) {
        let text: String = text.chars().take(MOST_PASTED).collect();
        if self.menus.capture.is_some() {
            for letter in text.trim().chars() {
                self.type_in(letter);
            }
        } else if let Some((Page::Join, cursor)) = self.menus.pages.last_mut() {
            let is_one = text.parse::<crate::net::Invitation>().is_ok();
            // Anything else may be a secret, and is not shown.
            (self.form.invitation, self.form.trouble) = match is_one {
                true => (text.split_whitespace().collect(), String::new()),
                false => (String::new(), self.words.say("join.not_an_invitation")),
            };
            cursor.focus = 0;
        }
    }
}
