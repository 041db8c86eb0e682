//! One tick of a battle, as one viewer knows it.
//!
//! A snapshot is plain data, copied from a live battle or rebuilt from a recording. The picture, the display and the
//! sound read nothing else, so they cannot tell which it came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::board::{Board, MissionView};
use super::people::{Lobby, Talk};
use super::player::PlayerView;
use super::setting::{Contest, Setting};
use crate::assets::Text;
use crate::battle::{Battle, Score, pilot_name};
use crate::pilot::{Activity, Intent};
use crate::sim::sensing::{Cover, Lookouts, bounties_heard};
use crate::sim::{
    Aircraft, AircraftId, Bomb, Bullet, Camp, Conditions, Country, Event, Lot, Parts, Shooter, Situation, TICK_S,
    Target,
};
use crate::terrain::Terrain;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub setting: Arc<Setting>,
    pub tick: u64,
    /// It lies between two ticks in a snapshot that [`Self::between`] has made.
    pub seconds: f64,

    /// These three are in the order of their ids.
    pub aircraft: Vec<Aircraft>,
    pub intents: Vec<Intent>,
    pub targets: Vec<Target>,
    pub bullets: Vec<Bullet>,
    pub bombs: Vec<Bomb>,
    pub lots: Vec<Lot>,
    /// They are in the order of [`Camp::ALL`].
    pub scores: [Score; 4],
    /// Each aircraft and those before it in its seat have shot down this many.
    pub tallies: Vec<u64>,
    pub board: Board,
    /// This is what each robot last had to say about an aircraft of its own.
    pub notes: BTreeMap<AircraftId, String>,
    /// These happened in this tick, and a mission said those.
    pub events: Vec<Event>,
    pub messages: Vec<Text>,
    /// This was said on a server in this tick.
    pub talk: Vec<Talk>,
    /// Only a server's client has one.
    pub lobby: Option<Arc<Lobby>>,
    /// A spectator has none.
    pub player: Option<PlayerView>,
    /// This aircraft is "you". It is the player's, which an old recording knows without knowing more of them.
    pub flown: Option<AircraftId>,
    /// Whether the map shows even what the viewer's camp has not seen.
    pub sees_all: bool,
}

impl Situation for Snapshot {
    #[inline]
    fn parts(&self) -> Parts<'_> {
        Parts {
            tick: self.tick,
            terrain: self.terrain(),
            holders: &self.board.holders,
            truces: self.board.truces,
            closures: self.board.closures,
            aircraft: &self.aircraft,
            targets: &self.targets,
            lots: &self.lots,
        }
    }
}

/// `scores` are in the order of the aircraft.
pub fn camp_scores(aircraft: &[Aircraft], scores: &[Score]) -> [Score; 4] {
    Camp::ALL.map(|camp| aircraft.iter().zip(scores).filter(|it| it.0.camp == camp).map(|it| *it.1).sum())
}

impl Snapshot {
    /// Makes one with nothing in it, at the first tick.
    pub fn empty(setting: Arc<Setting>) -> Self {
        Self {
            board: Board::blank(&setting.terrain),
            setting,
            tick: 0,
            seconds: 0.0,

            aircraft: Vec::new(),
            intents: Vec::new(),
            targets: Vec::new(),
            bullets: Vec::new(),
            bombs: Vec::new(),
            lots: Vec::new(),
            scores: Default::default(),
            tallies: Vec::new(),
            notes: BTreeMap::new(),
            events: Vec::new(),
            messages: Vec::new(),
            talk: Vec::new(),
            lobby: None,
            player: None,
            flown: None,
            sees_all: true,
        }
    }

    #[cfg(test)]
    pub fn over_flat_land() -> Self {
        let (content, terrain) = (crate::assets::Content::built_in(), Terrain::flat().into());
        let clouds = crate::sim::clouds_of(&Terrain::flat(), &Country::default());
        let contest = Contest::KillEmAll;
        Self::empty(Arc::new(Setting {
            clouds,
            content,
            terrain,
            breeze: Vec3::ZERO,
            country: Arc::default(),
            rules: Default::default(),
            contest,
            seed: 0,
            title: None,
        }))
    }

    /// Returns what a spectator sees.
    pub fn of(battle: &Battle) -> Self {
        Self::live(battle, Setting::of(battle), None)
    }

    /// `setting` is the battle's own, made once.
    pub fn live(battle: &Battle, setting: Arc<Setting>, viewer: Option<PlayerView>) -> Self {
        let world = &battle.world;
        let mut snapshot = Self {
            setting,
            tick: world.tick,
            seconds: world.seconds(),

            aircraft: world.aircraft.clone(),
            intents: world.aircraft.iter().map(|it| battle.intent(it.id)).collect(),
            targets: world.targets.clone(),
            bullets: world.bullets.clone(),
            bombs: world.bombs.clone(),
            lots: world.lots.clone(),
            scores: camp_scores(&world.aircraft, &battle.scores),
            board: Board::of(battle),
            tallies: battle.scores.iter().map(|it| it.kills).collect(),
            notes: BTreeMap::new(),
            events: world.events.clone(),
            messages: battle.script().map(|it| it.messages.clone()).unwrap_or_default(),
            talk: Vec::new(),
            lobby: None,
            player: None,
            flown: None,
            sees_all: viewer.as_ref().is_none_or(|it| it.terms.viewall),
        };
        snapshot.set_viewer(viewer);
        snapshot
    }

