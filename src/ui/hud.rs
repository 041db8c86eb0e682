//! The figures of flight, the warnings and the radar.

use glam::{Vec2, Vec4, vec2};

use super::canvas::{AMBER, Align, Canvas, DIM, GREEN, INK, RED, WHITE, faded};
use crate::math::{direction_of, ramp};
use crate::pilot::navigation::is_out_of_bounds;
use crate::sim::{Aircraft, AircraftId, World};

const MARGIN: f32 = 16.0;
const CARD: Vec2 = vec2(176.0, 96.0);
const RADAR_RADIUS: f32 = 66.0;
const RADAR_REACH_M: f32 = 2000.0;
const RADAR_BLIPS: usize = 150;

/// Speed, power and fuel on the left; height, ammunition and damage on the right.
pub fn draw_figures(canvas: &mut Canvas, world: &World, own: &Aircraft, bombs_selected: bool) {
    let height = (own.pose.position.z + own.frame.spec.gear.main_wheel.z
        - world.terrain.height(own.pose.position.truncate()))
    .max(0.0);
    let y = canvas.size.y - MARGIN - CARD.y / 2.0;
    let level_colour = |level: f32| if level < 0.25 { RED } else { WHITE };
    let (fuel, ammunition) = (own.fuel_share(), own.rounds as f32 / own.frame.spec.guns.rounds as f32);
    let left = [("POWER".to_owned(), own.controls.throttle, WHITE), ("FUEL".to_owned(), fuel, level_colour(fuel))];
    let speed = if own.on_ground { own.velocity.length() } else { own.airspeed() };
    card(canvas, vec2(MARGIN + CARD.x / 2.0, y), speed * 3.6, "km/h", left);
    let weapon = match bombs_selected {
        true => (format!("BOMBS {}", own.bombs), own.bombs as f32 / own.frame.spec.bombs.racks.len() as f32, AMBER),
        false => (format!("AMMO {}", own.rounds), ammunition, level_colour(ammunition)),
    };
    let health = 1.0 - own.damage.worst();
    let right = [weapon, ("AIRFRAME".to_owned(), health, RED.lerp(GREEN, ramp(0.25, 0.85, health)))];
    card(canvas, vec2(canvas.size.x - MARGIN - CARD.x / 2.0, y), height, "m up", right);

    let gear = own.gear > 0.0 && own.frame.spec.gear.retracts;
    let mut at = vec2(MARGIN + 34.0, y - CARD.y / 2.0 - 16.0);
    for (name, _) in
        [("GEAR", gear), ("FLAPS", own.flaps > 0.0), ("BRAKES", own.controls.brakes)].into_iter().filter(|it| it.1)
    {
        canvas.label(at, 15.0, AMBER, name);
        at.x += 70.0;
    }
}

fn card(canvas: &mut Canvas, centre: Vec2, figure: f32, unit: &str, levels: [(String, f32, Vec4); 2]) {
    canvas.panel(centre, CARD, 10.0, INK.with_w(0.7));
    let left = centre.x - CARD.x / 2.0 + 12.0;
    canvas.print(vec2(centre.x + 24.0, centre.y - 22.0), Align::Right, 38.0, WHITE, &format!("{figure:.0}"));
    canvas.print(vec2(centre.x + 31.0, centre.y - 15.0), Align::Left, 15.0, DIM, unit);
    for (row, (name, level, colour)) in levels.into_iter().enumerate() {
        let y = centre.y + 12.0 + 20.0 * row as f32;
        canvas.print(vec2(left, y), Align::Left, 13.0, DIM, &name);
        canvas.bar(vec2(left + 76.0, y), vec2(CARD.x - 100.0, 6.0), level, colour);
    }
}

/// The most pressing thing that the pilot should know, and whether it is a danger.
pub fn warning(world: &World, own: &Aircraft) -> Option<(&'static str, bool)> {
    let position = own.pose.position;
    let hits_ground =
        (1..=6).any(|half_seconds| world.terrain.is_under(position + own.velocity * 0.5 * half_seconds as f32));
    let landing = own.gear == 1.0 && own.airspeed() < 1.8 * own.stall_speed() && own.velocity.z > -7.0;
    let warnings = [
        (hits_ground && !landing, "PULL UP", true),
        (own.air.attack > own.frame.stall_angle || own.airspeed() < own.stall_speed(), "STALL", true),
        (is_out_of_bounds(position.truncate()), "LEAVING THE BATTLE: TURN BACK", true),
        (own.fuel_kg == 0.0, "OUT OF FUEL", true),
        (own.rounds == 0, "Out of ammunition: N flies you home to rearm", false),
        (own.fuel_share() < 0.15, "Fuel is low: N flies you home", false),
    ];
    warnings.into_iter().find(|it| it.0 && !own.on_ground).map(|(_, text, danger)| (text, danger))
}

/// Seen from above, with the aircraft's nose up.
pub fn draw_radar(canvas: &mut Canvas, world: &World, own: &Aircraft, target: Option<AircraftId>) {
    let centre = vec2(canvas.size.x - MARGIN - RADAR_RADIUS, MARGIN + RADAR_RADIUS);
    canvas.disc(centre, RADAR_RADIUS, faded(INK, 0.75));
    canvas.ring(centre, RADAR_RADIUS / 2.0, 1.0, faded(WHITE, 0.15));
    let ahead = direction_of(own.pose.heading());
    let on_screen = |offset: Vec2| vec2(-ahead.perp_dot(offset), -ahead.dot(offset));
    canvas.print(centre + on_screen(Vec2::Y) * (RADAR_RADIUS - 9.0), Align::Centre, 12.0, DIM, "N");
    for (other, offset) in blips(world, own, target).into_iter().rev() {
        let at = centre + on_screen(offset.clamp_length_max(1.0)) * (RADAR_RADIUS - 4.0);
        canvas.emblem(other.camp, at, 2.2, 1.0);
        if Some(other.id) == target {
            canvas.ring(at, 5.5, 1.2, WHITE);
        }
    }
    let [nose, left, right] = [vec2(0.0, -5.0), vec2(-3.5, 4.0), vec2(3.5, 4.0)].map(|it| centre + it);
    canvas.strokes(&[[left, nose], [nose, right]], 1.6, WHITE);
}

/// The target and then the nearest, each with its offset as a share of the radar's reach.
pub fn blips<'a>(world: &'a World, own: &Aircraft, target: Option<AircraftId>) -> Vec<(&'a Aircraft, Vec2)> {
    let others = world
        .living()
        .filter(|it| it.id != own.id)
        .map(|it| (it, (it.pose.position - own.pose.position).truncate() / RADAR_REACH_M));
    let mut blips: Vec<_> =
        others.filter(|(it, offset)| offset.length_squared() < 1.0 || Some(it.id) == target).collect();
    blips.sort_by_key(|(it, offset)| (Some(it.id) != target, offset.length_squared().to_bits()));
    blips.truncate(RADAR_BLIPS);
    blips
}
