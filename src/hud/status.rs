//! Down the middle of the top: how things stand, what to do next, and what is wrong.

use glam::{Vec2, vec2};

use super::boards::{draw_duellists, draw_strip, lives_of};
use super::taxiing::taxi_point;
use crate::app::renderer::Showing;
use crate::battle::Battle;
use crate::battle::campaign::{Need, RANK_DOLLARS, Task, is_about_to_crash, is_stalling, next_rank_at, rank_of};
use crate::battle::mission::Aim;
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, INK, RED, WHITE};
use crate::gui::words::Words;
use crate::pilot::navigation::is_out_of_bounds;
use crate::pilot::{Activity, Intent};
use crate::session::player::{Autopilot, Player};
use crate::sim::{Aircraft, World};

const TASK_WIDTH: f32 = 500.0;
const HUNTED_M: f32 = 1200.0;

pub fn draw(canvas: &mut Canvas, showing: &Showing) {
    let (battle, middle) = (showing.battle, canvas.size.x / 2.0);
    let own = battle.world.aircraft(showing.subject);
    let mut top = match showing.player {
        _ if battle.script().is_some() => 12.0,
        _ if !battle.entrants.is_empty() => draw_duellists(canvas, battle),
        Some(player) if battle.setup().is_campaign() => draw_purse(canvas, battle, player),
        player => draw_strip(canvas, battle, player.map(|it| it.camp)),
    };
    if let Some(task) = task_of(battle, showing.flyer(), &canvas.words) {
        top = canvas.plaque(
            vec2(middle, top),
            TASK_WIDTH,
            if battle.script().is_some() { 19.0 } else { 16.0 },
            WHITE,
            &task,
        ) + 6.0;
    }
    let Some(player) = showing.flyer() else {
        if own.is_alive() {
            let width = canvas.text(vec2(middle + 8.0, top + 10.0), Align::Centre, 16.0, WHITE, &own.frame.spec.name);
            canvas.emblem(own.camp, vec2(middle - width / 2.0 - 3.0, top + 10.0), 4.5, 1.0);
            let Intent { activity, quarry } = battle.intent(own.id);
            let what = quarry.map(|it| canvas.words.quarry(&battle.world, it)).unwrap_or_default();
            let (text, colour) = match battle.debug_text(own.id) {
                Some(text) => (format!("⚙ {text}"), AMBER),
                None => (canvas.words.with(&format!("intent.{}", activity.name()), &[("what", &what)]), DIM),
            };
            if activity != Activity::Unknown {
                canvas.plaque(vec2(middle, top + 26.0), TASK_WIDTH, 15.0, colour, &text);
            }
        }
        return;
    };
    if player.log.kills > 0 && battle.script().is_none() && !battle.setup().is_campaign() {
        canvas.label(
            vec2(middle, top + 12.0),
            16.0,
            AMBER,
            &canvas.words.with("status.kills", &[("count", &player.log.kills)]),
        );
        top += 29.0;
    }
    let status = match player.autopilot() {
        // Only on a sortie does the autopilot defend itself.
        Some(mode) if mode != Autopilot::Sortie && is_hunted(&battle.world, own) => Some(("warning.hunted", true)),
        Some(Autopilot::Land(_)) if own.standing_ticks > 0 => Some(("status.parked", false)),
        Some(Autopilot::Land(_)) if !own.in_flight => Some(("status.taxiing", false)),
        Some(Autopilot::Land(_)) => Some(("status.landing", false)),
        Some(Autopilot::Sortie) if is_homing(player, own) => Some(("status.rearming", false)),
        Some(Autopilot::Sortie) => Some(("status.sortie", false)),
        Some(_) if own.on_ground => Some(("status.taking_off", false)),
        Some(Autopilot::Hold) => Some(("status.holding", false)),
        Some(Autopilot::GoTo(_)) => Some(("status.going", false)),
        None => warning(&battle.world, own, player.task.is_none()),
    };
    match status.map(|(name, danger)| (canvas.words.say(name), danger)) {
        Some((text, true)) => canvas.label(vec2(middle, 0.33 * canvas.size.y), 30.0, RED, &text),
        Some((text, false)) => canvas.label(vec2(middle, top + 12.0), 15.0, DIM, &text),
        None => {}
    }
}

