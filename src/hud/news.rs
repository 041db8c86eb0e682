//! What has just happened, in words and cues: the feed of losses, the banner and the radio.

use std::collections::VecDeque;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::boards::{lives_of, stars_of};
use super::emblems::{draw_emblem, name_of};
use super::heard::Heard;
use super::people::Chat;
use super::radio::{Radio, offer};
use super::war::{Bulletin, Line};
use super::wing::Chatter;
use crate::battle::campaign::POCKET_MONEY;
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, RED, WHITE, faded};
use crate::gui::words::Words;
use crate::math::ramp;
use crate::sim::{AircraftId, Camp, Event, LossCause, Payment, Quarry, Situation};
use crate::view::{Cue, MissionView, PlayerView, Snapshot};

const FEED_LINES: usize = 4;
const FEED_S: f32 = 6.0;
const BANNER_S: f32 = 3.0;
/// With nobody listening, no more than this many wait.
const MAX_CUES: usize = 64;

/// A name with its camp, and whether it is the player.
type Party = (Camp, String, bool);

#[derive(Debug)]
struct Loss {
    at: f64,
    by: Option<Party>,
    what: String,
    lost: Party,
}

#[derive(Debug, Default)]
pub struct News {
    feed: VecDeque<Loss>,
    banner: Option<(f64, String, Vec4)>,
    pub(super) radio: Radio,
    /// When the player last scored a hit; and when they last took one, and from where.
    scored: Option<f64>,
    struck: Option<(f64, Vec3)>,
    objective: Option<usize>,
    chatter: Chatter,
    bulletin: Bulletin,
    pub chat: Chat,
    landings: Heard,
    /// Since they were last taken.
    pub cues: Vec<Cue>,
}

/// Falls from 1 at `then` to 0 after `lasts_s`.
fn freshness(then: Option<f64>, now: f64, lasts_s: f32) -> f32 {
    then.map_or(0.0, |then| ramp(lasts_s, 0.0, (now - then) as f32))
}

impl News {
    pub fn announce(&mut self, now: f64, colour: Vec4, text: String) {
        self.banner = Some((now, text, colour));
    }

    fn say(&mut self, now: f64, text: String) {
        self.radio.say(now, text);
        self.cues.push(Cue::Radio);
    }

    /// `you` is the player's aircraft during the tick that has just been flown.
    pub fn observe(&mut self, snapshot: &Snapshot, you: Option<AircraftId>, words: &Words) {
        let (player, now) = (snapshot.player.as_ref(), snapshot.seconds);
        for &event in &snapshot.events {
            if let Event::Lost { aircraft, cause, by } = event {
                self.note_loss(snapshot, (aircraft, cause, by), you, words);
            }
            self.note_own(snapshot, event, you, words);
            if let Some(player) = player {
                self.note_offer(snapshot, event, player, words);
            }
        }
        if let Some(player) = player {
            self.note_player(snapshot, you, player, words);
            for line in self.chatter.observe(snapshot, player, words) {
                self.say(now, line);
            }
        }
        for line in self.bulletin.observe(snapshot, words) {
            match line {
                Line::Radio(text) => self.say(now, text),
                Line::Banner(colour, text) => self.announce(now, colour, text),
            }
        }
        for text in &snapshot.messages {
            self.say(now, words.text(text));
        }
        if let Some(&MissionView { objectives_done, .. }) = snapshot.mission()
            && self.objective.replace(objectives_done).is_some_and(|before| before < objectives_done)
        {
            // What has just fallen says more than "Done".
            if self.banner.as_ref().is_none_or(|it| it.0 < now) {
                self.announce(now, GREEN, words.say("news.objective"));
            }
            self.cues.push(Cue::Cash);
        }
        if let Some(rank) = player.filter(|_| !snapshot.is_war()).and_then(|it| self.radio.promotion(it)) {
            self.say(now, words.with("radio.promoted", &[("rank", &words.of("rank", rank + 1))]));
        }
        self.cues.extend(self.chat.observe(snapshot));
        self.cues.truncate(MAX_CUES);
    }

