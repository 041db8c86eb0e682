//! Flying the rounds of a duel, and judging them.

use std::sync::Arc;

use anyhow::Result;

use crate::battle::duel::Round;
use crate::battle::{Battle, Outcome, Setup};
use crate::session::{Forfeit, Launcher, Session, Squadrons};
use crate::sim::{Aircraft, BareLand, Situation, TICKS_PER_S, World};

/// A round that lasts this long is a draw.
pub const ROUND_S: u64 = 300;

/// An entrant has run away if it spent more than this long getting further off than that, and twice as long as the other.
const FLED_S: u32 = 45;
const FLEEING_M: f32 = 400.0;

/// The winner must outlive the bullets that are still on their way.
pub const LAST_WORD_TICKS: u64 = 2 * TICKS_PER_S as u64;

/// The figures are in the order of the entrants.
#[derive(Debug, PartialEq)]
pub struct Verdict {
    pub winner: Option<usize>,
    pub seconds: f64,
    /// The distance from the lowest that anyone flew to the highest.
    pub height_span_m: f32,
    pub forfeits: [Option<Forfeit>; 2],
}

/// Makes a round's battle and starts its robots. `land` is that of the seed.
pub fn stage(setup: &Setup, round: &Round, land: &BareLand, launcher: Arc<dyn Launcher>) -> Result<Session> {
    let mut session = Session::new(Battle::of_round(setup, round, land));
    Squadrons::of_round(round, launcher).join(&mut session)?;
    Ok(session)
}

/// Flies a round to its end. If `must_fight`, a round that runs out of time is lost by an entrant who ran away.
pub fn fight(round: &Round, session: &mut Session, must_fight: bool) -> Verdict {
    let (teams, limit) = ([0, 1].map(|it| round.team_of(it)), ROUND_S * u64::from(TICKS_PER_S));
    let alive =
        |world: &World| teams.each_ref().map(|team| team.iter().filter(|&&it| world.aircraft(it).is_alive()).count());
    let (mut end, mut fled_s, mut heights) = (limit, [0; 2], (f32::MAX, f32::MIN));
    while session.battle().world.tick < end && session.forfeits().next().is_none() {
        session.step();
        let world = &session.battle().world;
        if alive(world).contains(&0) {
            end = end.min(world.tick + LAST_WORD_TICKS);
        } else if world.tick.is_multiple_of(TICKS_PER_S.into()) {
            for (fled_s, team) in fled_s.iter_mut().zip(&teams) {
                *fled_s += u32::from(
                    team.iter().map(|&it| world.aircraft(it)).filter(|it| it.is_alive()).all(|it| flees(it, world)),
                );
            }
            heights = world
                .living()
                .map(|it| it.pose.position.z)
                .fold(heights, |(low, high), it| (low.min(it), high.max(it)));
        }
    }
    let mut forfeits = [None, None];
    for ((place, _), controller) in round.robots().zip(session.controllers()) {
        forfeits[place] = controller.forfeit().cloned();
    }
    let (battle, left) = (session.battle(), alive(&session.battle().world));
    let ran_away =
        |place: usize| (must_fight || round.format.arena) && fled_s[place] > FLED_S.max(2 * fled_s[1 - place]);
    let standing = |place: usize| match forfeits {
        [None, None] => (left[place] > 0, !ran_away(place) && left[place] > 0, left[place]),
        _ => (forfeits[place].is_none(), false, 0),
    };
    let winner = (0..2).find(|&it| standing(it) > standing(1 - it));
    let (seconds, camp) = (battle.seconds(), winner.map(|it| battle.world.aircraft(teams[it][0]).camp));
    session.conclude(Some(camp.map_or(Outcome::Draw, Outcome::Won)));
    Verdict { winner, seconds, height_span_m: (heights.1 - heights.0).max(0.0), forfeits }
}

/// Whether an aircraft is on the ground, or is outside its nearest enemy and is not coming back to it.
fn flees(own: &Aircraft, world: &World) -> bool {
    let offsets = world.living().filter(|it| it.camp != own.camp).map(|it| it.pose.position - own.pose.position);
    let nearest = offsets.min_by_key(|it| it.length() as u32).unwrap_or_default();
    let is_outside = own.pose.position.length() > (own.pose.position + nearest).length();
    own.on_ground
        || is_outside
            && nearest.length() > FLEEING_M
            && own.velocity.dot(nearest) < 0.5 * own.velocity.length() * nearest.length()
}

