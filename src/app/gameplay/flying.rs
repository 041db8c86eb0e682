//! One tick of a live game: the player's input goes in, and time stops hurrying for whatever needs them.

use glam::{Vec2, Vec3};

use super::{Gameplay, Source};
use crate::battle::campaign::{Danger, danger_to};
use crate::input::Held;
use crate::input::steering::Mouse;
use crate::scene::camera::View;
use crate::session::Action;
use crate::sim::{Situation, TICK_S};

/// While time hurries, danger is looked for this often.
const LOOKOUT_TICKS: u64 = 6;

impl Gameplay {
    /// Whether the window should hold on to the pointer.
    pub fn wants_mouse(&self) -> bool {
        self.steering.mouse != Mouse::Off
            && self.overlays.map.is_none()
            && self.player().is_some()
            && !self.watching.as_spectator
            && self.remote().is_none_or(|it| it.program.is_none())
    }

    /// `counts` are right and down.
    pub fn move_mouse(&mut self, counts: Vec2) {
        let flying = self.flyer().filter(|it| it.autopilot.is_none() && self.wants_mouse() && !self.overlays.help_open);
        if let Some(pose) = flying.map(|it| self.view().aircraft(it.aircraft).pose) {
            let inside = matches!(self.watching.view, Some(View::Cockpit | View::Padlock));
            let camera_up = self.steering.grip.aim.filter(|_| !inside).unwrap_or(pose.attitude) * Vec3::Z;
            self.steering.move_mouse(counts, &pose, camera_up);
        }
    }

    pub(super) fn fly_tick(&mut self, held: &Held) {
        if self.flyer().is_none_or(|it| it.autopilot.is_some() && !held.overrides_autopilot()) {
            self.steering.let_go();
        }
        let input = self.steering.input(&Held { lever: self.lever.take(), ..*held }, TICK_S);
        match &mut self.source {
            Source::Live(live) => {
                live.act(Action::Fly(input));
                live.session.step();
            }
            Source::Remote(remote) => remote.step(input),
            Source::Replay(_) => return,
        }
        self.renderer.take(self.source.view());
        super::track::extend(&mut self.track, &self.renderer.before, &self.renderer.now);
        self.react_to_tick();
        self.mind_the_skip();
    }

    fn react_to_tick(&mut self) {
        let (before, now) = (&self.renderer.before, &self.renderer.now);
        if before.player.as_ref().is_none_or(|it| it.is_out) && now.flown.is_some() {
            self.watching = Default::default();
        }
        let Some((was, is)) = before.player.as_ref().zip(now.player.as_ref()) else { return };
        let own = now.aircraft(is.aircraft);
        let arrived = is.has_arrived && !was.has_arrived;
        let touched_down = !before.aircraft(was.aircraft).on_ground && own.on_ground && is.autopilot.is_none();
        self.pacer.fast &=
            !(arrived || touched_down || is.is_standing_by && !was.is_standing_by || was.is_flying && !is.is_flying);
        if is.is_flying && !was.is_flying && now.is_war() {
            self.watching.riding = None;
        } else if is.is_flying && !was.is_flying {
            self.watching.riding = None;
            self.announce(self.renderer.words.with("news.take_over", &[("aircraft", &own.frame.spec.name)]));
        } else if arrived {
            self.announce(self.renderer.words.say("news.arrived"));
        } else if now.tick.is_multiple_of(LOOKOUT_TICKS) {
            self.slow_down_for_danger();
        }
    }

    pub(super) fn slow_down_for_danger(&mut self) {
        let flying = self.flyer().filter(|_| self.pacer.fast);
        if let Some(danger) =
            flying.and_then(|it| danger_to(self.view(), self.view().aircraft(it.aircraft), it.autopilot.is_some()))
        {
            self.pacer.slow_down();
            self.announce(self.renderer.words.say(match danger {
                Danger::Enemy => "danger.enemy",
                Danger::GroundFire => "danger.ground_fire",
                Danger::Ground => "danger.ground",
                Danger::Stall => "danger.stall",
            }));
        }
    }
}
