//! Tells one client of one tick: a welcome at first, and then an update and a snapshot.

use std::cell::OnceCell;

use super::attendee::Attendee;
use super::feed::Feed;
use super::happenings::Happenings;
use super::survey::Survey;
use super::viewer::Viewer;
use crate::assets::TimeOfDay;
use crate::formats::schema::{Line, Schema};
use crate::net::link::Packet;
use crate::net::protocol::{Header, Part, SNAPSHOT_TICKS, Seat, Tidings, Update, Welcome, encode};
use crate::session::Session;
use crate::sim::sensing::bounties_heard;
use crate::view::{Board, Lobby, camp_scores};

/// A snapshot and its update take about this many bytes between them, and the rows never less than the second.
const BUDGET: usize = 400;
const LEAST_FOR_ROWS: usize = 220;
/// The parts that a player watches are looked at once in this many snapshots, and the others once in that many.
const OFTEN: u64 = 4;
const SELDOM: u64 = 20;

/// What is the same for every client.
pub struct Dispatch<'a> {
    pub session: &'a Session,
    pub battle: u32,
    pub time: TimeOfDay,
    pub survey: &'a Survey,
    pub happenings: &'a Happenings,
    /// It has nobody's `recruiting` yet.
    pub lobby: Lobby,
    pub board: OnceCell<Board>,
}

impl<'a> Dispatch<'a> {
    fn viewer(&self, attendee: &Attendee) -> Viewer<'a> {
        let (battle, player) = (self.session.battle(), self.session.player_of(&attendee.guest));
        Viewer::new(&battle.world, player, player.is_some_and(|it| it.is_out(battle)), attendee.stay.focus)
    }

    pub fn welcome(&self, attendee: &mut Attendee) {
        let (viewer, setting) = (self.viewer(attendee), self.session.setting());
        let content = &*setting.content;
        attendee.stay.feed = Feed::default();
        let snapshot = self.snapshot(attendee, &viewer, usize::MAX);
        // The stream loses nothing, and the client reads no datagram before this.
        attendee.stay.feed.acknowledge((viewer.world.tick, 0));
        attendee.stay.has_acted = true;
        let welcome = Welcome {
            battle: self.battle,
            name: Line(attendee.guest.name.clone()),
            is_host: attendee.is_host(),
            contest: Schema::store(&setting.contest, content),
            title: Schema::store(&setting.title, content),
            briefing: self.session.battle().script().map(|it| Schema::store(&it.mission.briefing, content)),
            seed: setting.seed,
            time: Schema::store(&self.time, content),
            terrain: Schema::store(&*setting.terrain, content),
            country: Schema::store(&*setting.country, content),
            rules: Schema::store(&setting.rules, content),
            wind: Schema::store(&setting.breeze, content),
            snapshot,
            update: self.update(attendee, &viewer, 0),
        };
        attendee.line.tell(&Tidings::Welcome(welcome.into()));
        attendee.stay.is_welcomed = true;
    }

    /// Each client has its own `turn`, so that they are not all told the large parts at once.
    pub fn tell(&self, attendee: &mut Attendee, turn: u64) {
        let viewer = self.viewer(attendee);
        let update = self.update(attendee, &viewer, turn);
        let Update { events, bombs, messages, talk, parts, .. } = &update;
        let is_empty = events.len() + bombs.len() + messages.len() + talk.len() + parts.len() == 0;
        let spent = if is_empty { 0 } else { attendee.line.tell(&Tidings::Update(update)) };
        let snapshot = self.snapshot(attendee, &viewer, BUDGET.saturating_sub(spent));
        attendee.line.link.send(Packet::Datagram(snapshot));
    }

    fn snapshot(&self, attendee: &mut Attendee, viewer: &Viewer, budget: usize) -> Vec<u8> {
        let is_steered = self.session.player_of(&attendee.guest).is_some_and(|it| it.autopilot.is_none());
        let mut bytes = encode(&Header {
            battle: self.battle,
            tick: viewer.world.tick,
            census: self.survey.census(),
            seat: viewer.own.map(|it| Seat { aircraft: it.0, is_steered }),
            lateness: attendee.stay.inputs.lateness.take(),
            shots: self.happenings.shots_for(viewer),
        });
        bytes.extend(attendee.stay.feed.write(
            self.survey,
            viewer,
            budget.saturating_sub(bytes.len()).max(LEAST_FOR_ROWS),
        ));
        bytes
    }

    fn update(&self, attendee: &mut Attendee, viewer: &Viewer, turn: u64) -> Update {
        let camp = self.session.player_of(&attendee.guest).map(|it| it.camp);
        let mut update = self.happenings.update_for(viewer, camp, self.survey);
        let (count, has_acted) =
            (viewer.world.tick / SNAPSHOT_TICKS + turn, std::mem::take(&mut attendee.stay.has_acted));
        let mut parts = Vec::new();
        if has_acted || count.is_multiple_of(OFTEN) || !update.events.is_empty() {
            parts.extend(self.pressing_parts(attendee, viewer));
            if has_acted || count.is_multiple_of(SELDOM) {
                parts.extend(self.other_parts(attendee));
            }
        }
        let told = &mut attendee.stay.parts;
        told.resize(told.len().max(parts.len()), Vec::new());
        for (bytes, last) in parts.iter().map(encode).zip(told).filter(|it| it.0 != *it.1) {
            last.clone_from(&bytes);
            update.parts.push(bytes);
        }
        update
    }

    fn pressing_parts(&self, attendee: &Attendee, viewer: &Viewer) -> [Part; 5] {
        let (battle, player) = (self.session.battle(), self.session.player_of(&attendee.guest));
        let (content, all) = (&*battle.world.content, self.board.get_or_init(|| self.session.board()));
        let heard = player.iter().flat_map(|it| bounties_heard(it.camp, &all.bounties));
        let mut board: crate::formats::schema::views::Board = Schema::store(all, content);
        board.bounties = heard.map(|it| Schema::store(it, content)).collect();
        let intent = viewer.focus.map(|it| (it.id, battle.intent(it.id)));
        [
            Part::Board(board),
            Part::Player(Schema::store(&player.map(|it| it.view(battle)), content)),
            Part::Mercenary(player.and_then(|it| it.mercenary(battle)).map(|it| Schema::store(it, content))),
            Part::Duty(Schema::store(&player.filter(|_| attendee.is_program).map(|it| it.duty(battle)), content)),
            Part::Intent(intent.map(|(id, it)| (id.0, it.activity as u8, Schema::store(&it.quarry, content)))),
        ]
    }

    fn other_parts(&self, attendee: &Attendee) -> [Part; 3] {
        let (battle, recruiting) = (self.session.battle(), self.session.recruiting(&attendee.guest));
        let content = &*battle.world.content;
        [
            Part::Lobby(Schema::store(&Lobby { recruiting, ..self.lobby.clone() }, content)),
            Part::Scores {
                camps: Schema::store(&camp_scores(battle.aircraft(), &battle.scores), content),
                tallies: battle.scores.iter().map(|it| it.kills).collect(),
            },
            Part::Lots(Schema::store(&battle.world.lots, content)),
        ]
    }
}
