//! Works out the view at one tick from a reel.

use std::collections::BTreeMap;

use glam::{Quat, Vec4};

use super::flights::Flight;
use super::log::{happened_at, value_at};
use super::table::Table;
use super::{Cast, Offset, Reel};
use crate::assets::{Content, Load, air_density};
use crate::formats::schema::{Schema, Scope};
use crate::session::debug_line;
use crate::sim::{Aircraft, AircraftId, Bomb, Bullet, Radio, Shooter, Situation, TICK_S};
use crate::view::{Board, Snapshot};

/// A reel that is ready to be shown.
pub struct Loaded {
    pub number: usize,
    reel: Reel,
    /// These are the bullets and then the bombs, each with the tick that it set out.
    flights: [Vec<(Offset, Flight)>; 2],
}

/// Returns what a stored id may name at a snapshot's tick. Whatever names anything else is left out of the view.
pub fn scope_of(snapshot: &Snapshot) -> Scope<'_> {
    Scope {
        aircraft: snapshot.aircraft.len(),
        targets: snapshot.targets.len(),
        airfields: snapshot.terrain().airfields().len(),
        pilots: usize::MAX,
        sites: snapshot.country().sites.len(),
        ..Scope::of(&snapshot.setting.content)
    }
}

impl Loaded {
    pub(super) fn new(number: usize, reel: Reel, content: &Content) -> Self {
        let listed = |table: &Table<Flight>| table.things(content).map(|(key, it)| (key.tick, it)).collect();
        Self { number, flights: [listed(&reel.bullets), listed(&reel.bombs)], reel }
    }

    pub fn flying(&self, kind: usize, tick: Offset) -> impl Iterator<Item = Flight> {
        self.flights[kind].iter().filter_map(move |(start, flight)| flight.after(tick.checked_sub(*start)?))
    }

    /// `viewer` counts the recording's players from 0.
    pub fn project(&self, snapshot: &mut Snapshot, tick: Offset, viewer: Option<usize>) {
        self.reel.cast.pose(snapshot, tick);
        let known = |kind| self.flying(kind, tick).filter(|it| snapshot.has(it.by.into()));
        let bullet = |it: Flight| {
            let mut bullet = Bullet::new(it.position, it.velocity, it.by, 0.0);
            bullet.age_s = it.age as f32 * TICK_S;
            bullet
        };
        let bomb = |Flight { by, position, velocity, .. }| match by {
            Shooter::Aircraft(by) => Some(Bomb {
                position,
                velocity,
                by,
                blast_m: 0.0,
                is_rocket: snapshot.aircraft(by).kit.load == Load::Rockets,
            }),
            Shooter::Ground(_) => None,
        };
        (snapshot.bullets, snapshot.bombs) = (known(0).map(bullet).collect(), known(1).filter_map(bomb).collect());
        let said: BTreeMap<_, _> =
            self.reel.texts.iter().take_while(|it| it.0 <= tick).map(|it| (it.1, &it.2)).collect();
        snapshot.notes = said
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(id, text)| (AircraftId(id), debug_line(text)))
            .collect();

        let scope = scope_of(snapshot);
        let events = happened_at(&self.reel.fleeting, tick).filter_map(|it| it.clone().load(&scope).ok()).collect();
        let messages = happened_at(&self.reel.messages, tick).filter_map(|it| it.clone().load(&scope).ok()).collect();
        let board = value_at(&self.reel.boards, tick).and_then(|it| it.clone().load(&scope).ok());
        let player = value_at(&self.reel.players, tick).and_then(|it| it.get(viewer?)?.clone().load(&scope).ok());
        let talk = happened_at(&self.reel.talk, tick).filter_map(|it| it.clone().load(&scope).ok()).collect();
        (snapshot.events, snapshot.messages, snapshot.talk) = (events, messages, talk);
        snapshot.board = board.unwrap_or_else(|| Board::blank(snapshot.terrain()));
        snapshot.set_viewer(player);
    }
}

impl Cast {
    /// Renumbers its types as the content has them. One that the content lacks is shown as the first.
    pub(super) fn adopt(&mut self, types: &[String], content: &Content) {
        let codes: Vec<i32> =
            types.iter().map(|it| content.airframe_named(it).map_or(0, |it| it.kind.index() as i32)).collect();
        self.aircraft.recode("type", &codes);
        self.lots.recode("type", &codes);
    }

    pub(super) fn pose(&self, snapshot: &mut Snapshot, tick: Offset) {
        let content = &snapshot.setting.content;
        self.aircraft.pose(&mut snapshot.aircraft, tick, content);
        self.targets.pose(&mut snapshot.targets, tick, content);
        self.lots.pose(&mut snapshot.lots, tick, content);
        self.intents.pose(&mut snapshot.intents, tick, content);
        for index in 0..snapshot.intents.len() {
            snapshot.intents[index].quarry = snapshot.intents[index].quarry.filter(|&it| snapshot.has(it));
        }
        for index in 0..snapshot.aircraft.len() {
            let is_understood = snapshot.census().understands(snapshot.aircraft[index].controls.radio);
            let Aircraft { pose, air, controls, .. } = &mut snapshot.aircraft[index];
            pose.attitude = Quat::from_vec4(Vec4::from(pose.attitude).normalize_or(Vec4::W));
            air.density = air_density(pose.position.z);
            if !is_understood {
                controls.radio = Radio::Quiet;
            }
        }
    }
}
