//! The figures of flight and the radar.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::contacts::Contacts;
use super::emblems::{camp_ink, draw_emblem};
use crate::assets::Load;
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, GREEN, INK, RED, WHITE, faded};
use crate::gui::words::Words;
use crate::math::{direction_of, ramp};
use crate::sim::{Aircraft, AircraftId, Situation};
use crate::view::Snapshot;

const MARGIN: f32 = 16.0;
const CARD: Vec2 = vec2(176.0, 96.0);
const RADAR_RADIUS: f32 = 66.0;
const RADAR_REACH_M: f32 = 2000.0;
const RADAR_BLIPS: usize = 150;

/// Speed, power and fuel on the left; height, ammunition and damage on the right.
pub fn draw_figures(canvas: &mut Canvas, snapshot: &Snapshot, own: &Aircraft, bombs_selected: bool) {
    let height = snapshot.wheel_height(own);
    let (y, words) = (canvas.size.y - MARGIN - CARD.y / 2.0, canvas.words.clone());

    let level_colour = |level: f32| if level < 0.25 { RED } else { WHITE };
    let (fuel, ammunition) = (own.fuel_share(), own.rounds as f32 / own.frame.spec.guns.rounds as f32);
    let left = [
        (format!("{} {:.0}%", words.say("figure.power"), 100.0 * own.controls.throttle), own.controls.throttle, WHITE),
        (words.say("figure.fuel"), fuel, level_colour(fuel)),
    ];
    let speed = if own.on_ground { own.velocity.length() } else { own.airspeed() };
    card(canvas, vec2(MARGIN + CARD.x / 2.0, y), words.speed(speed), left);
    let weapon = match bombs_selected {
        true => (stores_text(own, &words), own.bombs as f32 / own.frame.spec.bombs.racks.len() as f32, AMBER),
        false => (words.with("figure.rounds", &[("count", &own.rounds)]), ammunition, level_colour(ammunition)),
    };
    let health = 1.0 - own.damage.worst();
    let right = [weapon, (words.say("figure.airframe"), health, RED.lerp(GREEN, ramp(0.25, 0.85, health)))];
    card(canvas, vec2(canvas.size.x - MARGIN - CARD.x / 2.0, y), words.height(height), right);

    if !bombs_selected {
        draw_stores(canvas, own, false, y - CARD.y / 2.0 - 16.0);
    }
    let gear = own.gear > 0.0 && own.frame.spec.gear.retracts;
    let mut at = vec2(MARGIN + 34.0, y - CARD.y / 2.0 - 16.0);
    if own.realism == crate::sim::Realism::Full && !own.on_ground {
        canvas.label(
            at,
            14.0,
            if own.air.load > 5.0 || own.air.load < -1.5 { AMBER } else { WHITE },
            &format!("{:.1} g", own.air.load),
        );
        at.x += 70.0;
    }
    for (name, _) in [("figure.gear", gear), ("figure.flaps", own.flaps > 0.0), ("figure.brakes", own.controls.brakes)]
        .into_iter()
        .filter(|it| it.1)
    {
        canvas.label(at, 14.0, AMBER, &words.say(name));
        at.x += 70.0;
    }
}

fn stores_text(own: &Aircraft, words: &Words) -> String {
    words.with(if own.kit.load == Load::Rockets { "figure.rockets" } else { "figure.bombs" }, &[("count", &own.bombs)])
}

/// No panel shows these.
pub fn draw_stores(canvas: &mut Canvas, own: &Aircraft, are_selected: bool, y: f32) {
    if own.bombs > 0 {
        let text = stores_text(own, &canvas.words);
        canvas.label(vec2(canvas.size.x - MARGIN - 56.0, y), 14.0, if are_selected { AMBER } else { WHITE }, &text);
    }
}

