//! The one line of advice that a newcomer needs next.

use glam::{Vec2, vec2};

use super::guidance::{Guide, is_climbing_out};
use super::sights::{Burst, GUN_RANGE_M};
use super::taxiing::{departure, taxi_point};
use crate::assets::Load;
use crate::battle::campaign::{Task, danger_to};
use crate::gui::canvas::{Canvas, WHITE, faded};
use crate::gui::words::Words;
use crate::input::steering::Mouse;
use crate::sim::{Aircraft, Quarry, Situation, TargetKind};
use crate::view::{PlayerView, Snapshot};

/// The cards of figures take this much of the width.
const CARDS: f32 = 430.0;
const OVERSHOT_M: f32 = 80.0;
const DULL_M: f32 = 4000.0;
/// From higher, the ring is below the picture.
const HIGHEST_RUN_M: f32 = 600.0;
/// The least and the most for taxiing, in m/s.
const TAXI_MPS: (f32, f32) = (4.0, 9.0);

pub fn draw(canvas: &mut Canvas, text: &str) {
    let lines = canvas.wrap(text, 17.0, canvas.size.x - CARDS).len() as f32;
    canvas.plaque(
        vec2(canvas.size.x / 2.0, canvas.size.y - 13.0 - 22.0 * lines),
        canvas.size.x - CARDS,
        17.0,
        WHITE,
        text,
    );
}

fn taxi_hint(snapshot: &Snapshot, own: &Aircraft) -> &'static str {
    let nose = own.pose.forward().truncate().normalize_or_zero();
    let is_behind = taxi_point(snapshot, own).is_some_and(|it| (it - own.pose.position).truncate().dot(nose) < 0.0);
    let is_backtracking = departure(snapshot, own).is_some_and(|it| nose.dot(it.along()) < -0.3);
    match (own.velocity.length(), own.controls.throttle) {
        (speed, throttle) if speed < TAXI_MPS.0 && throttle < 0.2 => "hint.taxi",
        (speed, throttle) if speed > TAXI_MPS.1 && throttle > 0.1 || throttle > 0.5 => "hint.taxi_slower",
        _ if is_behind => "hint.taxi_turn",
        _ if is_backtracking => "hint.taxi_back",
        _ => "hint.taxi_steer",
    }
}

/// Why the ring of the bomb sight cannot be brought onto a target at this `range`, if it cannot.
fn bombing_fault(snapshot: &Snapshot, own: &Aircraft, range: f32) -> Option<&'static str> {
    // The last bomb may yet do it.
    if snapshot.bombs.iter().any(|it| it.by == own.id) {
        return None;
    }
    let reach = Burst::of(snapshot, own, own.pose.position).place.distance(own.pose.position);
    if reach > range + OVERSHOT_M {
        Some("hint.bomb_again")
    } else {
        (snapshot.wheel_height(own) > HIGHEST_RUN_M).then_some("hint.bomb_lower")
    }
}

/// Whether the pilot is in the air with a long way to go, and nothing near.
fn is_dull(snapshot: &Snapshot, player: &PlayerView, own: &Aircraft) -> bool {
    let is_far = Guide::of(snapshot, player).is_some_and(|it| it.place().distance(own.pose.position) > DULL_M);
    let is_clean = !own.controls.gear || !own.frame.spec.gear.retracts;
    own.in_flight && is_far && is_clean && danger_to(snapshot, own, true).is_none()
}

