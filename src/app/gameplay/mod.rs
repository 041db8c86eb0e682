//! A game in progress: time and controls go in, frames come out.

mod actions;
mod replaying;
mod saving;
mod watching;

use std::time::Instant;

use glam::{Vec2, Vec3};

use super::renderer::{Renderer, Showing};
use super::replay::Replay;
use super::settings::Settings;
use crate::assets::TimeOfDay;
use crate::battle::campaign::{Danger, danger_to};
use crate::battle::{Battle, Setup};
use crate::formats::Autosave;
use crate::formats::recording::Recorder;
use crate::gui::canvas::Canvas;
use crate::gui::words::Words;
use crate::hud;
use crate::hud::hints::hint;
use crate::hud::map::MapView;
use crate::hud::timings::Stage;
use crate::input::Held;
use crate::input::steering::{Mouse, Steering};
use crate::raster::Frame;
use crate::robot::{Robot, Squadrons};
use crate::scene::camera::View;
use crate::session::player::{Autopilot, Player, Terms};
use crate::sim::{Event, TICK_S};
use saving::Mismatch;
use watching::Watching;

/// After a longer stall than this, the game slows down and does not jump.
const LONGEST_FRAME_S: f32 = 0.1;
const FAST_TIME: f32 = 6.0;
/// The last explosion is seen before the result covers it.
const RESULT_DELAY_S: f32 = 2.5;
/// A real stick takes over from the autopilot beyond this.
const FIRM_STICK: f32 = 0.3;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    pub setup: Setup,
    pub time: TimeOfDay,
    pub terms: Terms,
    /// With none, a player starts in the chase view and a spectator with the director.
    pub view: Option<View>,
    pub robots: Option<Squadrons>,
}

pub struct Gameplay {
    pub battle: Battle,
    pub player: Option<Player>,
    pub renderer: Renderer,
    /// Tells one campaign from another in the Hall of Shame.
    pub career: u64,
    pub autosave: Autosave,
    /// For a game that has just been resumed, until the player has been told.
    pub mismatch: Option<Mismatch>,
    pub time: TimeOfDay,
    /// While it is open.
    pub map: Option<MapView>,
    pub help_open: bool,
    /// Whether the player has asked what is for sale, until that is shown.
    pub wants_market: bool,
    /// Whether the camera circles the aircraft, for a briefing.
    pub posing: bool,
    /// Whether its result has gone into the records.
    pub has_been_debriefed: bool,
    /// Of every tick of the last [`Self::advance`].
    pub events: Vec<Event>,
    /// About its robots and its recordings, until they are taken.
    pub complaints: Vec<String>,
    /// Whether a recording that the user asked for could not be written.
    pub recording_failed: bool,
    /// If the battle is a recording.
    pub replay: Option<Replay>,
    /// Where in it to go before the next frame.
    wanted_tick: Option<u64>,
    recorders: Vec<Recorder>,
    robots: Option<Squadrons>,
    steering: Steering,
    watching: Watching,
    scores_open: bool,
    fast: bool,
    /// Of simulated time not yet stepped, in ticks.
    owed_ticks: f32,
    frame_s: f32,
    over_s: f32,
    /// A lever that moved during a frame with no tick in it.
    lever: Option<f32>,
}

impl Options {
    pub fn new(setup: Setup) -> Self {
        let time = setup.mission.as_ref().map_or(TimeOfDay::Day, |it| it.time);
        Self { setup, time, terms: Terms::default(), view: None, robots: None }
    }
}

impl Gameplay {
    pub fn new(options: &Options) -> Self {
        let mut battle = Battle::new(&options.setup);
        let player = battle.player().map(|id| Player::new(&mut battle, id, options.terms));
        let joined = options.robots.iter().try_for_each(|it| it.join(&mut battle));
        let mut gameplay = Self { robots: options.robots.clone(), ..Self::of(battle, player, options.time) };
        gameplay.complaints.extend(joined.err().map(|it| it.to_string()));
        let first_robots = gameplay.battle.robots.first().and_then(|it| it.seats().first().copied());
        gameplay.point_camera(options.view, first_robots.filter(|_| gameplay.player.is_none()));
        gameplay
    }

    fn of(battle: Battle, mut player: Option<Player>, time: TimeOfDay) -> Self {
        player.iter_mut().for_each(|player| player.review_task(&battle));
        Self {
            renderer: Renderer::new(&battle, time),
            career: 0,
            autosave: Autosave::default(),
            mismatch: None,
            map: None,
            help_open: false,
            wants_market: false,
            posing: false,
            has_been_debriefed: false,
            events: Vec::new(),
            complaints: Vec::new(),
            recording_failed: false,
            replay: None,
            wanted_tick: None,
            recorders: Vec::new(),
            robots: None,
            steering: Steering::default(),
            watching: Watching::default(),
            scores_open: false,
            fast: false,
            owed_ticks: 0.0,
            frame_s: 0.0,
            over_s: 0.0,
            lever: None,
            time,
            battle,
            player,
        }
    }

