//! What one press of a key or a button does in flight.

use glam::Vec2;

use super::watching::living_after;
use super::{Gameplay, Source};
use crate::assets::controls::Control;
use crate::battle::war::Choice;
use crate::hud::map::MapView;
use crate::hud::wing::order_at;
use crate::pilot::Autopilot;
use crate::scene::camera::View;
use crate::session::Action;
use crate::sim::{AircraftId, Situation};

impl Gameplay {
    pub fn act(&mut self, control: Control) {
        match control {
            _ if self.act_in_replay(control) => {}
            Control::Skip | Control::FastTime if self.remote().is_some() => {
                self.announce(self.renderer.words.say("lobby.real_time"))
            }
            Control::Skip => self.skip_ahead(),
            Control::FastTime if self.is_skipping() => self.skip_ahead(),
            Control::SelfDestruct if self.view().is_war() => self.send(Action::Choose(Choice::Leave)),
            Control::FastTime => {
                self.pacer.fast ^= true;
                self.slow_down_for_danger();
            }
            Control::SwapView => self.next_view(&[View::Chase, View::Cockpit]),
            Control::ViewInside => self.next_view(&[View::Cockpit, View::Padlock]),
            Control::ViewOutside => self.next_view(&[View::Chase, View::Duel, View::Orbit, View::Overhead, View::Bomb]),
            Control::ViewStill => self.next_view(&[View::FlyBy]),
            Control::Map => self.overlays.map = self.overlays.map.is_none().then(MapView::default),
            Control::FrameTimes => self.overlays.timings_open ^= true,
            Control::Help => self.overlays.help_open = !self.overlays.help_open,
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
        (self.watching.view, self.overlays.map) = (Some(views[present.map_or(0, |it| (it + 1) % views.len())]), None);
        self.act(Control::LookAhead);
    }

    fn zoom(&mut self, steps: f32) {
        match &mut self.overlays.map {
            Some(map) => map.zoom(steps),
            None => self.renderer.rig.zoom = (self.renderer.rig.zoom * 1.2_f32.powf(steps)).clamp(0.15, 3.0),
        }
    }

    /// For a player who is out, and for a spectator, that is the director's choice.
    pub fn watch_own(&mut self) {
        self.watching.as_spectator |= self.player().is_some_and(|it| it.is_out);
        (self.watching.riding, self.over_s) = (None, 0.0);
        self.watching.view = self.watching.view.filter(|_| self.player().is_some() && !self.watching.as_spectator);
    }

    fn ride_on(&mut self, step: i64) {
        let shot = self.watching.shot(&self.renderer.now);
        self.watching.riding = shot.and_then(|it| living_after(self.view(), it.subject, step));
    }

    /// The view is taken again at once, so that the next frame shows the result even if no tick comes first.
    pub fn send(&mut self, action: Action) {
        match &mut self.source {
            Source::Live(live) => {
                live.act(action);
                self.renderer.now = live.view();
            }
            Source::Remote(remote) => remote.client.act(action),
            Source::Replay(_) => {}
        }
    }

    fn act_in_cockpit(&mut self, control: Control) {
        let Some(player) = self.flyer() else { return };
        // Asked again for the same thing, the autopilot lets go; and the plain autopilot's key always does.
        let engage = |mode| {
            let releases = player.autopilot.is_some_and(|present| present == mode || mode == Autopilot::Hold);
            Action::SetAutopilot((!releases).then_some(mode))
        };
        let action = match (control, self.watching.riding) {
            (Control::Gear, _) => Action::ToggleGear,
            (Control::Flaps, _) => Action::ToggleFlaps,
            (Control::Brakes, _) => Action::ToggleBrakes,
            (Control::AltWeapon, _) => Action::SwitchWeapon,
            (Control::SelfDestruct, _) => Action::SelfDestruct,
            (Control::NextTarget, _) => Action::NextTarget,
            (Control::Autopilot, _) => engage(Autopilot::Hold),
            (Control::FlySortie, _) => engage(Autopilot::Sortie),
            (Control::GoHome, _) => engage(Autopilot::Land(None)),
            (Control::CheatUp, _) => Action::CheatClimb,
            (Control::CheatGunMe, Some(id)) => Action::CheatProvoke(id),
            (Control::Flag, _) => return self.toggle_flag(player.aircraft),
            (Control::Orders, _) => return self.overlays.orders_open ^= true,
            (Control::Buy, _) => return self.overlays.wants_market = true,
            _ => return,
        };
        self.send(action);
    }

    /// Gives the order at this place in the list, and closes the list.
    pub fn give_order(&mut self, place: usize) {
        if let Some(order) = self.flyer().and_then(|it| order_at(place, self.view(), it)) {
            self.send(Action::Order(order));
        }
        self.overlays.orders_open = false;
    }

    /// It goes where the map's pointer is, or with no map, under the aircraft.
    fn toggle_flag(&mut self, own: AircraftId) {
        let under = (self.view().aircraft(own).pose.position.truncate(), 100.0);
        let (place, reach_m) = self.overlays.map.as_ref().map_or(under, |it| (it.place_pointed_at(), it.pointer_m()));
        let is_put = self.player().is_some_and(|it| it.flags.iter().all(|it| it.distance(place) > reach_m));
        self.send(Action::ToggleFlag { place, reach_m });
        self.announce(self.renderer.words.say(if is_put { "news.flag" } else { "news.flag_removed" }));
    }

    /// Sends it to where the map's pointer is; to land, if that is a home airfield.
    pub fn send_autopilot(&mut self) {
        let (Some(map), Some(player)) = (&self.overlays.map, self.flyer()) else { return };
        let place = map.place_pointed_at();
        let home = self.view().homes(player.camp).find(|it| it.distance_from(place) < map.pointer_m()).map(|it| it.id);
        self.send(Action::SetAutopilot(Some(home.map_or(Autopilot::GoTo(place), |it| Autopilot::Land(Some(it))))));
    }

    /// With no view or aircraft, the usual one is taken.
    pub fn point_camera(&mut self, view: Option<View>, follow: Option<AircraftId>) {
        self.watching.view = view.filter(|&it| it != View::Map);
        self.overlays.map = (view == Some(View::Map)).then(Default::default);
        self.watching.riding = follow.or(self.watching.riding).filter(|it| it.index() < self.view().aircraft.len());
    }
}