pub fn hint(snapshot: &Snapshot, mouse: Mouse, words: &Words) -> Option<String> {
    let seconds = snapshot.seconds;
    let Some(player) = &snapshot.player else { return (seconds < 10.0).then(|| words.say("hint.spectate")) };
    let own = Some(snapshot.aircraft(player.aircraft)).filter(|_| player.is_flying)?;
    let target = player.target.map(|id| snapshot.aircraft(id).pose.position - own.pose.position);
    let (campaign, mission) = (snapshot.is_campaign() || snapshot.is_war(), snapshot.mission());
    let has_rockets = own.kit.load == Load::Rockets;
    let range_to = |quarry| snapshot.position_of(quarry).map_or(f32::MAX, |at| at.distance(own.pose.position));
    let guide = Guide::of(snapshot, player);
    let to_ground_target = match guide {
        Some(Guide::Destroy(quarry @ Quarry::Target(id), ..)) if snapshot.target(id).kind != TargetKind::Zeppelin => {
            Some(range_to(quarry))
        }
        _ => None,
    };
    let is_leaving = is_climbing_out(snapshot, own) && !matches!(guide, Some(Guide::Home(_)));
    let green_bomber = own.bombs > 0 && player.record.targets == 0;
    let has_bombed = own.bombs < own.frame.spec.bombs.racks.len();
    let needs_guns = |quarry| match quarry {
        Quarry::Aircraft(_) => true,
        Quarry::Target(_) if snapshot.bombs.iter().any(|it| it.by == own.id) => false,
        Quarry::Target(id) => own.bombs == 0 || snapshot.target(id).kind == TargetKind::Zeppelin,
    };
    let name = match () {
        () if player.autopilots_quarry.is_some_and(|it| needs_guns(it) && range_to(it) < 4.0 * GUN_RANGE_M) => {
            "hint.your_guns"
        }
        () if player.task == Some(Task::Choose) => return None,
        () if snapshot.is_war() && snapshot.lobby.is_none() && is_dull(snapshot, player, own) => "hint.skip",
        () if player.autopilot.is_some() && !player.is_standing_by => Some("hint.hurry").filter(|_| {
            campaign && snapshot.lobby.is_none() && seconds < 400.0 && danger_to(snapshot, own, true).is_none()
        })?,
        () if mission.is_some_and(|it| it.school) => match own.bombs {
            0 => return None,
            _ if !player.bombs_selected => "hint.select_bombs",
            _ => bombing_fault(snapshot, own, to_ground_target?)?,
        },
        () if taxi_point(snapshot, own).is_some() => taxi_hint(snapshot, own),
        () if !own.in_flight && own.controls.throttle < 0.9 && own.serviced && snapshot.is_war() => {
            "hint.take_off_or_skip"
        }
        () if !own.in_flight && own.controls.throttle < 0.9 && own.serviced => "hint.take_off",
        () if !own.in_flight => return None,
        () if is_leaving && own.controls.gear && own.frame.spec.gear.retracts => "hint.gear_up",
        () if is_leaving && own.controls.flaps => "hint.flaps_up",
        () if !campaign && mission.is_none() && seconds < 5.0 => {
            return Some(words.with("hint.side", &[("badge", &words.of("badge", player.camp.index() + 1))]));
        }
        () if player.record.hits < 5 && target.is_some_and(|it| it.length() < GUN_RANGE_M) => {
            if target.is_some_and(|it| it.normalize_or_zero().dot(own.pose.forward()) > 0.85) {
                "hint.lead"
            } else {
                "hint.turn"
            }
        }
        () if seconds < if campaign { 30.0 } else { 16.0 } => match mouse {
            _ if words.on_a_pad => "hint.pad",
            Mouse::Off => "hint.keys",
            _ => "hint.mouse",
        },
        () if (20.0..26.0).contains(&seconds) && !player.wing.members.is_empty() && player.wing.order.is_none() => {
            "hint.wing"
        }
        () if green_bomber && has_rockets && player.bombs_selected => "hint.rockets",
        () if green_bomber && has_rockets && to_ground_target.is_some_and(|it| it < 2500.0) => "hint.select_rockets",
        () if green_bomber && player.bombs_selected => {
            to_ground_target.and_then(|range| bombing_fault(snapshot, own, range)).unwrap_or("hint.bomb")
        }
        () if green_bomber && to_ground_target.is_some_and(|it| it < 2500.0) => "hint.select_bombs",
        () if campaign && player.record.targets == 1 && has_bombed && to_ground_target.is_some() => "hint.home",
        () if seconds < 240.0 && to_ground_target.is_some_and(|it| it > 3500.0) => "hint.far",
        () => return None,
    };
    Some(words.say(name))
}

/// Shows where the stick is, when the mouse is the stick.
pub fn draw_mouse_stick(canvas: &mut Canvas, stick: Vec2) {
    let centre = vec2(0.5, 0.41) * canvas.size;
    canvas.line(centre, centre + stick * 110.0, 1.0, faded(WHITE, 0.4));
    canvas.ring(centre + stick * 110.0, 5.0, 1.5, WHITE);
}
