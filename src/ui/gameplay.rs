//! A game in progress, with no window: time and input go in, frames come out.

use glam::{Vec2, Vec3, vec2};

use super::boards;
use super::canvas::WHITE;
use super::hints::hint;
use super::renderer::{Renderer, Showing};
use super::steering::{Held, Mouse, Steering};
use crate::game::player::Player;
use crate::game::{Battle, Setup};

use crate::pilot::Orders;
use crate::raster::Frame;
use crate::scene::TimeOfDay;
use crate::scene::camera::{Director, View};
use crate::sim::{AircraftId, TICK_S};

/// After a longer stall than this, the game slows down and does not jump.
const LONGEST_FRAME_S: f32 = 0.1;
const FAST_TIME: f32 = 4.0;
/// The last explosion is seen before the result covers it.
const RESULT_DELAY_S: f32 = 2.5;

const LOOK_RATE: f32 = 2.6;

#[derive(Clone, Debug)]
pub struct Options {
    pub setup: Setup,
    pub time: TimeOfDay,
    pub mortal: bool,
    pub mouse: Mouse,
    /// With none, a player starts in the chase view and a spectator with the director.
    pub view: Option<View>,
}

/// What one press of a key or a button does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pause,
    /// These two work only while a board asks for them.
    Quit,
    NewBattle,
    Gear,
    Flaps,
    Brakes,
    SwapWeapon,
    NextTarget,
    CentreStick,
    /// With no orders: those of the battle's own pilots.
    Autopilot(Option<Orders>),
    FastTime,
    /// The first of these, or the one after the present view.
    Views(&'static [View]),
    Map,
    Zoom(f32),
    WatchOwn,
    /// Forwards or backwards through the living.
    WatchOther(i32),
}

pub struct Gameplay {
    options: Options,
    pub battle: Battle,
    pub player: Option<Player>,
    pub renderer: Renderer,
    pub paused: bool,
    pub quitting: bool,
    steering: Steering,
    director: Director,
    /// An aircraft that the user chose to ride with.
    pub(super) riding: Option<AircraftId>,
    /// The user's choice. The director's holds until there is one.
    view: Option<View>,
    map_open: bool,
    scores_open: bool,
    fast: bool,
    /// Whether a player who is out has chosen to watch the rest.
    watching_on: bool,
    /// Of simulated time not yet stepped, in ticks.
    owed_ticks: f32,
    frame_s: f32,
    over_s: f32,
}

impl Gameplay {
    pub fn new(options: Options) -> Self {
        let battle = Battle::new(&options.setup);
        let player = battle.player().map(|id| Player::new(battle.world.aircraft(id), options.mortal));
        Self {
            renderer: Renderer::new(&battle, options.time),
            paused: false,
            quitting: false,
            steering: Steering::new(options.mouse),
            director: Director::default(),
            riding: None,
            view: options.view.filter(|&it| it != View::Map),
            map_open: options.view == Some(View::Map),
            scores_open: false,
            fast: false,
            watching_on: false,
            owed_ticks: 0.0,
            frame_s: 0.0,
            over_s: 0.0,
            options,
            battle,
            player,
        }
    }

    pub fn shows_result(&self) -> bool {
        self.over_s > RESULT_DELAY_S
    }

    /// For the window. The seed lets a player fly the same country again.
    pub fn title(&self) -> String {
        let autopilot = self.player.as_ref().is_some_and(|it| it.autopilot().is_some());
        let states = [(self.paused, ", paused"), (self.shows_result(), ", battle over"), (autopilot, ", autopilot")];
        format!("Fachoda: seed {}{}", self.options.setup.seed, states.iter().find(|it| it.0).map_or("", |it| it.1))
    }

    /// Whether the window should hold on to the pointer.
    pub fn wants_mouse(&self) -> bool {
        self.steering.mouse != Mouse::Off
            && !self.paused
            && !self.shows_result()
            && self.player.is_some()
            && !self.watching_on
    }