    /// Leaves out the bounties that this viewer does not hear of.
    pub fn set_viewer(&mut self, viewer: Option<PlayerView>) {
        let heard = viewer.iter().flat_map(|it| bounties_heard(it.camp, &self.board.bounties));
        self.board.bounties = heard.copied().collect();
        self.flown = viewer.as_ref().filter(|it| it.is_flying).map(|it| it.aircraft);
        self.player = viewer;
    }

    /// Returns the moment `share` of the way from the tick `before` to this one.
    pub fn between(&self, before: &Self, share: f32) -> Self {
        let (mut between, back_s) = (self.clone(), (1.0 - share) * TICK_S);
        between.seconds = (self.seconds - f64::from(back_s)).max(0.0);
        for (now, then) in between.aircraft.iter_mut().zip(&before.aircraft).filter(|(_, then)| then.shows()) {
            now.pose = then.pose.lerp(&now.pose, share);
        }
        for (now, then) in between.targets.iter_mut().zip(&before.targets).filter(|(now, _)| now.velocity != Vec3::ZERO)
        {
            now.position = then.position.lerp(now.position, share);
        }
        for bomb in &mut between.bombs {
            bomb.position -= bomb.velocity * back_s;
        }
        between.bullets.retain_mut(|bullet| {
            bullet.position -= bullet.velocity * back_s;
            bullet.age_s -= back_s;
            bullet.age_s > 0.0
        });
        between
    }

    pub fn terrain(&self) -> &Terrain {
        &self.setting.terrain
    }

    pub fn country(&self) -> &Country {
        &self.setting.country
    }

    pub fn conditions(&self) -> Conditions {
        self.setting.rules.conditions(self.country().seed, self.tick)
    }

    /// The wind at a height above the ground, without its gusts.
    pub fn wind(&self, height: f32) -> Vec3 {
        self.conditions().wind(self.setting.breeze, height)
    }

    pub fn mission(&self) -> Option<&MissionView> {
        self.board.mission.as_ref()
    }

    pub fn is_campaign(&self) -> bool {
        self.setting.contest == Contest::Campaign
    }

    pub fn is_war(&self) -> bool {
        self.setting.contest == Contest::War
    }

    /// Every pilot has a name. A player may have given none, and then has a bot's.
    pub fn pilot_name(&self, id: AircraftId) -> String {
        self.board
            .name_of(id)
            .filter(|it| !it.is_empty())
            .map_or_else(|| pilot_name(self.setting.seed, id.0), str::to_owned)
    }

    pub fn tally(&self, id: AircraftId) -> u64 {
        self.tallies.get(id.index()).copied().unwrap_or(0)
    }

    /// Whether the only aim is to be the last camp flying.
    pub fn is_open_fight(&self) -> bool {
        self.mission().is_none() && !self.is_campaign() && !self.is_war()
    }

    pub fn intent(&self, id: AircraftId) -> Intent {
        self.intents.get(id.index()).copied().unwrap_or_default()
    }

    /// Returns a test of whether the viewer's map shows something of a camp at a place.
    pub fn knowledge(&self) -> impl Fn(Camp, Vec2) -> bool + use<> {
        let lookouts = self.player.as_ref().filter(|_| !self.sees_all).map(|it| Lookouts::of(it.camp, self));
        move |camp, place| lookouts.as_ref().is_none_or(|it| it.know_of(camp, place))
    }

    /// Says which aircraft the viewer knows the place of, in the order of their ids. A spectator knows them all.
    pub fn contacts(&self) -> Vec<bool> {
        let Some(own) =
            self.player.as_ref().filter(|it| it.is_flying && !it.terms.viewall).map(|it| self.aircraft(it.aircraft))
        else {
            return self.aircraft.iter().map(|it| !it.is_plotted).collect();
        };
        let conditions = &self.conditions();
        let (cover, mut called) = (
            Cover { terrain: self.terrain(), clouds: &self.setting.clouds, conditions },
            vec![false; self.aircraft.len()],
        );
        for id in self.living().filter(|it| it.camp == own.camp).flat_map(|it| cover.called_by(it, &self.aircraft)) {
            called[id.index()] = true;
        }
        self.aircraft.iter().zip(called).map(|(it, is_called)| cover.reveals(own, it, is_called)).collect()
    }

    /// Finds the aircraft to watch if nobody has chosen one: a player's, or else a robot's.
    pub fn hero(&self) -> Option<AircraftId> {
        let flown_by = |activity| self.aircraft.iter().filter(move |it| self.intent(it.id).activity == activity);
        let others = flown_by(Activity::Player).chain(flown_by(Activity::Robot).filter(|it| it.is_alive()));
        self.player.as_ref().map(|it| it.aircraft).or_else(|| others.map(|it| it.id).next())
    }

    /// How long ago a target fell or was put back. It is infinite if neither has happened.
    pub fn since_s(&self, target: &Target) -> f32 {
        self.seconds_to(target.changed_at)
    }

    /// How long until a target is put back. It is infinite if it will not be.
    pub fn back_in_s(&self, target: &Target) -> f32 {
        self.seconds_to(self.setting.rules.back_at(target))
    }

    fn seconds_to(&self, tick: Option<u64>) -> f32 {
        tick.map_or(f32::INFINITY, |it| it.abs_diff(self.tick) as f32 * TICK_S)
    }

    /// Returns the velocity of the gun that a shooter fires.
    pub fn velocity_of(&self, shooter: Shooter) -> Vec3 {
        match shooter {
            Shooter::Aircraft(id) => self.aircraft(id).velocity,
            Shooter::Ground(_) => Vec3::ZERO,
        }
    }
}
