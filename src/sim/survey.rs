//! Finding aircraft: near a place, on a collision course, or on a tail.

use glam::Vec2;

use super::situation::Situation;
use super::threads::{BATCH, share};
use super::tracks::{Camps, Passage, SURVEY_TICKS, Sieve};
use super::{Aircraft, Camp, TICK_S, World};

/// No two aircraft collide from further apart, with room for their paths to curve before the next survey.
const COLLISION_REACH_M: f32 = 20.0;

impl World {
    pub fn index_aircraft(&mut self) {
        self.survey_aircraft();
        self.relay_calls();
    }

    pub(super) fn survey_aircraft(&mut self) {
        let living = self.aircraft.iter().filter(|aircraft| aircraft.is_alive());
        self.survey.aircraft.clear();
        self.survey.aircraft.extend(living.map(|aircraft| (aircraft.id, aircraft.pose.position.truncate())));
        self.refill_tracks();
    }

    /// Notes which aircraft each camp is being told of by radio.
    pub(super) fn relay_calls(&mut self) {
        let calls = share(self.survey.aircraft.chunks(BATCH), |batch, calls| {
            for speaker in batch.iter().map(|it| self.aircraft(it.0)).filter(|it| it.is_alive()) {
                for id in self.cover().called_by(speaker, &self.aircraft) {
                    calls.push((id, speaker.camp));
                }
            }
        });
        self.survey.called.clear();
        self.survey.called.resize(self.aircraft.len(), 0);
        for (id, camp) in calls {
            self.survey.called[id.index()] |= 1 << camp.index();
        }
    }

    pub(super) fn refill_tracks(&mut self) {
        self.tracks.refill(&self.survey.aircraft, &self.aircraft);
        let seconds = SURVEY_TICKS as f32 * TICK_S;
        self.close_pairs = share(self.survey.aircraft.chunks(BATCH), |batch, pairs| {
            for Aircraft { id, pose, velocity, .. } in batch.iter().map(|it| self.aircraft(it.0)) {
                let path = Passage { position: pose.position, velocity: *velocity, seconds, miss_m: COLLISION_REACH_M };
                for other in self.tracks.sift(Camps::ALL, path).filter(|other| other > id) {
                    pairs.push((*id, other));
                }
            }
        });
        self.close_pairs.sort_unstable();
    }

    #[inline]
    pub fn enemies_of(&self, camp: Camp) -> Camps {
        Camps::those(|other| self.are_enemies(camp, other))
    }

    /// Lists the living aircraft within `reach` over the ground.
    #[inline(always)]
    pub fn aircraft_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Aircraft> {
        self.aircraft_outwards(Camps::ALL, place, reach, reach)
    }

    /// The same for some camps. Those within `first` come first, and then the next nearest.
    #[inline(always)]
    pub fn aircraft_outwards(
        &self,
        camps: Camps,
        place: Vec2,
        first: f32,
        reach: f32,
    ) -> impl Iterator<Item = &Aircraft> {
        self.tracks.outwards_from(camps, place, first, reach).map(|id| self.aircraft(id)).filter(|it| it.is_alive())
    }

    /// Lists the living aircraft of some camps that pass a test.
    #[inline(always)]
    pub fn aircraft_passing<Test: Sieve>(
        &self,
        camps: Camps,
        sieve: Test,
    ) -> impl Iterator<Item = &Aircraft> + use<'_, Test> {
        self.tracks.sift(camps, sieve).map(|id| self.aircraft(id)).filter(|it| it.is_alive())
    }
}
