//! Flying the rounds of a duel, and judging them.

use std::sync::Arc;

use anyhow::Result;

use crate::battle::duel::Round;
use crate::battle::{Battle, Setup};
use crate::session::{Forfeit, Launcher, Session, Squadrons};
use crate::sim::{Situation, TICKS_PER_S};
use crate::terrain::Terrain;

/// A round that lasts this long is a draw.
const ROUND_S: u64 = 300;

/// The winner must outlive the bullets that are still on their way.
const LAST_WORD_TICKS: u64 = 2 * TICKS_PER_S as u64;

/// The figures are in the order of the entrants.
#[derive(Debug, PartialEq)]
pub struct Verdict {
    pub winner: Option<usize>,
    pub seconds: f64,
    pub forfeits: [Option<Forfeit>; 2],
}

/// Makes a round's battle and starts its robots. `terrain` is that of the seed.
pub fn stage(setup: &Setup, round: &Round, terrain: &Arc<Terrain>, launcher: Arc<dyn Launcher>) -> Result<Session> {
    let mut session = Session::new(Battle::of_round(setup, round, terrain.clone()));
    Squadrons::of_round(round, launcher).join(&mut session)?;
    Ok(session)
}

/// Flies a round to its end.
pub fn fight(round: &Round, session: &mut Session) -> Verdict {
    let mut end = ROUND_S * u64::from(TICKS_PER_S);
    while session.battle().world.tick < end && session.forfeits().next().is_none() {
        session.step();
        let world = &session.battle().world;
        if world.living().count() < 2 {
            end = end.min(world.tick + LAST_WORD_TICKS);
        }
    }
    let mut forfeits = [None, None];
    for ((place, _), controller) in round.robots().zip(session.controllers()) {
        forfeits[place] = controller.forfeit().cloned();
    }
    let battle = session.battle();
    let is_in = |place: usize| match forfeits {
        [None, None] => battle.aircraft()[round.swapped(place)].is_alive(),
        _ => forfeits[place].is_none(),
    };
    Verdict { winner: (0..2).find(|&it| is_in(it) && !is_in(1 - it)), seconds: battle.seconds(), forfeits }
}

#[cfg(test)]
mod tests {
    use crate::battle::duel::Entrant;
    use crate::pilot::Skill;
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn neither_starting_place_wins_more_than_chance_allows() {
        let terrain = Arc::new(Terrain::generate(1));
        let fight = |pair: u32| {
            let round = Round { entrants: [Skill::Ace; 2].map(Entrant::BuiltIn), number: 2 * pair };
            fight(
                &round,
                &mut Session::new(Battle::of_round(&Setup::of_round(round.clone(), 1), &round, terrain.clone())),
            )
            .winner
        };
        let winners: Vec<usize> = (0..400).into_par_iter().filter_map(fight).collect();
        let lead = winners.len() as f32 - 2.0 * winners.iter().sum::<usize>() as f32;
        // Three standard deviations of a fair coin, which a 60% share is well past.
        assert!(lead.abs() < 3.0 * (winners.len() as f32).sqrt(), "the first place leads by {lead}");
    }
}
