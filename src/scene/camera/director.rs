//! Chooses whom a spectator watches, and from where.

use super::View;
use crate::math::ramp;
use crate::sim::{Aircraft, AircraftId, Situation};
use crate::view::Snapshot;

/// A shot lasts at least the first of these, and no longer than the second.
const SHOT_S: (f64, f64) = (6.0, 16.0);
/// The camera stays this long on a kill, or on its own subject's end.
const AFTERMATH_S: f64 = 2.5;

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub subject: AircraftId,
    pub target: Option<AircraftId>,
    pub view: View,
}

#[derive(Debug, Default)]
pub struct Director {
    shot: Option<Shot>,
    began: f64,
    /// When the shot's subject or target was lost.
    climax: Option<f64>,
    cuts: usize,
}

impl Director {
    /// Gives nothing only if nobody has been alive since the first call.
    pub fn direct(&mut self, snapshot: &Snapshot) -> Option<Shot> {
        let now = snapshot.seconds;
        if let Some(shot) = &mut self.shot {
            let subject = snapshot.aircraft(shot.subject);
            if !subject.is_alive() || shot.target.is_some_and(|id| !snapshot.aircraft(id).is_alive()) {
                self.climax.get_or_insert(now);
            } else {
                shot.target = subject.attacking().or(shot.target);
            }
            let dull = now - self.began > SHOT_S.0 && interest(snapshot, subject) < 2.0;
            if self.climax.map_or(!dull && now - self.began < SHOT_S.1, |at| now - at < AFTERMATH_S) {
                return self.shot;
            }
        }
        let living = snapshot.aircraft.iter().filter(|it| it.is_alive());
        if let Some(best) = living.max_by(|a, b| interest(snapshot, a).total_cmp(&interest(snapshot, b))) {
            let views = if interest(snapshot, best) > 1.5 {
                [View::Duel, View::Chase, View::Duel]
            } else {
                [View::Orbit, View::FlyBy, View::Chase]
            };
            self.shot = Some(Shot { subject: best.id, target: best.attacking(), view: views[self.cuts % views.len()] });
            (self.began, self.climax, self.cuts) = (now, None, self.cuts + 1);
        }
        self.shot
    }
}

/// The interest is above 2 for an aircraft that is closing in for a shot.
fn interest(snapshot: &Snapshot, aircraft: &Aircraft) -> f32 {
    let Some(target) = aircraft.attacking().map(|id| snapshot.aircraft(id)).filter(|it| it.is_alive()) else {
        let bombing = snapshot.bombs.iter().any(|bomb| bomb.by == aircraft.id);
        let on_the_runway =
            aircraft.gear > 0.9 && aircraft.velocity.length() > 15.0 && (aircraft.on_ground || aircraft.flaps > 0.5);
        return f32::from(bombing) + 0.6 * f32::from(on_the_runway) + 0.3 * ramp(0.0, 40.0, aircraft.velocity.length());
    };
    let (direction, range) = (target.pose.position - aircraft.pose.position).normalize_and_length();
    let (aimed, astern) = (
        ramp(0.3, 0.95, aircraft.pose.forward().dot(direction)),
        ramp(-0.5, 0.8, target.pose.forward().dot(direction)),
    );
    0.5 + ramp(1200.0, 200.0, range) * (1.0 + aimed * (1.5 + 2.0 * astern + target.damage.worst()))
}