fn is_hunted(world: &World, own: &Aircraft) -> bool {
    let is_closing = |enemy: &Aircraft| {
        let (direction, range) = (own.pose.position - enemy.pose.position).normalize_and_length();
        enemy.camp != own.camp && range < HUNTED_M && enemy.pose.forward().dot(direction) > 0.8
    };
    !own.on_ground && world.living().any(is_closing)
}

fn is_homing(player: &Player, own: &Aircraft) -> bool {
    player.autopilot().is_some() && own.controls.radio.airfield().is_some() && !own.on_ground
}

/// Returns where the next thing goes.
fn draw_purse(canvas: &mut Canvas, battle: &Battle, player: &Player) -> f32 {
    let (centre, money, score) =
        (vec2(canvas.size.x / 2.0, 32.0), battle.world.aircraft(player.aircraft).money, player.log.score);
    let (words, colour) = (canvas.words.clone(), if money < 0 { RED } else { AMBER });
    canvas.panel(centre, vec2(430.0, 42.0), 14.0, INK.with_w(0.66));
    canvas.fitted(centre - Vec2::X * 201.0, Align::Left, 26.0, 135.0, colour, &words.money(money));
    canvas.fitted(centre + vec2(30.0, -7.0), Align::Centre, 14.0, 170.0, WHITE, &words.of("rank", rank_of(score) + 1));
    let to_go = next_rank_at(score).map_or(0, |next| next.saturating_sub(player.profit(battle)));
    canvas.bar(centre + vec2(-40.0, 10.0), vec2(140.0, 4.0), 1.0 - to_go as f32 / RANK_DOLLARS as f32, AMBER);
    canvas.fitted(centre + vec2(164.0, 11.0), Align::Centre, 12.0, 90.0, DIM, &words.say("record.spares"));
    canvas.print(centre + vec2(164.0, -6.0), Align::Centre, 18.0, WHITE, &lives_of(battle, player));
    59.0
}

fn task_of(battle: &Battle, player: Option<&Player>, words: &Words) -> Option<String> {
    let world = &battle.world;
    if let Some(script) = battle.script() {
        let objective = script.present().filter(|_| script.ending.is_none())?;
        let left = match objective.aim {
            Some(Aim::Destroy(force) | Aim::Protect(force)) if script.strength(force) > 1 => {
                format!("  {}", words.with("task.left", &[("count", &script.standing(force, world).count())]))
            }
            _ => String::new(),
        };
        return Some(words.text(&objective.text) + &left);
    }
    let player = player.filter(|it| !is_homing(it, world.aircraft(it.aircraft)))?;
    let own = world.aircraft(player.aircraft);
    let or_trade = |task: &str| match world.lots_for(own).next() {
        Some(_) => format!("{}\n{}", words.say(task), words.say("task.trade")),
        None => words.say(task),
    };
    Some(match player.task? {
        Task::Park => words.say("task.park"),
        Task::Wait => or_trade("task.wait"),
        Task::TakeOff if taxi_point(world, own).is_some() => or_trade("task.taxi"),
        Task::TakeOff => or_trade("task.take_off"),
        Task::GoHome(Need::Fuel) => words.say("task.fuel"),
        Task::GoHome(Need::Repairs) => words.say("task.repairs"),
        Task::GoHome(Need::Weapons) => words.say("task.weapons"),
        Task::Destroy { quarry, dollars, bounty } => {
            let village = world.country.village_near(world.position_of(quarry)?.truncate())?;
            words.with(
                if bounty { "task.bounty" } else { "task.destroy" },
                &[("what", &words.quarry(world, quarry)), ("village", &village.name), ("price", &words.money(dollars))],
            )
        }
    })
}

/// The most pressing thing that the pilot should know, and whether it is a danger.
fn warning(world: &World, own: &Aircraft, with_advice: bool) -> Option<(&'static str, bool)> {
    let warnings = [
        (is_about_to_crash(world, own, 3.0), "warning.pull_up", true),
        (is_stalling(own), "warning.stall", true),
        (is_out_of_bounds(own.pose.position.truncate()), "warning.bounds", true),
        (own.damage.fire_s > 0.0, "warning.fire", true),
        (own.fuel_kg == 0.0, "warning.dry", true),
        (with_advice && own.rounds == 0, "warning.ammunition", false),
        (with_advice && own.fuel_share() < 0.15, "warning.fuel", false),
        (own.damage.wound > 0.0, "warning.wounded", false),
        (own.damage.leak > 0.0, "warning.leak", false),
    ];
    warnings.into_iter().find(|it| it.0 && !own.on_ground).map(|(_, text, danger)| (text, danger))
}
