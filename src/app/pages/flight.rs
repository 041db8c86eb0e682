//! A flight on the map: the one that a briefing asks for, and the one that a debriefing looks back on.

use std::sync::Arc;

use glam::{Vec2, uvec2, vec2};

use super::Pin;
use crate::app::Gameplay;
use crate::battle::Battle;
use crate::battle::mission::Aim;
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, INK, RED, SKY, WHITE};
use crate::gui::menu::Side;
use crate::hud::map::{Window, relief::relief};
use crate::raster::Frame;
use crate::sim::Situation;

const SIZE: Vec2 = vec2(300.0, 220.0);

/// Pins a mission's objectives, each with a line from the one before, and returns them with the player's place.
pub fn route_of(battle: &Battle) -> Option<(Vec<Pin>, Vec2)> {
    let (script, world) = (battle.script()?, &battle.world);
    let start = world.aircraft(battle.players_seat()?).pose.position.truncate();
    let (mut pins, mut from) = (Vec::new(), start);
    for aim in script.mission.objectives.iter().filter_map(|it| it.aim) {
        let start_of =
            |force: crate::battle::mission::ForceId| script.area(script.mission.forces[force.0].at).centre.truncate();
        let (place, colour) = match aim {
            Aim::Reach(place) => (script.area(place).centre.truncate(), SKY),
            // What comes later is a surprise.
            Aim::Destroy(force) | Aim::Protect(force) if script.strength(force) == 0 && !pins.is_empty() => continue,
            Aim::Destroy(force) => (start_of(force), RED),
            Aim::Protect(force) => (start_of(force), GREEN),
            Aim::Land => {
                (world.nearest_home(script.mission.player().0, from).map_or(from, |it| it.centre.truncate()), WHITE)
            }
        };
        pins.push(Pin { place, sign: (pins.len() + 1).to_string(), colour, from: Some(from) });
        from = place;
    }
    Some((pins, start)).filter(|it| !it.0.is_empty())
}

/// It grows brighter towards its end. The points are on the canvas.
pub fn draw_track(canvas: &mut Canvas, points: &[Vec2]) {
    for pair in points.windows(2) {
        canvas.line(pair[0], pair[1], 3.6, INK.with_w(0.8));
    }
    for (number, pair) in points.windows(2).enumerate() {
        canvas.line(pair[0], pair[1], 1.8, WHITE.lerp(AMBER, number as f32 / points.len() as f32));
    }
    if let Some(&start) = points.first() {
        canvas.ring(start, 4.0, 2.0, WHITE);
    }
}

/// The land under a flight that is over. It is shaded once, when the debriefing opens.
#[derive(Clone, Debug)]
pub struct FlightChart {
    window: Window,
    land: Arc<Frame>,
}

impl FlightChart {
    pub fn of(game: &Gameplay) -> Option<Self> {
        let (low, high) = game.track.iter().map(|&it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let window = Window {
            centre: low.midpoint(high),
            span_m: (1.25 * (high - low) * SIZE.y / SIZE).max_element().max(2500.0),
        };
        Some(Self { window, land: Arc::new(relief(&game.renderer.scene.land, window, uvec2(450, 330), &[])) })
    }

    /// Puts it above whatever else is beside the debriefing.
    pub fn above(&self, other: Option<Side>, game: &Gameplay) -> Side {
        let (Self { window, land }, view) = (self.clone(), game.view());
        let locate = move |place: Vec2| SIZE / 2.0 + (place - window.centre) * vec2(1.0, -1.0) * SIZE.y / window.span_m;
        let villages = view.country().villages.iter().map(|it| (locate(it.place), it.name.clone()));
        let villages: Vec<_> = villages
            .filter(|it| it.0.cmpgt(vec2(45.0, 10.0)).all() && it.0.cmplt(SIZE - vec2(45.0, 22.0)).all())
            .take(6)
            .collect();
        let track: Vec<Vec2> = game.track.iter().map(|&it| locate(it)).collect();
        let (sign, colour) = if view.flown.is_some() { ("✈", WHITE) } else { ("✖", RED) };
        let size = vec2(SIZE.x, SIZE.y + other.as_ref().map_or(0.0, |it| it.size.y + 14.0));
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            canvas.picture(corner, SIZE, &land);
            for (at, name) in &villages {
                canvas.disc(corner + *at, 2.5, WHITE);
                canvas.text(corner + *at + Vec2::Y * 11.0, Align::Centre, 11.0, WHITE, name);
            }
            let points: Vec<Vec2> = track.iter().map(|&it| corner + it).collect();
            draw_track(canvas, &points);
            if let Some(&end) = points.last() {
                canvas.text(end, Align::Centre, 18.0, colour, sign);
            }
            if let Some(other) = &other {
                (other.draw)(canvas, corner + Vec2::Y * (SIZE.y + 14.0));
            }
        };
        Side { size, draw: Box::new(draw) }
    }
}
