//! From a session to a saved game, and back. Smoke and craters are not kept.

use std::sync::Arc;

use anyhow::Result;

use super::provenance::{Mismatch, Provenance};
use super::v2::{Extras, Game};
use super::{memory, v1};
use crate::assets::Content;
use crate::battle::{Battle, Member, Role};
use crate::formats::packing::decode;
use crate::formats::schema::{Schema, check};
use crate::session::{Player, Session};
use crate::sim::{AircraftId, Situation};

pub struct Resumed {
    pub session: Session,
    pub extras: Extras,
    pub mismatch: Option<Mismatch>,
}

pub fn write(session: &Session, extras: &Extras, bytes: &mut Vec<u8>) -> Result<()> {
    let content = &session.battle().world.content;
    let player = |it: &Player| (Schema::store(it, content), Schema::store(&it.autopilot(), content));
    let game = Game {
        battle: Schema::store(session.battle(), content),
        players: session.players().iter().map(player).collect(),
        extras: Schema::store(extras, content),
    };
    rmp_serde::encode::write_named(bytes, &game)?;
    memory::write(session, bytes)
}

/// `made_with` is what the save's summary says of its data folder.
pub fn read(version: u32, mut bytes: &[u8], made_with: Option<&Provenance>, content: &Arc<Content>) -> Result<Resumed> {
    let game = if version == 1 { v1::migrate(decode(&mut bytes)?, content)? } else { decode::<Game>(&mut bytes)? };
    let scope = game.battle.scope(content);
    let mut battle: Battle = game.battle.load(&scope)?;
    let mut players = Vec::new();
    for (player, autopilot) in game.players {
        let mut player: Player = player.load(&scope)?;
        player.set_autopilot(&battle, autopilot.load(&scope)?);
        if version == 1 {
            player.review_task(&battle);
        }
        let is_seated = player.has_left_the_wreck() || battle.world.aircraft(player.aircraft).pilot == player.pilot;
        let is_alone = players.iter().all(|it: &Player| it.pilot != player.pilot);
        check(is_seated && is_alone && battle.roster[player.pilot].role == Role::Player, "a player")?;
        players.push(player);
    }
    memory::restore(bytes, &mut battle, &mut players);
    let mismatch = compare_content(&battle, made_with)?;
    for aircraft in &mut battle.world.aircraft {
        aircraft.fit_stores();
    }
    replace_robots(&mut battle, &players);
    Ok(Resumed { session: Session::resume(battle, players), extras: game.extras.load(&scope)?, mismatch })
}

fn compare_content(battle: &Battle, made_with: Option<&Provenance>) -> Result<Option<Mismatch>> {
    let made_with = made_with.cloned().unwrap_or_else(|| Provenance::inferred_from(&battle.world));
    let present = Provenance::used_by(&battle.world);
    let changed = made_with.differences_from(&present, &battle.world.content.files)?;
    let lacks_folder = made_with.folder.filter(|_| present.folder.is_none());
    Ok(changed.map(Mismatch::Figures).or(lacks_folder.map(Mismatch::Looks)))
}

/// A save never runs a program, so bots take over from the robots.
fn replace_robots(battle: &mut Battle, players: &[Player]) {
    for id in (0..battle.aircraft().len() as u32).map(AircraftId) {
        let pilot = battle.world.aircraft(id).pilot;
        if battle.roster[pilot].role == Role::Robot {
            battle.roster[pilot] = Member { record: battle.roster[pilot].record, ..Member::bot() };
        }
        let is_flown = players.iter().any(|it| it.is_flying() && it.aircraft == id);
        if !is_flown && battle.controllers.bot(id).is_none() {
            battle.release(id);
        }
    }
}
