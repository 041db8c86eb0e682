//! What the radio says, and the money that comes and goes.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::emblems::kind_of;
use crate::battle::campaign::rank_of;
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, LINE_PITCH, RED, WHITE, faded};
use crate::gui::words::Words;
use crate::math::{hash, ramp};
use crate::sim::{Bounty, Payment, Quarry, Situation};
use crate::view::{PlayerView, Snapshot};

const MESSAGES: usize = 3;
const MESSAGE_WIDTH: f32 = 290.0;
/// The messages keep below the feed, and this far from the bottom, where the figures are.
const TOP: f32 = 112.0;
const FIGURES: f32 = 145.0;
const PAYMENTS: usize = 5;
const PAYMENT_S: f32 = 4.5;

#[derive(Debug, Default)]
pub struct Radio {
    /// The newest message comes first, and each has the time when it was said.
    messages: VecDeque<(f64, String)>,
    payments: VecDeque<(f64, Payment, i32)>,
    rank: Option<usize>,
}

pub fn offer(bounty: &Bounty, snapshot: &Snapshot, player: &PlayerView, words: &Words) -> String {
    let stem = match bounty.quarry {
        Quarry::Aircraft(id) if id == player.aircraft => "radio.you",
        Quarry::Aircraft(id) if snapshot.aircraft(id).camp == bounty.camp => "radio.friend",
        Quarry::Aircraft(_) => "radio.aircraft",
        Quarry::Target(id) if snapshot.target(id).kind.is_building() => "radio.building",
        Quarry::Target(_) => "radio.vehicle",
    };
    let village = snapshot
        .position_of(bounty.quarry)
        .and_then(|at| snapshot.country().village_near(at.truncate()))
        .map_or("", |it| &it.name);
    let (what, camp) = (kind_of(words, snapshot, bounty.quarry), snapshot.camp_of(bounty.quarry).name());
    let chance = hash(snapshot.country().seed as u32, snapshot.tick as i32, bounty.dollars) as usize;
    words.any(
        stem,
        chance,
        &[("what", &what), ("village", &village), ("camp", &camp), ("price", &words.money(bounty.dollars))],
    )
}

impl Radio {
    pub fn say(&mut self, now: f64, text: String) {
        self.messages.push_front((now, text));
        self.messages.truncate(MESSAGES);
    }

    /// A run of hits is one growing line.
    pub fn note_payment(&mut self, now: f64, reason: Payment, dollars: i32) {
        let running = self
            .payments
            .iter()
            .position(|it| it.1 == reason && now - it.0 < 1.5)
            .and_then(|it| self.payments.remove(it));
        self.payments.push_front((now, reason, dollars + running.map_or(0, |it| it.2)));
        self.payments.truncate(PAYMENTS);
    }

    /// The new rank, if the player has just earned one.
    pub fn promotion(&mut self, player: &PlayerView) -> Option<usize> {
        let rank = rank_of(player.record.score);
        self.rank.replace(rank).filter(|&before| rank > before).map(|_| rank)
    }

    /// Returns the middle and the size of what they cover.
    pub fn draw_messages(&self, canvas: &mut Canvas, now: f64) -> (Vec2, Vec2) {
        let (mut top, bottom) = (vec2(16.0, TOP), canvas.size.y - FIGURES);
        for (said, text) in &self.messages {
            let opacity = ramp(0.0, 1.0, 6.0 + 0.06 * text.len() as f32 - (now - said) as f32);
            if opacity > 0.0 {
                let (lines, letters) = canvas.wrap_within(text, 15.0, vec2(MESSAGE_WIDTH - 48.0, bottom - TOP - 14.0));
                let size = vec2(MESSAGE_WIDTH, 14.0 + LINE_PITCH * letters * lines.len() as f32);
                // An older message waits for room.
                if top.y > TOP && top.y + size.y > bottom {
                    break;
                }
                canvas.plate(top + size / 2.0, size, 9.0, opacity);
                canvas.print(top + vec2(18.0, 17.0), Align::Centre, 19.0, faded(AMBER, opacity), "☎");
                canvas.lines(
                    top + vec2(36.0, 16.5),
                    Align::Left,
                    letters,
                    LINE_PITCH * letters,
                    faded(WHITE, opacity),
                    &lines,
                );
                top.y += (size.y + 6.0) * ramp(0.0, 0.3, opacity);
            }
        }
        let size = vec2(MESSAGE_WIDTH, top.y - TOP);
        (top.with_y(TOP) + size / 2.0, size)
    }

    pub fn draw_payments(&self, canvas: &mut Canvas, now: f64) {
        for (line, &(paid, reason, dollars)) in self.payments.iter().enumerate() {
            let (age, at) = ((now - paid) as f32, vec2(canvas.size.x - 18.0, 205.0 + 27.0 * line as f32));
            let (opacity, sign) = (ramp(PAYMENT_S, PAYMENT_S - 1.0, age), if dollars > 0 { "+" } else { "" });
            if opacity > 0.0 {
                let (amount, colour) = (
                    format!("{sign}{}", canvas.words.money(dollars)),
                    if dollars > 0 { GREEN } else { RED.lerp(WHITE, 0.25) },
                );
                let width = canvas.text(at, Align::Right, 22.0, faded(colour, opacity), &amount);
                canvas.text(
                    at - Vec2::X * (width + 9.0),
                    Align::Right,
                    16.0,
                    faded(WHITE, opacity),
                    &canvas.words.of("paid", <&str>::from(reason)),
                );
            }
        }
    }
}
