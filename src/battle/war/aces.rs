//! Each camp's two aces. An ace is one step better than its camp's other pilots, and has its own paint and temper.

use serde::Serialize;

use super::{SECOND, War};
use crate::assets::{AircraftType, Kit};

use crate::pilot::Temper;
use crate::sim::{AircraftId, Event, LossCause, Situation, World};

/// An ace speaks to a mercenary who comes this near, and then not again for this long.
const EARSHOT_M: f32 = 2600.0;
const SILENCE_TICKS: u64 = 420 * SECOND;

pub struct Ace {
    pub name: &'static str,
    pub kind: AircraftType,
    pub temper: Temper,
}

/// There are two for each camp, in the order of the camps.
pub const ACES: [Ace; Kit::LIVERIES as usize] = [
    Ace { name: "The Auditor", kind: AircraftType::Spitflame, temper: Temper::Wary },
    Ace { name: "Major Overrun", kind: AircraftType::Corsair, temper: Temper::Reckless },
    Ace { name: "Countess Audit-Trail", kind: AircraftType::Moshito, temper: Temper::Lofty },
    Ace { name: "Sonny Compound", kind: AircraftType::Spitflame, temper: Temper::Clinging },
    Ace { name: "Buck Leverage", kind: AircraftType::Corsair, temper: Temper::Reckless },
    Ace { name: "Sister Austerity", kind: AircraftType::Spitflame, temper: Temper::Clinging },
    Ace { name: "The Liquidator", kind: AircraftType::Moshito, temper: Temper::Lofty },
    Ace { name: "Baron von Retainer", kind: AircraftType::Corsair, temper: Temper::Wary },
];

/// What an ace remembers of a mercenary, from war to war.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Feud {
    /// The mercenary has shot the ace down this many times, and been shot down that many.
    pub won: u32,
    pub lost: u32,
    /// Whether the ace has a score to settle.
    pub is_open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mood {
    Greeting,
    Rematch,
    /// It has shot the mercenary down before, and meets them again.
    Scorn,
    Gloating,
    Beaten,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Taunt {
    pub ace: usize,
    pub mood: Mood,
    pub tick: u64,
}

/// `place` is counted within the camp. The aces are among its first, so a war with few aircraft has them too.
pub(super) fn in_seat(camp: crate::sim::Camp, place: usize) -> Option<usize> {
    [0, 3].iter().position(|&it| it == place).map(|it| 2 * camp.index() + it)
}

pub(super) fn kit_of(ace: Option<usize>) -> Kit {
    Kit { livery: ace.map_or(0, |it| it as u8 + 1), ..Kit::default() }
}

impl War {
    pub fn aces<'a>(&'a self) -> impl Iterator<Item = (AircraftId, usize)> + 'a {
        (0..).map(AircraftId).zip(&self.seats).filter_map(|(id, seat)| Some((id, seat.ace?)))
    }

    /// Keeps a mercenary's feuds, and has the aces say their piece.
    pub(super) fn follow_feuds(&mut self, number: usize, world: &World) {
        let (own, mut said) = (self.mercenaries[number].aircraft, None);
        for &event in &world.events {
            let Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) } = event else { continue };
            let Some(ace) = self.seats[if by == own { aircraft } else { by }.index()].ace else { continue };
            let feud = &mut self.mercenaries[number].career.feuds[ace];
            if by == own {
                (feud.won, feud.is_open, said) = (feud.won + 1, true, Some((ace, Mood::Beaten)));
            } else if aircraft == own {
                (feud.lost, feud.is_open, said) = (feud.lost + 1, false, Some((ace, Mood::Gloating)));
            }
        }
        let (mercenary, own) = (&self.mercenaries[number], world.aircraft(own));
        let may_speak = mercenary.taunt.is_none_or(|it| world.tick > it.tick + SILENCE_TICKS);
        if said.is_none() && may_speak && world.tick.is_multiple_of(SECOND) && own.is_alive() && !own.on_ground {
            let is_near = |id| {
                let ace = world.aircraft(id);
                ace.is_alive()
                    && !ace.on_ground
                    && world.are_enemies(ace.camp, own.camp)
                    && ace.pose.position.distance(own.pose.position) < EARSHOT_M
            };
            said = self.aces().find(|it| is_near(it.0)).map(|(_, ace)| match mercenary.career.feuds[ace] {
                Feud { is_open: true, .. } => (ace, Mood::Rematch),
                Feud { lost: 1.., .. } => (ace, Mood::Scorn),
                _ => (ace, Mood::Greeting),
            });
        }
        if let Some((ace, mood)) = said {
            self.mercenaries[number].taunt = Some(Taunt { ace, mood, tick: world.tick });
        }
    }
}
