//! Tunes the legend's weights by play against a league, and against its own last self.
//!
//! It is an evolution strategy. Each trial flies the same few rounds twice, with the weights moved one way at random
//! and then the opposite way, so that the luck of the start cancels out. The weights then move towards whichever did
//! better, by the sum over many trials. They move by factors, so none can change its sign.

use std::sync::Arc;

use anyhow::Result;
use rand::RngExt;

use super::duel;
use crate::assets::AircraftType;
use crate::battle::duel::{Entrant, Format, Round, Start};
use crate::battle::{Battle, Setup};
use crate::math::{Stream, random_stream};
use crate::pilot::{Skill, Style};
use crate::session::{Launcher, Session, Squadrons};
use crate::sim::BareLand;
use crate::terrain::Terrain;

/// A trial multiplies or divides each weight by e to this power.
const PROBE: f32 = 0.3;
/// A trial that turns a loss into a win moves the weights by this share of its probe.
const RATE: f32 = 0.02;

pub struct Tuning {
    pub league: Vec<Entrant>,
    pub launcher: Arc<dyn Launcher>,
    pub style: Style,
    kinds: Vec<AircraftType>,
    setup: Setup,
    land: BareLand,
}

pub struct Trial {
    /// The way that each weight was moved, and how much better that did than the opposite.
    signs: Vec<f32>,
    gain: f32,
    /// The share of its rounds that were won.
    pub won: f32,
}

fn moved(mut style: Style, powers: impl Iterator<Item = f32>) -> Style {
    for ((_, weight), power) in style.weights().into_iter().zip(powers) {
        *weight *= libm::expf(power);
    }
    style
}

impl Tuning {
    /// `setup` gives the seed, the content and the rules. The style is that of `kind`, and of all the types that share it.
    pub fn new(setup: Setup, kind: AircraftType, league: Vec<Entrant>, launcher: Arc<dyn Launcher>) -> Self {
        let style = Style::of(setup.content.airframe(kind));
        let kinds = setup.content.airframes.iter().filter(|it| Style::of(it) == style).map(|it| it.kind).collect();
        Self { league, launcher, kinds, style: *style, land: BareLand::of(Terrain::generate(setup.seed)), setup }
    }

    /// Trials with different numbers are independent, and may be flown at once.
    pub fn trial(&self, number: u32) -> Result<Trial> {
        let mut random = random_stream(self.setup.seed, Stream::Pilot(number));
        let signs: Vec<f32> =
            self.style.clone().weights().iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
        let opponent = random.random_range(0..self.league.len());
        let start = [Start::Abeam, Start::Abeam, Start::HeadOn, Start::Random][random.random_range(0..4)];
        let (own, types) = (self.kinds[random.random_range(0..self.kinds.len())], self.setup.content.types());
        let other = if random.random_bool(0.3) { types[random.random_range(0..types.len())] } else { own };
        let round = Round {
            entrants: [Entrant::BuiltIn(Skill::Legend), self.league[opponent].clone()],
            number,
            format: Format { planes: Some([own, other]), start, arena: true, ..Format::default() },
        };
        let is_mirror = round.entrants[1] == round.entrants[0] && own == other && random.random_bool(0.7);
        let fly = |way: f32| self.score(&round, is_mirror, moved(self.style, signs.iter().map(|it| it * way * PROBE)));
        let (up, down) = (fly(1.0)?, fly(-1.0)?);
        Ok(Trial { gain: up - down, won: (f32::from(up > 0.5) + f32::from(down > 0.5)) / 2.0, signs })
    }

    /// A win counts for less if it was dear or slow, which tells more from one round than the verdict alone.
    ///
    /// Against its own mirror image nobody can win on merit. That round is scored as a spectator would: it should use the
    /// height, and not end with both lost.
    fn score(&self, round: &Round, is_mirror: bool, style: Style) -> Result<f32> {
        let mut battle = Battle::of_round(&self.setup, round, &self.land);
        let [own, other] = [0, 1].map(|it| round.team_of(it)[0]);
        let is_alike = round.format.planes.is_some_and(|it| it[0] == it[1]) && round.entrants[0] == round.entrants[1];
        for (id, style) in [(own, Some(style)), (other, is_alike.then_some(if is_mirror { style } else { self.style }))]
        {
            if let (Some(bot), Some(style)) = (battle.controllers.bot(id), style) {
                bot.adopt(style);
            }
        }
        let mut session = Session::new(battle);
        Squadrons::of_round(round, self.launcher.clone()).join(&mut session)?;
        let verdict = duel::fight(round, &mut session, true);
        let [taken, dealt] = [own, other].map(|it| session.battle().aircraft()[it.index()].damage.worst().min(1.0));
        Ok(match verdict.winner {
            winner if is_mirror => 0.25 * f32::from(winner.is_some()) + 0.35 * (verdict.height_span_m / 350.0).min(1.0),
            Some(0) => 1.0 - 0.3 * taken - 0.15 * verdict.seconds as f32 / 300.0,
            Some(_) => 0.15 * dealt,
            None => 0.2,
        })
    }

    pub fn learn(&mut self, trials: &[Trial]) {
        let step = |weight: usize| trials.iter().map(|it| it.gain * it.signs[weight]).sum::<f32>() * RATE * PROBE;
        self.style = moved(self.style, (0..).map(step).map(|it| it.clamp(-PROBE, PROBE)));
    }
}
