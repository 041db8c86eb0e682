//! Down the middle of the top: how things stand, what to do next, and what is wrong.

use glam::{Vec2, vec2};

use super::boards::{draw_duellists, draw_strip, lives_of};
use super::contacts::Contacts;
use super::emblems::{draw_emblem, name_of};
use super::taxiing::taxi_point;
use super::{Showing, war};
use crate::assets::air_density;
use crate::battle::campaign::{Need, RANK_DOLLARS, Task, is_about_to_crash, next_rank_at, rank_of};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, INK, RED, WHITE};
use crate::gui::words::Words;
use crate::math::SEA_LEVEL_DENSITY;
use crate::pilot::navigation::is_out_of_bounds;
use crate::pilot::{Activity, Autopilot, Intent};
use crate::sim::{Aircraft, Arena, Realism, Situation};
use crate::view::{AimView, Contest, PlayerView, Snapshot};

const TASK_WIDTH: f32 = 500.0;
const HUNTED_M: f32 = 1200.0;

pub fn draw(canvas: &mut Canvas, showing: &Showing, contacts: &Contacts) {
    let (snapshot, middle) = (showing.snapshot, canvas.size.x / 2.0);
    let own = snapshot.aircraft(showing.subject);
    let mut top = match showing.snapshot.player.as_ref() {
        _ if snapshot.mission().is_some() => 12.0,
        _ if snapshot.setting.contest == Contest::Duel => draw_duellists(canvas, snapshot),
        Some(player) if snapshot.is_campaign() => draw_purse(canvas, player),
        Some(player) if snapshot.is_war() => war::draw_purse(canvas, player),
        player => draw_strip(canvas, snapshot, player.map(|it| it.camp)),
    };
    if let Some(task) = task_of(snapshot, showing.flyer(), &canvas.words) {
        top = canvas.plaque(
            vec2(middle, top),
            TASK_WIDTH,
            if snapshot.mission().is_some() { 19.0 } else { 16.0 },
            WHITE,
            &task,
        ) + 6.0;
    }
    war::draw_fate(canvas, snapshot, top);
    let Some(player) = showing.flyer() else {
        if own.is_alive() {
            let tally =
                Some(snapshot.tally(own.id)).filter(|&it| it > 0).map(|it| format!("  ✚{it}")).unwrap_or_default();
            let name = format!("{}, {}{tally}", snapshot.pilot_name(own.id), own.frame.spec.name);
            let width = canvas.text(vec2(middle + 8.0, top + 10.0), Align::Centre, 16.0, WHITE, &name);
            draw_emblem(canvas, own.camp, vec2(middle - width / 2.0 - 3.0, top + 10.0), 4.5, 1.0);
            let Intent { activity, quarry } = snapshot.intent(own.id);
            let what = quarry.map(|it| name_of(&canvas.words, snapshot, it)).unwrap_or_default();
            let (text, colour) = match snapshot.notes.get(&own.id) {
                _ if own.outside_s > 0.0 => {
                    (canvas.words.with("status.outside", &[("count", &(Arena::GRACE_S - own.outside_s).ceil())]), RED)
                }
                Some(text) => (format!("⚙ {text}"), AMBER),
                None => (canvas.words.with(&format!("intent.{}", activity.name()), &[("what", &what)]), DIM),
            };
            if activity != Activity::Unknown {
                canvas.plaque(vec2(middle, top + 26.0), TASK_WIDTH, 15.0, colour, &text);
            }
        }
        return;
    };
    if player.record.kills > 0 && snapshot.is_open_fight() {
        canvas.label(
            vec2(middle, top + 12.0),
            16.0,
            AMBER,
            &canvas.words.with("status.kills", &[("count", &player.record.kills)]),
        );
        top += 29.0;
    }
    let status = match player.autopilot {
        // Only on a sortie does the autopilot defend itself.
        Some(mode) if mode != Autopilot::Sortie && is_hunted(snapshot, own, contacts) => Some(("warning.hunted", true)),
        Some(Autopilot::Land(_)) if own.standing_ticks > 0 => Some(("status.parked", false)),
        Some(Autopilot::Land(_)) if !own.in_flight => Some(("status.taxiing", false)),
        Some(Autopilot::Land(_)) => Some(("status.landing", false)),
        Some(Autopilot::Sortie) if is_homing(player, own) => Some(("status.rearming", false)),
        Some(Autopilot::Sortie) => Some(("status.sortie", false)),
        Some(_) if own.on_ground => Some(("status.taking_off", false)),
        Some(Autopilot::Hold) => Some(("status.holding", false)),
        Some(Autopilot::GoTo(_)) => Some(("status.going", false)),
        None => warning(snapshot, own, player.task.is_none()),
    };
    match status.map(|(name, danger)| (canvas.words.say(name), danger)) {
        Some((text, true)) => canvas.label(vec2(middle, 0.33 * canvas.size.y), 30.0, RED, &text),
        Some((text, false)) => canvas.label(vec2(middle, top + 12.0), 15.0, DIM, &text),
        None => {}
    }
}

fn is_hunted(snapshot: &Snapshot, own: &Aircraft, contacts: &Contacts) -> bool {
    let is_closing = |enemy: &Aircraft| {
        let (direction, range) = (own.pose.position - enemy.pose.position).normalize_and_length();
        snapshot.are_enemies(enemy.camp, own.camp)
            && range < HUNTED_M
            && contacts.has(enemy.id)
            && enemy.pose.forward().dot(direction) > 0.8
    };
    !own.on_ground && snapshot.living().any(is_closing)
}

