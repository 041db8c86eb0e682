//! How the battle stands, as the server has last told it on the stream.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::battle::Score;
use crate::battle::war::Mercenary;
use crate::formats::schema::{Schema, Scope};
use crate::net::protocol::Part;
use crate::pilot::{Activity, Errand, Intent, Orders};
use crate::sim::{AircraftId, Lot};
use crate::terrain::Terrain;
use crate::view::{Board, Lobby, PlayerView};

pub struct Standing {
    pub board: Board,
    pub player: Option<PlayerView>,
    pub mercenary: Option<Mercenary>,
    pub duty: Option<(Orders, Errand)>,
    pub intent: Option<(AircraftId, Intent)>,
    pub lobby: Arc<Lobby>,
    pub scores: [Score; 4],
    pub tallies: Vec<u64>,
    pub lots: Vec<Lot>,
}

impl Standing {
    pub fn blank(terrain: &Terrain) -> Self {
        Self {
            board: Board::blank(terrain),
            player: None,
            mercenary: None,
            duty: None,
            intent: None,
            lobby: Arc::default(),
            scores: Default::default(),
            tallies: Vec::new(),
            lots: Vec::new(),
        }
    }

    pub fn take(&mut self, part: Part, scope: &Scope) -> Result<()> {
        match part {
            Part::Board(board) => self.board = board.load(scope)?,
            Part::Player(player) => self.player = player.load(scope)?,
            Part::Mercenary(mercenary) => self.mercenary = mercenary.load(scope)?,
            Part::Duty(duty) => self.duty = duty.load(scope)?,
            Part::Intent(None) => self.intent = None,
            Part::Intent(Some((id, activity, quarry))) => {
                let activity = *Activity::ALL.get(usize::from(activity)).context("there is no such activity")?;
                self.intent = Some((id.load(scope)?, Intent { activity, quarry: quarry.load(scope)? }));
            }
            Part::Lobby(lobby) => self.lobby = Arc::new(lobby.load(scope)?),
            Part::Scores { camps, tallies } => (self.scores, self.tallies) = (camps.load(scope)?, tallies),
            Part::Lots(lots) => self.lots = lots.load(scope)?,
        }
        Ok(())
    }

    /// Of bots, only the one that the camera is on tells what it is doing.
    pub fn intents(&self, aircraft: usize) -> Vec<Intent> {
        let mut intents = vec![Intent::default(); aircraft];
        for (_, id) in self.lobby.people.iter().filter_map(|it| it.seat) {
            intents[id.index()] = Activity::Player.into();
        }
        if let Some((id, intent)) = self.intent {
            intents[id.index()] = intent;
        }
        intents
    }
}