    pub fn act(&mut self, action: Action) {
        let asked = self.paused || self.shows_result();
        match action {
            Action::Pause => self.paused = !self.paused,
            Action::Quit => self.quitting |= asked,
            Action::NewBattle if asked => {
                let setup = Setup { seed: self.options.setup.seed.wrapping_add(1), ..self.options.setup.clone() };
                *self = Self::new(Options { setup, view: self.view, ..self.options.clone() });
            }
            Action::FastTime => self.fast = !self.fast,
            Action::Views(views) => {
                let present = views.iter().position(|&it| it == self.renderer.rig.view);
                (self.view, self.map_open) = (Some(views[present.map_or(0, |it| (it + 1) % views.len())]), false);
                (self.renderer.rig.look, self.renderer.rig.zoom) = (Vec2::ZERO, 1.0);
            }
            Action::Map => (self.map_open, self.renderer.rig.zoom) = (!self.map_open, 1.0),
            Action::Zoom(steps) => {
                self.renderer.rig.zoom = (self.renderer.rig.zoom * 1.2_f32.powf(steps)).clamp(0.15, 3.0)
            }
            Action::WatchOwn => {
                self.watching_on |= self.player.as_ref().is_some_and(|it| it.is_out(&self.battle));
                self.riding = None;
                self.view = self.view.filter(|_| self.player.is_some() && !self.watching_on);
            }
            Action::WatchOther(step) => self.riding = self.subject().and_then(|(id, ..)| self.living_after(id, step)),
            Action::CentreStick => self.steering.let_go(),
            _ => self.act_in_cockpit(action),
        }
    }

    fn act_in_cockpit(&mut self, action: Action) {
        let Some(player) = self.player.as_mut().filter(|it| it.is_flying() && !self.paused) else { return };
        match action {
            Action::Gear => player.levers.gear ^= true,
            Action::Flaps => player.levers.flaps ^= true,
            Action::Brakes => player.levers.brakes ^= true,
            Action::SwapWeapon => player.bombs_selected ^= self.battle.world.aircraft(player.aircraft).bombs > 0,
            Action::NextTarget => player.next_target(&self.battle),
            Action::Autopilot(orders) => {
                let orders = orders.unwrap_or(self.battle.orders());
                let releases = player.autopilot().is_some_and(|present| present == orders || orders == Orders::Hold);
                player.set_autopilot((!releases).then_some(orders));
                self.steering.let_go();
            }
            _ => {}
        }
    }

    /// `counts` are right and down.
    pub fn move_mouse(&mut self, counts: Vec2) {
        let flying = self.player.as_ref().filter(|it| it.is_flying() && it.autopilot().is_none() && self.wants_mouse());
        if let Some(pose) = flying.map(|it| self.battle.world.aircraft(it.aircraft).pose) {
            let inside = matches!(self.view, Some(View::Cockpit | View::Padlock));
            let camera_up = self.steering.aim().filter(|_| !inside).unwrap_or(pose.attitude) * Vec3::Z;
            self.steering.move_mouse(counts, &pose, camera_up);
        }
    }

    /// Flies as many ticks as `seconds` of real time call for.
    pub fn advance(&mut self, seconds: f32, held: &Held) {
        self.scores_open = held.scores;
        self.frame_s = seconds.min(LONGEST_FRAME_S);
        self.look_around(held.look);
        if self.paused {
            return;
        }
        self.owed_ticks += self.frame_s * if self.fast { FAST_TIME } else { 1.0 } / TICK_S;
        while self.owed_ticks >= 1.0 {
            self.owed_ticks -= 1.0;
            self.tick(held);
        }
        let out = !self.watching_on && self.player.as_ref().is_some_and(|it| it.is_out(&self.battle));
        self.over_s = if out || self.battle.outcome().is_some() { self.over_s + self.frame_s } else { 0.0 };
    }

    /// The head comes back when it is let go; a camera that circles stays where it is put.
    fn look_around(&mut self, towards: Vec2) {
        let rig = &mut self.renderer.rig;
        rig.look = match towards {
            Vec2::ZERO if rig.view != View::Orbit => Vec2::ZERO,
            _ if rig.view == View::Orbit => rig.look + towards * LOOK_RATE * self.frame_s,
            _ => (rig.look + towards * 1.6 * LOOK_RATE * self.frame_s).clamp(vec2(-3.0, -1.2), vec2(3.0, 1.4)),
        };
        rig.look.y = rig.look.y.clamp(-1.25, 1.45);
    }