#[cfg(test)]
mod tests {
    use crate::assets::AircraftType;
    use crate::battle::duel::{Entrant, Format, Start};
    use crate::math::heading_of;
    use crate::pilot::autopilot::{FLAT_OUT, Goal, steer};
    use crate::pilot::{Observation, Pilot, Skill};
    use crate::sim::Command;
    use crate::terrain::Terrain;
    use rayon::prelude::*;

    use super::*;

    fn round(entrants: [Skill; 2], number: u32, format: Format) -> (Round, Session) {
        let round = Round { entrants: entrants.map(Entrant::BuiltIn), number, format };
        let battle = Battle::of_round(&Setup::of_round(round.clone(), 1), &round, &BareLand::of(Terrain::flat()));
        (round, Session::new(battle))
    }

    #[test]
    fn the_first_entrant_has_its_own_type_and_its_own_start_whichever_side_it_is_on() {
        for (number, start) in
            [(0, Start::Offensive), (1, Start::Offensive), (2, Start::Defensive), (3, Start::Defensive)]
        {
            let planes = [AircraftType::Moshito, AircraftType::Snophill];
            let (round, session) = round(
                [Skill::Ace; 2],
                number,
                Format { team: 5, planes: Some(planes), start, height_m: 2000.0, arena: false },
            );
            let [first, second] = [0, 1]
                .map(|it| round.team_of(it).iter().map(|&id| session.battle().world.aircraft(id)).collect::<Vec<_>>());
            assert!(
                first.iter().all(|it| it.kind == planes[0] && it.camp != second[0].camp)
                    && second.len() == 5
                    && second[4].kind == planes[1]
            );
            let ahead = first[0].pose.to_local(second[0].pose.position).normalize().x;
            assert!(
                if start == Start::Offensive { ahead > 0.9 } else { ahead < -0.9 } && first[0].pose.position.z > 1900.0
            );
        }
    }

    #[test]
    fn running_away_is_a_draw_in_a_plain_duel_and_a_loss_in_an_arena_or_a_tournament() {
        struct Runner;
        impl Pilot for Runner {
            fn fly(&mut self, seen: &Observation) -> Command {
                let own = seen.own();
                let from_the_middle = own.pose.position.truncate();
                let heading = heading_of(from_the_middle) + if from_the_middle.length() > 14_000.0 { 1.6 } else { 0.0 };
                steer(own, Goal::Course { heading, height: 700.0, speed: FLAT_OUT })
            }
        }
        for (arena, must_fight, winner) in [(false, false, None), (true, false, Some(1)), (false, true, Some(1))] {
            let format =
                Format { arena, planes: Some([AircraftType::Moshito, AircraftType::Bogoplane]), ..Format::default() };
            let (round, mut session) = round([Skill::Rookie; 2], 0, format);
            session.parts_mut().0.set_pilot(round.team_of(0)[0], Box::new(Runner));
            assert_eq!(fight(&round, &mut session, must_fight).winner, winner, "{arena} {must_fight}");
        }
    }

    #[test]
    fn neither_starting_place_wins_more_than_chance_allows() {
        let land = BareLand::of(Terrain::generate(1));
        let fight = |pair: u32| {
            let round =
                Round { entrants: [Skill::Ace; 2].map(Entrant::BuiltIn), number: 2 * pair, format: Default::default() };
            fight(&round, &mut Session::new(Battle::of_round(&Setup::of_round(round.clone(), 1), &round, &land)), false)
                .winner
        };
        let winners: Vec<usize> = (0..400).into_par_iter().filter_map(fight).collect();
        let lead = winners.len() as f32 - 2.0 * winners.iter().sum::<usize>() as f32;
        // Three standard deviations of a fair coin, which a 60% share is well past.
        assert!(lead.abs() < 3.0 * (winners.len() as f32).sqrt(), "the first place leads by {lead}");
    }
}
