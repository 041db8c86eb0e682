//! All that a pilot may know. The built-in ones see the world through this and nothing else.

use glam::Vec3;

use crate::assets::{AircraftType, Airframe, Load};
use crate::math::{Pose, square};
use crate::sim::{
    Aircraft, AircraftId, Arena, Bounty, Camp, Camps, Passage, Quarry, Radio, Sensing, Situation, Target, Truces, Wake,
    World, sensing,
};
use crate::terrain::{Airfield, Terrain};

/// With more aircraft than this, a search starts with those that are near.
const FEW_AIRCRAFT: usize = 128;
const NEAR_M: f32 = 900.0;
/// A hunter is on a tail within this distance, with its nose within this cosine.
pub(super) const GUN_REACH_M: f32 = 600.0;
const ON_THE_TAIL: f32 = 0.93;

/// The world from one cockpit, at one tick.
#[derive(Clone, Copy, Debug)]
pub struct Observation<'a> {
    world: &'a World,
    own: &'a Aircraft,
    sensing: Sensing,
}

/// Another living aircraft, as it looks from outside.
#[derive(Clone, Copy, Debug)]
pub struct Contact<'a> {
    aircraft: &'a Aircraft,
    observer: Camp,
    truces: Truces,
}

impl<'a> Observation<'a> {
    /// This is what a built-in pilot or a player gets.
    pub(crate) fn new(world: &'a World, id: AircraftId) -> Self {
        Self { world, own: world.aircraft(id), sensing: Sensing::Pilot }
    }

    /// A robot or a library user's pilot gets what the battle's rules say.
    pub(crate) fn of_guest(world: &'a World, id: AircraftId) -> Self {
        Self { sensing: world.rules.sensing, ..Self::new(world, id) }
    }

    #[inline]
    fn knows_of(&self, other: &Aircraft) -> bool {
        self.sensing == Sensing::Perfect || self.world.reveals(self.own, other)
    }

    /// The figures of any type in the battle.
    ///
    /// # Panics
    /// If the type is of another battle's data folder.
    pub fn airframe(&self, kind: AircraftType) -> &'a Airframe {
        self.world.content.airframe(kind)
    }

    /// The arena of a duel that has one.
    #[inline]
    pub fn arena(&self) -> Option<Arena> {
        self.world.rules.arena
    }

    /// The pilot's own aircraft.
    #[inline]
    pub fn own(&self) -> &'a Aircraft {
        self.own
    }

    /// Ticks since the battle began.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.world.tick
    }

    /// The pilot's dollars, which change only in the campaign.
    pub fn money(&self) -> i32 {
        self.world.money_of(self.own)
    }

    /// The camp that holds an airfield.
    pub fn holder_of(&self, airfield: &Airfield) -> Camp {
        self.world.holders.of(airfield)
    }

    /// Whether the pilot's camp fights this one now.
    pub fn is_at_war_with(&self, camp: Camp) -> bool {
        self.world.are_enemies(self.own.camp, camp)
    }

    /// Whether an airfield's runway is whole. Only in a war can it be cratered.
    pub fn is_open(&self, airfield: &Airfield) -> bool {
        self.world.is_open(airfield)
    }

    /// Whether an airfield is fit to land on: in a war, enemy tanks may be at its gate.
    pub fn is_safe(&self, airfield: &Airfield) -> bool {
        self.world.is_open(airfield) && !self.world.is_besieged(airfield, self.own.camp)
    }

    /// Whether the aircraft's racks are rails, which hold rockets and not bombs.
    pub fn has_rockets(&self) -> bool {
        self.own.kit.load == Load::Rockets
    }

    /// The nearest airfield that the pilot's camp holds.
    pub fn nearest_home(&self) -> Option<&'a Airfield> {
        self.world.nearest_home(self.own.camp, self.own.pose.position.truncate())
    }

    /// How high the main wheels are above the ground, in metres.
    pub fn wheel_height(&self) -> f32 {
        self.world.wheel_height(self.own)
    }

    /// The land and its airfields.
    #[inline]
    pub fn terrain(&self) -> &'a Terrain {
        &self.world.terrain
    }

    /// The way that the air moves around the aircraft, in m/s, without its gusts.
    pub fn wind(&self) -> Vec3 {
        self.world.wind_at(self.own.pose.position)
    }

    /// Every camp's buildings, tanks and zeppelins, in the order of their ids.
    pub fn targets(&self) -> &'a [Target] {
        &self.world.targets
    }

    /// The zeppelins among them that are still in the air.
    pub fn zeppelins(&self) -> impl Iterator<Item = &'a Target> + use<'a> {
        self.zeppelins_within(f32::INFINITY)
    }

    /// Those that are within `reach` over the ground, give or take a few metres.
    #[inline]
    pub fn zeppelins_within(&self, reach: f32) -> impl Iterator<Item = &'a Target> + use<'a> {
        let (world, place) = (self.world, self.own.pose.position.truncate());
        let near = world.zeppelins.iter().filter(move |it| it.1.distance_squared(place) < square(reach));
        near.map(|it| world.target(it.0)).filter(|it| it.stands())
    }

    /// What the pilot's own camp is offering.
    pub fn bounties(&self) -> impl Iterator<Item = &'a Bounty> + use<'a> {
        sensing::bounties_heard(self.own.camp, &self.world.bounties)
    }

    /// Gives nothing once it is destroyed. An aircraft that the pilot has no contact with is where ground observers put
    /// it, to the nearest 400 m.
    ///
    /// # Panics
    /// If its id is of a larger battle than this one.
    pub fn position_of(&self, quarry: Quarry) -> Option<Vec3> {
        match quarry {
            Quarry::Aircraft(id) => Some(self.world.aircraft(id))
                .filter(|it| it.is_alive())
                .map(|it| if self.knows_of(it) { it.pose.position } else { sensing::plot_of(it) }),
            Quarry::Target(_) => self.world.position_of(quarry),
        }
    }

    /// Another aircraft, while it lives and the pilot knows where it is.
    #[inline]
    pub fn contact(&self, id: AircraftId) -> Option<Contact<'a>> {
        let aircraft =
            self.world.aircraft.get(id.index()).filter(|it| it.is_alive() && id != self.own.id && self.knows_of(it))?;
        Some(self.contact_with(aircraft))
    }

    /// The contacts within `reach` metres. In a big battle the nearer tend to come
    /// first, so a pilot can stop early.
    #[inline]
    pub fn contacts_within(&self, reach: f32) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let seen = *self;
        self.all_within(Camps::ALL, reach).filter(move |it| seen.knows_of(it.aircraft))
    }

    /// The friends among those.
    #[inline]
    pub fn friends_within(&self, reach: f32) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        self.all_within(Camps::only(self.own.camp), reach)
    }

    /// The enemies among those.
    #[inline]
    pub fn enemies_within(&self, reach: f32) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let seen = *self;
        self.all_within(self.world.enemies_of(self.own.camp), reach).filter(move |it| seen.knows_of(it.aircraft))
    }

    /// The contacts of some camps that will come near something that flies straight.
    #[inline]
    pub(super) fn contacts_on(&self, camps: Camps, path: Passage) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let seen = *self;
        let passing =
            self.world.aircraft_passing(camps, path).filter(move |it| it.id != seen.own.id && seen.knows_of(it));
        passing.map(move |it| seen.contact_with(it))
    }

    /// The contacts that are on the tail of an aircraft, and are enemies or have called an attack on the pilot.
    #[inline]
    pub(super) fn hunters_of(&self, position: Vec3, velocity: Vec3) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let (seen, wake) = (*self, Wake { position, velocity, reach_m: GUN_REACH_M });
        self.world.aircraft_passing(Camps::ALL, wake).map(move |it| seen.contact_with(it)).filter(move |it| {
            it.is_on_the_tail_of(position, velocity)
                && (it.is_enemy() || it.radio() == Radio::Attacking(seen.own.id))
                && seen.knows_of(it.aircraft)
        })
    }

    #[inline]
    fn contact_with(&self, aircraft: &'a Aircraft) -> Contact<'a> {
        Contact { aircraft, observer: self.own.camp, truces: self.world.truces }
    }

    #[inline]
    fn all_within(&self, camps: Camps, reach: f32) -> impl Iterator<Item = Contact<'a>> + use<'a> {
        let (seen, own, from) = (*self, self.own, self.own.pose.position);
        let first = if self.world.aircraft.len() <= FEW_AIRCRAFT { reach } else { reach.min(NEAR_M) };
        let near = self.world.aircraft_outwards(camps, from.truncate(), first, reach);
        let within = near.filter(move |it| it.pose.position.distance_squared(from) <= square(reach) && it.id != own.id);
        within.map(move |it| seen.contact_with(it))
    }
}