    fn note_player(&mut self, snapshot: &Snapshot, you: Option<AircraftId>, player: &PlayerView, words: &Words) {
        let now = snapshot.seconds;
        if let Some(landing) =
            player.landing.filter(|it| it.stopped_at.is_some_and(|then| self.landings.takes(then, snapshot)))
        {
            let verdict = match landing.stars() {
                _ if !landing.on_the_runway => "news.landed_wide",
                1 => "news.landed_hard",
                2 => "news.landed_well",
                _ => "news.landed_perfectly",
            };
            let colour = if landing.stars() > 1 { GREEN } else { AMBER };
            self.announce(now, colour, format!("{}  {}", stars_of(&landing), words.say(verdict)));
        }
        if you.is_none() && player.is_flying && snapshot.is_campaign() {
            let (money, lives) = (words.money(POCKET_MONEY), lives_of(player));
            self.say(now, words.with("radio.taken_over", &[("money", &money), ("count", &lives)]));
        }
    }

    fn note_own(&mut self, snapshot: &Snapshot, event: Event, you: Option<AircraftId>, words: &Words) {
        let now = snapshot.seconds;
        match event {
            Event::Hit { by, .. } | Event::TargetHit { by, .. } if you == Some(by) => {
                self.scored = Some(now);
                self.cues.push(Cue::HitConfirmed);
            }
            Event::Hit { by, victim, .. } if you == Some(victim) => {
                self.struck = Some((now, snapshot.aircraft(by).pose.position))
            }
            Event::GroundHit { by, victim, .. } if you == Some(victim) => {
                self.struck = Some((now, snapshot.target(by).position))
            }
            Event::Landed { aircraft } if you == Some(aircraft) => {
                let well = snapshot.landed_well(aircraft);
                self.announce(now, GREEN, words.say(if well { "news.landed_well" } else { "news.landed" }));
                self.cues.extend(well.then_some(Cue::Applause));
            }
            Event::TargetDestroyed { by, target }
                if you == Some(by) && snapshot.target(target).camp == snapshot.aircraft(by).camp =>
            {
                self.announce(now, RED, words.say("news.ours"));
            }
            Event::TargetDestroyed { by, target } if you == Some(by) => {
                self.announce(
                    now,
                    AMBER,
                    words.with("news.destroyed", &[("what", &name_of(words, snapshot, Quarry::Target(target)))]),
                );
            }
            Event::Traded { aircraft } if you == Some(aircraft) => {
                self.announce(
                    now,
                    GREEN,
                    words.with("news.traded", &[("aircraft", &snapshot.aircraft(aircraft).frame.spec.name)]),
                );
            }
            Event::Paid { aircraft, dollars, reason } if you == Some(aircraft) => {
                self.radio.note_payment(now, reason, dollars);
                self.cues.extend((dollars.abs() > 20).then_some(if dollars > 0 { Cue::Cash } else { Cue::Cost }));
                if reason == Payment::Cows {
                    self.say(now, words.any("radio.cows", snapshot.tick as usize, &[]));
                }
            }
            _ => {}
        }
    }

    fn note_offer(&mut self, snapshot: &Snapshot, event: Event, player: &PlayerView, words: &Words) {
        match event {
            Event::BountyOffered { bounty } if bounty.camp == player.camp => {
                self.say(snapshot.seconds, offer(&bounty, snapshot, player, words))
            }
            Event::BountyClosed { bounty, paid_to } if bounty.camp == player.camp => {
                let stem = paid_to
                    .map_or("radio.lapsed", |id| if id == player.aircraft { "radio.yours" } else { "radio.theirs" });
                let (what, price) = (name_of(words, snapshot, bounty.quarry), words.money(bounty.dollars));
                self.say(
                    snapshot.seconds,
                    words.any(stem, snapshot.tick as usize, &[("what", &what), ("price", &price)]),
                );
            }
            _ => {}
        }
    }