    /// What would start it afresh.
    pub fn options(&self) -> Options {
        let terms = self.player.as_ref().map(|it| it.terms).unwrap_or_default();
        Options {
            setup: self.battle.setup().clone(),
            time: self.time,
            terms,
            view: self.watching.view,
            robots: self.robots.clone(),
        }
    }

    pub fn set_time(&mut self, time: TimeOfDay) {
        (self.time, self.renderer) = (time, Renderer::new(&self.battle, time));
    }

    pub fn adopt(&mut self, settings: &Settings, words: &Words) {
        self.steering.adopt(settings);
        self.renderer.adopt(settings, words);
    }

    pub fn is_over(&self) -> bool {
        self.battle.is_over() || self.player.as_ref().is_some_and(|it| it.is_out(&self.battle))
    }

    pub fn shows_result(&self) -> bool {
        self.over_s > RESULT_DELAY_S
    }

    pub fn time_scale(&self) -> f32 {
        self.replay.as_ref().map_or(if self.fast { FAST_TIME } else { 1.0 }, |it| it.speed)
    }

    /// A player is given the time to read the list of keys.
    pub fn stands_still(&self) -> bool {
        self.replay.as_ref().map_or(self.help_open && self.player.is_some(), |it| it.paused)
    }

    /// Whether the window should hold on to the pointer.
    pub fn wants_mouse(&self) -> bool {
        self.steering.mouse != Mouse::Off && self.map.is_none() && self.player.is_some() && !self.watching.as_spectator
    }

    /// `counts` are right and down.
    pub fn move_mouse(&mut self, counts: Vec2) {
        let flying = self.player.as_ref().filter(|it| it.is_flying() && it.autopilot().is_none() && self.wants_mouse());
        if let Some(pose) = flying.map(|it| self.battle.world.aircraft(it.aircraft).pose).filter(|_| !self.help_open) {
            let inside = matches!(self.watching.view, Some(View::Cockpit | View::Padlock));
            let camera_up = self.steering.aim().filter(|_| !inside).unwrap_or(pose.attitude) * Vec3::Z;
            self.steering.move_mouse(counts, &pose, camera_up);
        }
    }

    /// A frame in which the battle stands still.
    pub fn wait(&mut self, seconds: f32) {
        self.renderer.timings.begin_frame();
        self.events.clear();
        self.frame_s = seconds.min(LONGEST_FRAME_S);
    }

    /// Flies as many ticks as `seconds` of real time call for.
    pub fn advance(&mut self, seconds: f32, held: &Held) {
        let started = Instant::now();
        self.wait(seconds);
        (self.scores_open, self.lever) = (held.scores, held.lever.or(self.lever));
        self.wanted_tick.into_iter().for_each(|tick| self.seek(tick));
        // With nothing to fly, the stick turns the head.
        let steered = (held.stick + held.analogue).truncate() * -f32::from(self.replay.is_some());
        let held = &Held { look: held.look + steered, ..*held };
        match &mut self.map {
            Some(map) => map.scroll(held, self.frame_s),
            None => watching::look_around(&mut self.renderer.rig, held, self.frame_s),
        }
        self.owed_ticks += if self.stands_still() { 0.0 } else { self.frame_s * self.time_scale() / TICK_S };
        while self.owed_ticks >= 1.0 {
            self.owed_ticks -= 1.0;
            if self.replay.is_some() {
                self.play_tick()
            } else {
                self.tick(held)
            }
            self.record_tick();
            self.events.extend(&self.battle.world.events);
        }
        self.complaints.extend(self.battle.robots.iter_mut().filter_map(Robot::take_news).map(|it| it.to_string()));
        self.complaints.extend(self.replay.iter_mut().flat_map(|it| it.playback.take_warnings()));
        let over = if self.watching.as_spectator { self.battle.is_over() } else { self.is_over() };
        self.over_s = if over { self.over_s + self.frame_s } else { 0.0 };
        self.renderer.timings.add(Stage::Simulation, started);
    }

