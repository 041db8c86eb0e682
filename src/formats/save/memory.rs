//! The working memory of the bots and of the players' assists.
//!
//! It is the live structs as they are, under a version of its own. With it, a resumed game goes on bit for bit. Without
//! it, each bot takes up its duty afresh from wherever it is, so a release that changes the bots needs no migration.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::battle::Battle;
use crate::battle::controllers::Source;
use crate::formats::packing::decode;
use crate::pilot::{Assists, Bot};
use crate::session::{Player, Session};

/// It is borrowed to be written, and owned when it has been read.
#[derive(Serialize, Deserialize)]
struct Memory<B, A> {
    bots: Vec<Option<B>>,
    players: Vec<(Option<B>, A)>,
}

pub fn write(session: &Session, bytes: &mut Vec<u8>) -> Result<()> {
    let memory = Memory {
        bots: session.battle().controllers.sources.iter().map(Source::bot).collect(),
        players: session.players().iter().map(|it| (it.autopilot.as_ref().map(|it| &it.1), &it.assists)).collect(),
    };
    rmp_serde::encode::write(bytes, &Bot::MEMORY_VERSION)?;
    Ok(rmp_serde::encode::write(bytes, &memory)?)
}

/// Memory that is of another version, or that does not fit the battle, is passed over. A wild number in it does no
/// harm, as the world brings every command within limits.
pub fn restore(mut bytes: &[u8], battle: &mut Battle, players: &mut [Player]) {
    if decode(&mut bytes).ok() != Some(Bot::MEMORY_VERSION) {
        return;
    }
    let Ok(memory) = decode::<Memory<Bot, Assists>>(bytes) else { return };
    let fitting = |bot: Option<Bot>| bot.filter(|it| it.fits(&battle.world));
    for (source, bot) in battle.controllers.sources.iter_mut().zip(memory.bots) {
        if let (Source::BuiltIn(fresh), Some(bot)) = (source, fitting(bot)) {
            **fresh = bot;
        }
    }
    for (player, (bot, assists)) in players.iter_mut().zip(memory.players) {
        player.assists = assists;
        if let (Some((_, fresh)), Some(bot)) = (&mut player.autopilot, fitting(bot)) {
            *fresh = bot;
        }
    }
}