    fn note_loss(
        &mut self,
        snapshot: &Snapshot,
        (aircraft, cause, by): (AircraftId, LossCause, Option<AircraftId>),
        you: Option<AircraftId>,
        words: &Words,
    ) {
        let party = |id: AircraftId| {
            let tally = Some(snapshot.tally(id)).filter(|&it| it > 1 && Some(id) == by).map(|it| format!(" ({it})"));
            let name = if you == Some(id) { words.say("feed.you") } else { snapshot.pilot_name(id) }
                + &tally.unwrap_or_default();
            (snapshot.aircraft(id).camp, name, you == Some(id))
        };
        let has_left = you == Some(aircraft)
            && snapshot.player.as_ref().and_then(|it| it.mercenary.as_ref()?.absence).is_some_and(|it| it.has_left);
        let what = match (cause, by) {
            (_, None) if has_left => "bailed_out",
            (LossCause::ShotDown, Some(_)) => "shot_down",
            (LossCause::Collision, Some(_)) => "collision",
            (LossCause::Collision, None) => "zeppelin",
            (LossCause::GroundFire, _) => "ground_fire",
            (LossCause::Crashed, _) => "crashed",
            _ => "dry",
        };
        let loss =
            Loss { at: snapshot.seconds, by: by.map(party), what: words.of("feed", what), lost: party(aircraft) };
        let (other, pilot) =
            by.map(|id| (snapshot.aircraft(id).frame.spec.name.clone(), snapshot.pilot_name(id))).unwrap_or_default();
        match &loss.by {
            _ if has_left => {}
            _ if loss.lost.2 => self.announce(
                loss.at,
                RED,
                words.with(&format!("fate.{what}"), &[("aircraft", &other), ("pilot", &pilot)]),
            ),
            Some((camp, _, true)) if cause == LossCause::ShotDown && *camp == loss.lost.0 => {
                self.announce(loss.at, RED, words.say("news.ours"))
            }
            Some((.., true)) if cause == LossCause::ShotDown => self.announce(
                loss.at,
                AMBER,
                words.with("news.shot_down", &[("aircraft", &name_of(words, snapshot, Quarry::Aircraft(aircraft)))]),
            ),
            _ => {}
        }
        // A collision is two losses, and one line.
        if cause != LossCause::Collision || by < Some(aircraft) {
            self.feed.push_front(loss);
            self.feed.truncate(FEED_LINES);
        }
    }

    /// How lately the player's guns have scored, from 0 to 1.
    pub fn scored(&self, now: f64) -> f32 {
        freshness(self.scored, now, 0.3)
    }

    /// Where the last hit on the player came from, and how lately.
    pub fn attacker(&self, now: f64) -> Option<(Vec3, f32)> {
        self.struck.map(|(then, from)| (from, freshness(Some(then), now, 1.6))).filter(|it| it.1 > 0.0)
    }

    pub fn draw(&self, canvas: &mut Canvas, now: f64) {
        draw_red_edges(canvas, freshness(self.struck.map(|it| it.0), now, 0.5));
        for (line, loss) in self.feed.iter().enumerate() {
            let opacity = (FEED_S * freshness(Some(loss.at), now, FEED_S)).min(1.0);
            if opacity > 0.0 {
                loss.draw(canvas, vec2(20.0, 22.0 + 20.0 * line as f32), opacity);
            }
        }
        self.radio.draw_payments(canvas, now);
        self.draw_banner(canvas, now);
    }

    pub fn draw_banner(&self, canvas: &mut Canvas, now: f64) {
        if let Some((at, text, colour)) = self.banner.as_ref().filter(|it| now - it.0 < f64::from(BANNER_S)) {
            let opacity = (2.0 * BANNER_S * freshness(Some(*at), now, BANNER_S)).min(1.0);
            canvas.label(vec2(0.5, 0.215) * canvas.size, 26.0, faded(*colour, opacity), text);
        }
    }
}

impl Loss {
    fn draw(&self, canvas: &mut Canvas, mut at: Vec2, opacity: f32) {
        fn named((camp, name, you): &Party) -> (Option<Camp>, &str, Vec4) {
            (Some(*camp), name, if *you { AMBER } else { WHITE })
        }
        let (first, second) = self.by.as_ref().map_or((&self.lost, None), |by| (by, Some(&self.lost)));
        let parts = [named(first), (None, &self.what, faded(WHITE, 0.8))].into_iter().chain(second.map(named));
        let width: f32 = parts
            .clone()
            .map(|(camp, text, _)| canvas.width_of(text, 13.0) + if camp.is_some() { 19.0 } else { 6.0 })
            .sum();
        canvas.plate(at + Vec2::X * (width / 2.0 - 3.0), vec2(width + 8.0, 18.0), 9.0, opacity);
        for (camp, text, colour) in parts {
            if let Some(camp) = camp {
                draw_emblem(canvas, camp, at + Vec2::X * 4.0, 3.6, opacity);
                at.x += 13.0;
            }
            at.x += canvas.print(at, Align::Left, 13.0, faded(colour, opacity), text) + 6.0;
        }
    }
}

fn draw_red_edges(canvas: &mut Canvas, strength: f32) {
    let size = canvas.size;
    let corners = [Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0), Vec2::ZERO];
    for side in corners.windows(2).filter(|_| strength > 0.0) {
        let (outer, inner) =
            (|at| (at, faded(RED, 0.55 * strength)), |at: Vec2| (at.lerp(size / 2.0, 0.16), faded(RED, 0.0)));
        canvas.polygon(&[outer(side[0]), outer(side[1]), inner(side[1]), inner(side[0])]);
    }
}
