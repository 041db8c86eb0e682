//! Which aircraft the display may show, and where it puts a target that has gone out of sight.

use glam::Vec3;

use crate::sim::sensing::{REMEMBERED_S, plot_of};
use crate::sim::{Aircraft, AircraftId, Situation};
use crate::view::Snapshot;

#[derive(Debug, Default)]
pub struct Contacts {
    known: Vec<bool>,
    now: f64,
    /// The target as it was last known, and when that was.
    last_seen: Option<(AircraftId, Vec3, Vec3, f64)>,
}

impl Contacts {
    /// Call this for each frame.
    pub fn update(&mut self, snapshot: &Snapshot, target: Option<AircraftId>) {
        (self.known, self.now) = (snapshot.contacts(), snapshot.seconds);
        if let Some(target) = target.filter(|&it| self.has(it)).map(|it| snapshot.aircraft(it)) {
            self.last_seen = Some((target.id, target.pose.position, target.velocity, self.now));
        }
    }

    pub fn has(&self, id: AircraftId) -> bool {
        self.known.get(id.index()).is_none_or(|&it| it)
    }

    /// Where an aircraft would be if it had flown straight on, for a while after it was lost.
    pub fn remembered(&self, aircraft: &Aircraft) -> Option<Vec3> {
        let (id, position, velocity, then) = self.last_seen?;
        let since_s = (self.now - then) as f32;
        (id == aircraft.id && (0.0..REMEMBERED_S).contains(&since_s)).then_some(position + velocity * since_s)
    }

    /// The best that the pilot knows of an aircraft's place.
    pub fn place_of(&self, aircraft: &Aircraft) -> Vec3 {
        if self.has(aircraft.id) {
            aircraft.pose.position
        } else {
            self.remembered(aircraft).unwrap_or_else(|| plot_of(aircraft))
        }
    }
}