impl Contact<'_> {
    /// Its name in events and on the radio.
    #[inline]
    pub fn id(&self) -> AircraftId {
        self.aircraft.id
    }

    /// The camp that it fights for.
    #[inline]
    pub fn camp(&self) -> Camp {
        self.aircraft.camp
    }

    /// Whether it is of the observer's camp.
    #[inline]
    pub fn is_friend(&self) -> bool {
        self.aircraft.camp == self.observer
    }

    /// Whether it is of another camp, with which there is no truce. Only a war has truces.
    #[inline]
    pub fn is_enemy(&self) -> bool {
        !self.is_friend() && !self.truces.holds(self.aircraft.camp, self.observer)
    }

    /// The type of aircraft.
    pub fn kind(&self) -> AircraftType {
        self.aircraft.kind
    }

    /// Its type's figures.
    #[inline]
    pub fn frame(&self) -> &Airframe {
        &self.aircraft.frame
    }

    /// Where it is and how it lies.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.aircraft.pose
    }

    /// Metres east, north and up.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.aircraft.pose.position
    }

    /// Its velocity over the ground, in m/s.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.aircraft.velocity
    }

    /// Whether a wheel touches the ground.
    #[inline]
    pub fn on_ground(&self) -> bool {
        self.aircraft.on_ground
    }

    /// Whether it is behind an aircraft, within range, with its nose on it.
    #[inline]
    pub(super) fn is_on_the_tail_of(&self, position: Vec3, velocity: Vec3) -> bool {
        let offset = position - self.position();
        let (squared, ahead) = (offset.length_squared(), self.pose().forward().dot(offset));
        (squared < square(GUN_REACH_M))
            & (offset.dot(velocity) > 0.0)
            & (ahead * ahead.abs() > square(ON_THE_TAIL) * squared)
    }

    /// The enemy that a friend is calling out, if any.
    pub fn warning(&self) -> Option<AircraftId> {
        self.aircraft.controls.warning.filter(|_| self.is_friend())
    }

    /// What a friend says it is doing. An enemy is always quiet.
    #[inline]
    pub fn radio(&self) -> Radio {
        sensing::radio_heard(self.observer, self.aircraft)
    }
}
