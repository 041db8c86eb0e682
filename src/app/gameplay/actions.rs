//! What one press of a key or a button does in flight.

use glam::Vec2;

use super::Gameplay;
use super::watching::living_after;
use crate::assets::controls::Control;
use crate::hud::map::MapView;
use crate::pilot::{Errand, Orders};
use crate::scene::camera::View;
use crate::session::player::Autopilot;
use crate::sim::{Camp, Quarry};

const MAX_FLAGS: usize = 12;
const CHEAT_HEIGHT_M: f32 = 300.0;
const CHEAT_CEILING_M: f32 = 6000.0;

impl Gameplay {
    pub fn act(&mut self, control: Control) {
        match control {
            _ if self.act_in_replay(control) => {}
            Control::FastTime => {
                self.fast = !self.fast;
                self.fast.then(|| self.slow_down_for_danger());
            }
            Control::SwapView => self.next_view(&[View::Chase, View::Cockpit]),
            Control::ViewInside => self.next_view(&[View::Cockpit, View::Padlock]),
            Control::ViewOutside => self.next_view(&[View::Chase, View::Duel, View::Orbit, View::Overhead, View::Bomb]),
            Control::ViewStill => self.next_view(&[View::FlyBy]),
            Control::Map => self.map = self.map.is_none().then(MapView::default),
            Control::FrameTimes => self.renderer.shows_timings ^= true,
            Control::Help => self.help_open = !self.help_open,
            Control::ZoomIn => self.zoom(1.0),
            Control::ZoomOut => self.zoom(-1.0),
            Control::LookAhead => (self.renderer.rig.look, self.renderer.rig.zoom) = (Vec2::ZERO, 1.0),
            Control::ViewSelf => self.watch_own(),
            Control::ViewNext => self.ride_on(1),
            Control::ViewPrevious => self.ride_on(-1),
            Control::CentreStick => self.steering.let_go(),
            _ => self.act_in_cockpit(control),
        }
    }

    /// The first of these, or the one after the present view.
    pub fn next_view(&mut self, views: &[View]) {
        let present = views.iter().position(|&it| it == self.watching.view.unwrap_or(self.renderer.rig.view));
        (self.watching.view, self.map) = (Some(views[present.map_or(0, |it| (it + 1) % views.len())]), None);
        self.act(Control::LookAhead);
    }

    fn zoom(&mut self, steps: f32) {
        match &mut self.map {
            Some(map) => map.zoom(steps),
            None => self.renderer.rig.zoom = (self.renderer.rig.zoom * 1.2_f32.powf(steps)).clamp(0.15, 3.0),
        }
    }

    /// For a player who is out, and for a spectator, that is the director's choice.
    pub fn watch_own(&mut self) {
        let watching = &mut self.watching;
        watching.as_spectator |= self.player.as_ref().is_some_and(|it| it.is_out(&self.battle));
        (watching.riding, self.over_s) = (None, 0.0);
        watching.view = watching.view.filter(|_| self.player.is_some() && !watching.as_spectator);
    }

    fn ride_on(&mut self, step: i64) {
        let subject = self.watching.subject(&self.battle, self.player.as_ref(), &self.renderer.now);
        self.watching.riding = subject.and_then(|(id, ..)| living_after(&self.battle, id, step));
    }

    fn act_in_cockpit(&mut self, control: Control) {
        let Some(player) = self.player.as_mut().filter(|it| it.is_flying()) else { return };
        let own = &mut self.battle.world.aircraft[player.aircraft.index()];
        match control {
            Control::Gear => player.levers.gear ^= true,
            Control::Flaps => player.levers.flaps ^= true,
            Control::Brakes => player.levers.brakes ^= true,
            Control::AltWeapon => player.bombs_selected ^= own.bombs > 0,
            Control::SelfDestruct => player.levers.scuttle = true,
            Control::NextTarget => player.next_target(&self.battle),
            Control::Autopilot => self.engage(Autopilot::Hold),
            Control::FlySortie => self.engage(Autopilot::Sortie),
            Control::GoHome => self.engage(Autopilot::Land(None)),
            Control::Flag => {
                let (flags, place) = (
                    &mut player.flags,
                    self.map.as_ref().map_or(own.pose.position.truncate(), MapView::place_pointed_at),
                );
                let (count, reach) = (flags.len(), self.map.as_ref().map_or(100.0, MapView::pointer_m));
                flags.retain(|it| it.distance(place) > reach);
                flags.extend((flags.len() == count).then_some(place));
                flags.drain(..flags.len().saturating_sub(MAX_FLAGS));
                let done = if flags.last() == Some(&place) { "news.flag" } else { "news.flag_removed" };
                self.announce(self.renderer.words.say(done));
            }
            Control::Buy => self.wants_market = true,
            Control::CheatUp if player.terms.gruge => {
                own.pose.position.z = (own.pose.position.z + CHEAT_HEIGHT_M).min(CHEAT_CEILING_M);
                if own.on_ground {
                    (own.velocity, own.standing_ticks) = (own.pose.forward() * own.frame.spec.handling.cruise_mps, 0);
                    (player.levers.brakes, player.levers.throttle) = (false, 1.0);
                }
            }
            Control::CheatGunMe if player.terms.gruge => {
                let errand = Errand::Destroy(vec![Quarry::Aircraft(player.aircraft)]);
                self.watching
                    .riding
                    .into_iter()
                    .for_each(|id| self.battle.cockpits.assign(id, Orders::Hunt, errand.clone()));
            }
            _ => {}
        }
    }

    /// Asked again for the same thing, it lets go; and the plain autopilot's key always does.
    fn engage(&mut self, mode: Autopilot) {
        if let Some(player) = self.player.as_mut().filter(|it| it.is_flying()) {
            let releases = player.autopilot().is_some_and(|present| present == mode || mode == Autopilot::Hold);
            player.set_autopilot(&self.battle, (!releases).then_some(mode));
        }
    }

    /// To where the map's pointer is; to land, if that is a home airfield.
    pub fn send_autopilot(&mut self) {
        let (Some(map), Some(player)) = (&self.map, self.player.as_mut().filter(|it| it.is_flying())) else { return };
        let (place, fields) = (map.place_pointed_at(), self.battle.world.terrain.airfields());
        let home = fields.iter().find(|it| Camp::of(it) == player.camp && it.distance_from(place) < map.pointer_m());
        player
            .set_autopilot(&self.battle, Some(home.map_or(Autopilot::GoTo(place), |it| Autopilot::Land(Some(it.id)))));
    }
}
