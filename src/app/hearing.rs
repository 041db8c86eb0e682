//! What there is to be heard in a frame.

use glam::Vec3;

use super::{App, Page};
use crate::audio::{Hearing, Volumes, Warning};
use crate::battle::campaign::is_about_to_crash;
use crate::math::ramp;
use crate::sim::Situation;

const COWS_HEARD_M: f32 = 400.0;
/// The battle behind the menus is only a background.
const BACKDROP_VOLUME: f32 = 0.6;

impl App {
    /// Call this once after each frame is drawn.
    pub(super) fn listen(&mut self, hear: impl FnOnce(&Hearing)) {
        let (paused, behind, mut cues) = (self.is_paused(), self.game.is_none(), std::mem::take(&mut self.cues));
        // The hangar hides the battle, so that is not heard either.
        let paused = paused || matches!(self.menus.page(), Some(Page::Hangar));
        let Some(game) = self.game.as_mut().or(self.backdrop.as_mut()) else { return };
        cues.append(&mut game.renderer.display.news.cues);
        let Some((snapshot, camera, subject)) = &game.renderer.shown else { return };
        let own = snapshot.aircraft(*subject);
        let by_hand = game.flyer().is_some_and(|it| it.aircraft == own.id && it.autopilot.is_none());
        let warnings =
            [(is_about_to_crash(snapshot.terrain(), own, 3.0), Warning::PullUp), (own.is_stalling(), Warning::Stall)];
        let herds = snapshot.country().pastures.iter().map(|it| it.extend(snapshot.terrain().height(*it)));
        let cows: Vec<Vec3> =
            herds.filter(|it| it.distance(camera.pose.position) < COWS_HEARD_M).flat_map(|it| [it; 4]).collect();
        let (volumes, share) = (self.settings.volumes, if behind { BACKDROP_VOLUME } else { 1.0 });
        hear(&Hearing {
            snapshot,
            blazes: game.renderer.scene.blazes(),
            events: &game.events,
            cues: &cues,
            camera: camera.pose,
            aboard: camera.aboard.map(|it| it.0),
            subject: Some(*subject),
            buffet: if own.on_ground { 0.0 } else { ramp(0.85, 1.05, own.air.attack / own.frame.stall_angle) },
            warning: warnings.into_iter().find(|it| it.0 && by_hand).map(|it| it.1),
            cows: &cows,
            music: behind,
            paused: paused || game.stands_still() || game.remote().is_some_and(|it| it.client.is_paused()),
            time_scale: game.time_scale(),
            step_s: self.step_s,
            volumes: Volumes { engines: share * volumes.engines, effects: share * volumes.effects, ..volumes },
        });
    }
}