fn card(canvas: &mut Canvas, centre: Vec2, (figure, unit): (f32, &str), levels: [(String, f32, Vec4); 2]) {
    canvas.panel(centre, CARD, 10.0, INK.with_w(0.7));
    let left = centre.x - CARD.x / 2.0 + 12.0;
    canvas.print(vec2(centre.x + 24.0, centre.y - 22.0), Align::Right, 38.0, WHITE, &format!("{figure:.0}"));
    canvas.print(vec2(centre.x + 31.0, centre.y - 15.0), Align::Left, 15.0, DIM, unit);
    for (row, (name, level, colour)) in levels.into_iter().enumerate() {
        let y = centre.y + 12.0 + 20.0 * row as f32;
        canvas.fitted(vec2(left, y), Align::Left, 13.0, 84.0, DIM, &name);
        canvas.bar(vec2(left + 88.0, y), vec2(CARD.x - 112.0, 6.0), level, colour);
    }
}

/// Seen from above, with the aircraft's nose up. `goal` is where the pilot has been told to go.
pub fn draw_radar(
    canvas: &mut Canvas,
    (snapshot, contacts): (&Snapshot, &Contacts),
    own: &Aircraft,
    target: Option<AircraftId>,
    goal: Option<Vec3>,
) {
    let centre = vec2(canvas.size.x - MARGIN - RADAR_RADIUS, MARGIN + RADAR_RADIUS);
    canvas.plate(centre, Vec2::splat(2.0 * RADAR_RADIUS), RADAR_RADIUS, 0.85);
    let heading = (own.pose.heading().to_degrees().round() as i32).rem_euclid(360);
    canvas.label(centre + Vec2::Y * (RADAR_RADIUS + 17.0), 16.0, WHITE, &format!("{heading:03}°"));
    canvas.ring(centre, RADAR_RADIUS / 2.0, 1.0, faded(WHITE, 0.15));
    let ahead = direction_of(own.pose.heading());
    let on_screen = |offset: Vec2| vec2(-ahead.perp_dot(offset), -ahead.dot(offset));
    canvas.print(centre + on_screen(Vec2::Y) * (RADAR_RADIUS - 9.0), Align::Centre, 12.0, DIM, "N");
    for vehicle in snapshot
        .vehicles()
        .filter(|it| it.stands())
        .map(|it| (it.camp, (it.position - own.pose.position).truncate() / RADAR_REACH_M))
        .filter(|it| it.1.length_squared() < 1.0)
        .take(RADAR_BLIPS)
    {
        canvas.panel(
            centre + on_screen(vehicle.1) * (RADAR_RADIUS - 4.0),
            vec2(3.4, 2.0),
            0.0,
            faded(camp_ink(vehicle.0), 0.8),
        );
    }
    for (other, offset) in blips(snapshot, own, target).into_iter().rev().filter(|it| contacts.has(it.0.id)) {
        let at = centre + on_screen(offset.clamp_length_max(1.0)) * (RADAR_RADIUS - 4.0);
        draw_emblem(canvas, other.camp, at, 2.2, 1.0);
        if Some(other.id) == target {
            canvas.ring(at, 5.5, 1.2, WHITE);
        }
    }
    if let Some(offset) = goal.map(|it| (it - own.pose.position).truncate() / RADAR_REACH_M) {
        let at = centre + on_screen(offset.clamp_length_max(1.0)) * (RADAR_RADIUS - 4.0);
        canvas.print(at, Align::Centre, 15.0, AMBER, "⚑");
    }
    let [nose, left, right] = [vec2(0.0, -5.0), vec2(-3.5, 4.0), vec2(3.5, 4.0)].map(|it| centre + it);
    canvas.strokes(&[[left, nose], [nose, right]], 1.6, WHITE);
}

/// The target and then the nearest, each with its offset as a share of the radar's reach.
pub fn blips<'a>(snapshot: &'a Snapshot, own: &Aircraft, target: Option<AircraftId>) -> Vec<(&'a Aircraft, Vec2)> {
    let others = snapshot
        .living()
        .filter(|it| it.id != own.id)
        .map(|it| (it, (it.pose.position - own.pose.position).truncate() / RADAR_REACH_M));
    let mut blips: Vec<_> =
        others.filter(|(it, offset)| offset.length_squared() < 1.0 || Some(it.id) == target).collect();
    blips.sort_by_key(|(it, offset)| (Some(it.id) != target, offset.length_squared().to_bits()));
    blips.truncate(RADAR_BLIPS);
    blips
}