    fn tick(&mut self, held: &Held) {
        let Some(player) = &mut self.player else {
            self.battle.step();
            return self.renderer.observe(&self.battle);
        };
        let you = player.is_flying().then_some(player.aircraft);
        if held.stick != Vec3::ZERO || self.battle.outcome().is_some() {
            // Touching the stick takes over; and once the battle is won, nobody need fly into a hill.
            let wanted = (held.stick == Vec3::ZERO).then(|| player.autopilot().unwrap_or(Orders::Hold));
            if wanted != player.autopilot() {
                player.set_autopilot(wanted);
            }
        }
        if player.autopilot().is_some() || !player.is_flying() {
            self.steering.let_go();
        }
        player.step(&mut self.battle, &self.steering.hands(held, TICK_S));
        self.renderer.observe_as(&self.battle, you);
        let own = self.battle.world.aircraft(player.aircraft);
        self.riding = self.riding.filter(|_| you.is_some() || !player.is_flying());
        match (you, player.is_flying()) {
            (None, true) => self.renderer.news.announce(
                self.battle.seconds(),
                WHITE,
                format!("You take over a {}", own.frame.spec.name),
            ),
            (Some(_), false) => self.fast = false,
            _ => {}
        }
    }

    fn living_after(&self, id: AircraftId, step: i32) -> Option<AircraftId> {
        let all = self.battle.aircraft();
        let ahead = |count: usize| {
            &all[(id.index() as i64 + i64::from(step) * count as i64).rem_euclid(all.len() as i64) as usize]
        };
        (1..=all.len()).map(ahead).find(|it| it.is_alive()).map(|it| it.id)
    }

    /// Whom the camera is on, its target, and the view.
    fn subject(&mut self) -> Option<(AircraftId, Option<AircraftId>, View)> {
        if let Some(id) = self.riding.filter(|&id| !self.renderer.now.aircraft(id).shows()) {
            self.riding = self.living_after(id, 1);
        }
        let view = self.view.unwrap_or_default();
        match (self.riding, &self.player) {
            (Some(id), _) => Some((id, self.renderer.now.aircraft(id).attacking, view)),
            (None, Some(player)) if !self.watching_on => Some((player.aircraft, player.target, view)),
            _ => self
                .director
                .direct(&self.renderer.now)
                .map(|shot| (shot.subject, shot.target, self.view.unwrap_or(shot.view))),
        }
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let Some((subject, target, view)) = self.subject() else { return };
        let hint = match () {
            () if self.fast => Some("Time x4. X slows it down again".to_owned()),
            () if self.riding.is_some() && self.player.is_some() && !self.watching_on => {
                Some("F1 goes back to your own aircraft".to_owned())
            }
            () => hint(&self.battle, self.player.as_ref(), self.steering.mouse),
        };
        let (result, player) = (self.shows_result(), self.player.as_ref());
        self.renderer.rig.view = if self.map_open { View::Map } else { view };
        self.renderer.rig.aim = self.steering.aim().filter(|_| player.is_some_and(|it| it.aircraft == subject));
        self.renderer.hud = !result && !self.paused;
        let step_s = self.frame_s * if self.fast && !self.paused { FAST_TIME } else { 1.0 };
        let showing = Showing { battle: &self.battle, subject, target, player, share: self.owed_ticks, step_s };
        self.renderer.draw(&showing, frame, |canvas| {
            if self.paused {
                boards::draw_pause(canvas);
            } else if result || self.scores_open {
                boards::draw_scores(canvas, &self.battle, player, result);
            } else {
                self.steering.draw(canvas);
                hint.iter()
                    .for_each(|text| canvas.label(vec2(canvas.size.x / 2.0, canvas.size.y - 32.0), 17.0, WHITE, text));
            }
        });
    }
}