    fn tick(&mut self, held: &Held) {
        let Some(player) = &mut self.player else {
            self.battle.step();
            return self.renderer.observe(&self.battle);
        };
        let you = player.is_flying().then_some(player.aircraft);
        let stood_by = player.is_standing_by(&self.battle);
        let leaving = stood_by && held.throttle.max(self.lever.unwrap_or(0.0)) > 0.5;
        let touched = leaving || held.stick != Vec3::ZERO || held.analogue.abs().max_element() > FIRM_STICK;
        if touched || self.battle.is_over() {
            // Touching the stick takes over; and once the battle is won, nobody need fly into a hill.
            let idle = if self.battle.world.aircraft(player.aircraft).on_ground {
                Autopilot::Land(None)
            } else {
                Autopilot::Hold
            };
            let wanted = (!touched).then(|| player.autopilot().unwrap_or(idle));
            if wanted != player.autopilot() {
                player.set_autopilot(&self.battle, wanted);
            }
        }
        if player.autopilot().is_some() || !player.is_flying() {
            self.steering.let_go();
        }
        let (had_arrived, was_up) = (player.has_arrived(), !self.battle.world.aircraft(player.aircraft).on_ground);
        player.step(&mut self.battle, &self.steering.hands(&Held { lever: self.lever.take(), ..*held }, TICK_S));
        self.renderer.observe_as(&self.battle, you, Some(player));
        let own = self.battle.world.aircraft(player.aircraft);
        let (arrived, touched_down) =
            (player.has_arrived() && !had_arrived, was_up && own.on_ground && player.autopilot().is_none());
        let ready = player.is_standing_by(&self.battle) && !stood_by;
        self.fast &= !(arrived || touched_down || ready || you.is_some() && !player.is_flying());
        if you.is_none() && player.is_flying() {
            self.watching.riding = None;
            self.announce(self.renderer.words.with("news.take_over", &[("aircraft", &own.frame.spec.name)]));
        } else if arrived {
            self.announce(self.renderer.words.say("news.arrived"));
        } else if self.fast && self.battle.world.tick.is_multiple_of(6) {
            self.slow_down_for_danger();
        }
    }

    fn slow_down_for_danger(&mut self) {
        let flying = self.player.as_ref().filter(|it| it.is_flying());
        let danger = flying.and_then(|it| {
            danger_to(&self.battle.world, self.battle.world.aircraft(it.aircraft), it.autopilot().is_some())
        });
        if let Some(danger) = danger {
            (self.fast, self.owed_ticks) = (false, self.owed_ticks.fract());
            self.announce(self.renderer.words.say(match danger {
                Danger::Enemy => "danger.enemy",
                Danger::GroundFire => "danger.ground_fire",
                Danger::Ground => "danger.ground",
                Danger::Stall => "danger.stall",
            }));
        }
    }

    pub fn announce(&mut self, text: String) {
        self.renderer.news.announce(self.battle.seconds(), crate::gui::canvas::WHITE, text);
    }

    /// A menu `on_top` takes the place of the display.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        on_top: Option<&mut dyn FnMut(&mut Canvas)>,
        notices: &mut dyn FnMut(&mut Canvas),
    ) {
        let Some((subject, target, view)) =
            self.watching.subject(&self.battle, self.player.as_ref(), &self.renderer.now)
        else {
            return;
        };
        let (player, words) = (self.player.as_ref(), &self.renderer.words);
        let hint = match () {
            () if self.map.is_some() || self.replay.is_some() => None,
            () if self.fast => Some(words.with("hint.fast", &[("times", &FAST_TIME)])),
            () if self.watching.riding.is_some() && player.is_some() && !self.watching.as_spectator => {
                Some(words.say("hint.riding"))
            }
            () => hint(&self.battle, player, self.steering.mouse, words),
        };
        self.renderer.rig.view = if self.posing { View::Orbit } else { view };
        self.renderer.rig.aim = self.steering.aim().filter(|_| player.is_some_and(|it| it.aircraft == subject));
        self.renderer.rig.bombing = player.is_some_and(|it| it.aircraft == subject && it.bombs_selected);
        self.renderer.hud = on_top.is_none();
        let (step_s, map) = (self.frame_s * self.time_scale().max(1.0), self.map.as_mut().filter(|_| on_top.is_none()));
        let showing = Showing { battle: &self.battle, subject, target, player, share: self.owed_ticks, step_s };
        self.renderer.draw(&showing, map, frame, |canvas| {
            match on_top {
                Some(menu) => menu(canvas),
                None if self.scores_open => hud::boards::draw_scores(canvas, &self.battle, player),
                None if self.help_open => hud::boards::draw_help(canvas, self.replay.is_some()),
                None => {
                    self.steering.draw(canvas);
                    self.replay.iter().for_each(|it| hud::timeline::draw(canvas, it, self.battle.world.tick));
                    hint.iter().for_each(|text| hud::hints::draw(canvas, text));
                }
            }
            notices(canvas);
        });
    }
}

#[cfg(test)]
mod newcomer;
#[cfg(test)]
mod tests;
