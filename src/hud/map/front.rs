//! A war on the map: who holds what, the front, the attacks under way, and how the camps stand.
//!
//! Each site's ground is all that is nearer to it than to any other. The front is where two enemies' grounds meet.

use glam::{Vec2, vec2};

use super::Window;
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, INK, RED, WHITE, faded};
use crate::hud::emblems::{camp_ink, draw_emblem};
use crate::math::direction_of;
use crate::sim::{Camp, Country, SiteId, Situation};
use crate::view::{Attack, Snapshot, WarView};

/// No site's ground reaches further.
const REACH_M: f32 = 20_000.0;
/// The front is drawn in steps this long, and only near land.
const STEP_M: f32 = 400.0;
const STANDINGS: Vec2 = vec2(300.0, 122.0);

/// Lists the corners of a site's ground, each with the site that lies beyond the side that starts there.
fn ground_of(site: SiteId, country: &Country) -> Vec<(Vec2, Option<SiteId>)> {
    let centre = country.site(site);
    let mut corners: Vec<_> =
        (0..12).map(|it| (centre + direction_of(it as f32 * std::f32::consts::TAU / 12.0) * REACH_M, None)).collect();
    for other in SiteId::all().filter(|&it| it != site) {
        let beyond = |at: Vec2| (at - centre.midpoint(country.site(other))).dot(country.site(other) - centre);
        let sides = std::mem::take(&mut corners);
        for (&(from, neighbour), &(to, _)) in sides.iter().zip(sides.iter().cycle().skip(1)) {
            let crossing = from.lerp(to, beyond(from) / (beyond(from) - beyond(to)));
            match (beyond(from) <= 0.0, beyond(to) <= 0.0) {
                (true, true) => corners.push((from, neighbour)),
                (true, false) => corners.extend([(from, neighbour), (crossing, Some(other))]),
                (false, true) => corners.push((crossing, neighbour)),
                (false, false) => {}
            }
        }
    }
    corners
}

/// Lists the place of each site with its holder's colour, if this is a war.
pub fn tints(snapshot: &Snapshot) -> Vec<(Vec2, glam::Vec3)> {
    let tint = |site| (snapshot.country().site(site), camp_ink(snapshot.board.holders.of_site(site)).truncate());
    SiteId::all().filter(|_| snapshot.board.war.is_some()).map(tint).collect()
}

pub fn draw_front(canvas: &mut Canvas, window: Window, snapshot: &Snapshot) {
    let (holders, is_land) = (&snapshot.board.holders, |at: Vec2| snapshot.terrain().ceiling(at) > 20.0);
    let grounds: Vec<_> = SiteId::all().map(|it| (holders.of_site(it), ground_of(it, snapshot.country()))).collect();

    for (camp, corners) in &grounds {
        for (&(from, neighbour), &(to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let Some(other) = neighbour.map(|it| holders.of_site(it)).filter(|it| it != camp) else { continue };
            // Each side draws its own half of the line. Under a truce it is dashed.
            let (inward, steps) =
                ((from - to).normalize_or_zero().perp() * vec2(1.6, -1.6), (from.distance(to) / STEP_M).ceil());
            let length = if snapshot.are_enemies(*camp, other) { 1.0 } else { 0.45 };
            for step in (0..steps as usize).map(|it| it as f32).filter(|it| is_land(from.lerp(to, it / steps))) {
                let [start, end] =
                    [step, step + length].map(|it| window.locate(canvas, from.lerp(to, it / steps)) + inward);
                canvas.line(start, end, 3.0, camp_ink(*camp));
            }
        }
    }
}

/// Each is an arrow along its road.
pub fn draw_attacks(canvas: &mut Canvas, window: Window, snapshot: &Snapshot, war: &WarView) {
    for &Attack { camp, from, site } in &war.attacks {
        let Some(link) = snapshot.country().links.iter().find(|it| it.beyond(from) == Some(site)) else { continue };
        let at = |share: f32| {
            let share = if link.ends[0] == from { share } else { 1.0 - share };
            window.locate(canvas, link.points[(share * (link.points.len() - 1) as f32) as usize])
        };
        let points = [0.12, 0.3, 0.48, 0.66, 0.8].map(at);
        let (neck, ahead) = (points[4], (points[4] - points[3]).normalize_or(Vec2::X));
        canvas.strokes(&[0, 1, 2, 3].map(|it| [points[it], points[it + 1]]), 5.0, camp_ink(camp));
        for (size, colour) in [(1.25, INK.with_w(0.8)), (1.0, camp_ink(camp))] {
            canvas.polygon(
                &[vec2(11.0, 0.0), vec2(-4.0, 9.0), vec2(-4.0, -9.0)]
                    .map(|it| (neck + ahead.rotate(it * size), colour)),
            );
        }
    }
}

/// Marks what is cut or shut.
pub fn draw_cross(canvas: &mut Canvas, at: Vec2) {
    canvas.strokes(&[vec2(5.0, 5.0), vec2(5.0, -5.0)].map(|it| [at - it, at + it]), 2.4, RED);
}

/// Draws each camp's airfields, supplies and truces. Returns the middle and the size of what it covers.
pub fn draw_standings(canvas: &mut Canvas, corner: Vec2, snapshot: &Snapshot, war: &WarView) -> (Vec2, Vec2) {
    let words = canvas.words.clone();
    canvas.panel(corner + STANDINGS / 2.0, STANDINGS, 10.0, INK.with_w(0.82));
    for (x, name) in [(160.0, "map.airfields"), (218.0, "map.supplies"), (272.0, "map.truces")] {
        canvas.fitted(corner + vec2(x, 17.0), Align::Centre, 12.0, 54.0, DIM, &words.say(name));
    }
    for camp in Camp::ALL {
        let (at, airfields) =
            (corner + vec2(18.0, 39.0 + 22.0 * camp.index() as f32), snapshot.board.holders.airfields_of(camp));
        let (opacity, is_own) =
            (if airfields > 0 { 1.0 } else { 0.35 }, snapshot.player.as_ref().is_some_and(|it| it.camp == camp));
        draw_emblem(canvas, camp, at, 5.0, opacity);
        canvas.print(
            at + Vec2::X * 14.0,
            Align::Left,
            14.0,
            faded(if is_own { AMBER } else { WHITE }, opacity),
            camp.name(),
        );
        canvas.print(at + Vec2::X * 142.0, Align::Centre, 16.0, faded(WHITE, opacity), &airfields.to_string());
        canvas.bar(at + Vec2::X * 178.0, vec2(44.0, 5.0), war.supplies[camp.index()] as f32 / 300.0, camp_ink(camp));
        let partners = Camp::ALL.into_iter().filter(|&it| snapshot.board.truces.holds(camp, it));
        for (place, partner) in partners.enumerate() {
            draw_emblem(canvas, partner, at + Vec2::X * (246.0 + 14.0 * place as f32), 4.0, 1.0);
        }
    }
    (corner + STANDINGS / 2.0, STANDINGS)
}

pub fn standings_corner(canvas: &Canvas) -> Vec2 {
    canvas.size - STANDINGS - vec2(14.0, 46.0)
}