fn is_homing(player: &PlayerView, own: &Aircraft) -> bool {
    player.autopilot.is_some() && own.controls.radio.airfield().is_some() && !own.on_ground
}

/// Returns where the next thing goes.
fn draw_purse(canvas: &mut Canvas, player: &PlayerView) -> f32 {
    let (centre, money, score) = (vec2(canvas.size.x / 2.0, 32.0), player.money, player.record.score);
    let (words, colour) = (canvas.words.clone(), if money < 0 { RED } else { AMBER });
    canvas.panel(centre, vec2(430.0, 42.0), 14.0, INK.with_w(0.66));
    canvas.fitted(centre - Vec2::X * 201.0, Align::Left, 26.0, 135.0, colour, &words.money(money));
    canvas.fitted(centre + vec2(30.0, -7.0), Align::Centre, 14.0, 170.0, WHITE, &words.of("rank", rank_of(score) + 1));
    let to_go = next_rank_at(score).map_or(0, |next| next.saturating_sub(player.profit));
    canvas.bar(centre + vec2(-40.0, 10.0), vec2(140.0, 4.0), 1.0 - to_go as f32 / RANK_DOLLARS as f32, AMBER);
    canvas.fitted(centre + vec2(164.0, 11.0), Align::Centre, 12.0, 90.0, DIM, &words.say("record.spares"));
    canvas.print(centre + vec2(164.0, -6.0), Align::Centre, 18.0, WHITE, &lives_of(player));
    59.0
}

fn task_of(snapshot: &Snapshot, player: Option<&PlayerView>, words: &Words) -> Option<String> {
    if let Some(mission) = snapshot.mission() {
        let left = match mission.aim() {
            Some(AimView::Destroy(force) | AimView::Protect(force)) if force.strength > 1 => {
                format!("  {}", words.with("task.left", &[("count", &force.standing.len())]))
            }
            _ => String::new(),
        };
        return Some(words.text(mission.objective.as_ref()?) + &left);
    }
    let player = player?;
    let own = snapshot.aircraft(player.aircraft);
    if let Some(task) = war::task_of(snapshot, player, is_homing(player, own), words) {
        return Some(task);
    }
    if is_homing(player, own) {
        return None;
    }
    let or_trade = |task: &str| match snapshot.lots_for(own).next() {
        Some(_) => format!("{}\n{}", words.say(task), words.say("task.trade")),
        None => words.say(task),
    };
    Some(match player.task? {
        Task::Park => words.say("task.park"),
        Task::Wait => or_trade("task.wait"),
        Task::TakeOff if taxi_point(snapshot, own).is_some() => or_trade("task.taxi"),
        Task::TakeOff => or_trade("task.take_off"),
        Task::GoHome(Need::Fuel) => words.say("task.fuel"),
        Task::GoHome(Need::Repairs) => words.say("task.repairs"),
        Task::GoHome(Need::Weapons) => words.say("task.weapons"),
        Task::GoHome(Need::Rest) => words.say("task.rest"),
        Task::Choose => words.say("task.choose"),
        Task::Watch(_) => return None,
        Task::Destroy { quarry, dollars, bounty } => {
            let village = snapshot.country().village_near(snapshot.position_of(quarry)?.truncate())?;
            words.with(
                if bounty { "task.bounty" } else { "task.destroy" },
                &[
                    ("what", &name_of(words, snapshot, quarry)),
                    ("village", &village.name),
                    ("price", &words.money(dollars)),
                ],
            )
        }
    })
}

/// The most pressing thing that the pilot should know, and whether it is a danger.
fn warning(snapshot: &Snapshot, own: &Aircraft, with_advice: bool) -> Option<(&'static str, bool)> {
    let is_full = own.realism == Realism::Full;
    let warnings = [
        (is_about_to_crash(snapshot.terrain(), own, 3.0), "warning.pull_up", true),
        (own.strain.autorotation > 0.15, "warning.spin_right", true),
        (own.strain.autorotation < -0.15, "warning.spin_left", true),
        (
            is_full
                && own.airspeed() * (air_density(own.pose.position.z) / SEA_LEVEL_DENSITY).sqrt()
                    > 0.96 * own.frame.never_exceed_mps,
            "warning.overspeed",
            true,
        ),
        (
            is_full && !(own.frame.spec.body.min_g..=1.05 * own.frame.spec.body.max_g).contains(&own.air.load),
            "warning.over_g",
            true,
        ),
        (own.is_stalling(), "warning.stall", true),
        (is_out_of_bounds(own.pose.position.truncate()), "warning.bounds", true),
        (snapshot.is_war() && own.damage.worst() > 0.8, "warning.jump", true),
        (own.damage.fire_s > 0.0, "warning.fire", true),
        (own.fuel_kg == 0.0, "warning.dry", true),
        (with_advice && own.rounds == 0, "warning.ammunition", false),
        (with_advice && own.fuel_share() < 0.15, "warning.fuel", false),
        (own.damage.wound > 0.0, "warning.wounded", false),
        (own.damage.leak > 0.0, "warning.leak", false),
    ];
    warnings.into_iter().find(|it| it.0 && !own.on_ground).map(|(_, text, danger)| (text, danger))
}
