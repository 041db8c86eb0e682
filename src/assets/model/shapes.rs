//! Turns each shape of part into surfaces.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use anyhow::{Context, Result, bail};
use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use super::parts::{Motion, Part};
use super::polygon::triangulate;
use super::surface::Surface;
use super::{Face, Joint, LEVELS, Line, LineKind, Material, Piece};
use crate::assets::document::suggestion;
use crate::math::{direction_of, lerp, ramp, rounded, trig};

/// Where a wing's skin has points, as shares of the chord. The last is the hinge line.
const PROFILES: [&[f32]; LEVELS] = [&[0.0, 0.03, 0.12, 0.3, 0.52, HINGE], &[0.0, 0.1, 0.35, HINGE], &[0.0, 0.3, 1.0]];
const HINGE: f32 = 0.72;
const ROUNDEL_LIFT_M: f32 = 0.015;

pub struct Tools<'a> {
    part: &'a Part,
    level: usize,
    materials: &'a BTreeMap<String, Material>,
    paint: u16,
    bands: Vec<u16>,
    belly: Option<u16>,
    chequer: Option<u16>,
}

pub fn number_of(materials: &BTreeMap<String, Material>, name: &str) -> Result<u16> {
    let found = materials.keys().position(|it| it == name);
    found.map(|it| it as u16).with_context(|| {
        format!("there is no paint named {name:?}{}", suggestion(name, materials.keys().map(String::as_str)))
    })
}

impl<'a> Tools<'a> {
    pub fn new(part: &'a Part, level: usize, materials: &'a BTreeMap<String, Material>) -> Result<Self> {
        let paint = number_of(materials, &part.paint)?;
        let optional = |name: &Option<String>| name.as_ref().map(|name| number_of(materials, name)).transpose();
        let bands = part.bands.iter().map(|name| if name.is_empty() { Ok(paint) } else { number_of(materials, name) });
        Ok(Self {
            part,
            level,
            materials,
            paint,
            bands: bands.collect::<Result<_>>()?,
            belly: optional(&part.belly)?,
            chequer: optional(&part.chequer)?,
        })
    }

    pub fn make(&self) -> Result<Vec<Surface>> {
        let part = self.part;
        let surfaces = match part {
            Part { loft: Some(sections), .. } => vec![self.loft(sections)],
            Part { lathe: Some(steps), .. } => vec![self.lathe(steps, Vec2::ONE, 12)],
            Part { wing: Some(stations), .. } => self.wing(stations)?,
            Part { rod: Some(path), curved: true, .. } if self.level == 0 => vec![self.rod(&rounded(path, Vec3::lerp))],
            Part { rod: Some(path), .. } => vec![self.rod(path)],
            Part { wire: Some(path), .. } => vec![self.wire(path)],
            Part { plate: Some(outline), .. } => vec![self.plate(outline)],
            Part { block: Some(size), .. } => vec![self.block(*size)],
            _ => part.ball.map(|radii| self.ball(radii)).into_iter().collect(),
        };
        let finish = |mut surface: Surface| {
            surface.piece.clear = self.materials[&part.paint].clear > 0.0;
            if part.faceted { surface.faceted() } else { surface }
        };
        Ok(surfaces.into_iter().map(finish).collect())
    }

    /// Four stay four, so that a square tower is square from afar.
    fn sides(&self, usual: usize) -> usize {
        let sides = self.part.sides.unwrap_or(usual);
        [sides, (sides / 2).max(6), (sides / 4).max(4)][self.level].min(sides)
    }

    fn has_panels(&self) -> bool {
        self.part.panels && self.level == 0
    }

    fn material(&self, band: usize, underneath: bool, odd_square: bool) -> u16 {
        let own = self.bands.get(band).copied().unwrap_or(self.paint);
        let plain = own == self.paint;
        self.chequer.filter(|_| plain && odd_square).or(self.belly.filter(|_| plain && underneath)).unwrap_or(own)
    }

    fn loft(&self, sections: &[[f32; 4]]) -> Surface {
        let (sides, steps) = (self.sides(16), if self.level == 0 && !self.part.faceted { 2 } else { 1 });
        let section = |index: usize| Vec4::from(sections[index.min(sections.len() - 1)]);
        let ring = |step: usize| {
            let index = step / steps;
            let (from, to) = (section(index), section(index + 1));
            // Half way along a curve through the neighbours, whose slopes allow for uneven spacing.
            let slope = |before: Vec4, after: Vec4| (after - before) * ((to.x - from.x) / (after.x - before.x + 1e-9));
            let bulge = (slope(section(index.saturating_sub(1)), to) - slope(from, section(index + 2))) / 8.0;
            let [x, z, wide, tall] =
                if step.is_multiple_of(steps) { from } else { (from + to) / 2.0 + bulge }.to_array();
            let round = (0..sides).map(|side| direction_of(TAU * side as f32 / sides as f32));
            round.map(|it| vec3(x, wide * it.x, z + tall * it.y)).collect()
        };
        let rings: Vec<Vec<Vec3>> = (0..=(sections.len() - 1) * steps).map(ring).collect();
        let underneath = |side: usize| (0.34..0.66).contains(&((side as f32 + 0.5) / sides as f32));
        let skin = Surface::skin(&rings, |ring, side| {
            self.material(ring / steps, underneath(side), (ring / steps + side * 8 / sides) % 2 == 1)
        });
        if self.has_panels() { skin.panelled(&rings, steps, &[1, 3, 5, 7].map(|it| it * sides / 8)) } else { skin }
    }

    fn lathe(&self, steps: &[[f32; 2]], stretch: Vec2, usual_sides: usize) -> Surface {
        let sides = self.sides(usual_sides);
        let round = |side: usize| direction_of(TAU * (side as f32 + 0.5) / sides as f32) * stretch;
        let ring = |&[z, radius]: &[f32; 2]| (0..sides).map(|side| (round(side) * radius).extend(z)).collect();
        Surface::skin(&steps.iter().map(ring).collect::<Vec<_>>(), |ring, side| {
            self.material(ring, false, (ring + side) % 2 == 1)
        })
    }

    fn ball(&self, radii: Vec3) -> Surface {
        let rows = (self.sides(10) * 6 / 10).max(2);
        let step = |row: usize| trig::sin_cos(PI * row as f32 / rows as f32);
        self.lathe(
            &(0..=rows).map(step).map(|(sine, cosine)| [radii.z * cosine, sine.max(0.0)]).collect::<Vec<_>>(),
            radii.truncate(),
            10,
        )
    }

    /// It stands on its place.
    fn block(&self, size: Vec3) -> Surface {
        let corners =
            [vec2(0.5, 0.5), vec2(-0.5, 0.5), vec2(-0.5, -0.5), vec2(0.5, -0.5)].map(|it| it * size.truncate());
        let top = corners.map(|it| (it * self.part.taper.unwrap_or(Vec2::ONE)).extend(size.z));
        let points: Vec<Vec3> = corners.map(|it| it.extend(0.0)).into_iter().chain(top).collect();
        let quads = [[3, 2, 1, 0], [4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]];
        // The two ends take the belly paint: the gables of a roof.
        let faces = quads.iter().enumerate().flat_map(|(side, &[a, b, c, d])| {
            [[a, b, c], [a, c, d]]
                .map(|corners| Face { corners, material: self.material(0, side == 3 || side == 5, false) })
        });
        Surface::of(&points, faces.collect()).faceted()
    }

    fn rod(&self, path: &[Vec3]) -> Surface {
        let (sides, radius) = (self.sides(6), self.part.radius.unwrap_or(0.04));
        let mut across = (path[1] - path[0]).normalize_or(Vec3::Z).any_orthonormal_vector();
        let ring = |index: usize| {
            let along = (path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)]).normalize_or(Vec3::Z);
            across = across.reject_from_normalized(along).normalize_or(Vec3::X);
            let round = (0..sides).map(|side| direction_of(TAU * side as f32 / sides as f32) * radius);
            round.map(|it| path[index] + across * it.x + along.cross(across) * it.y).collect()
        };
        Surface::skin(&(0..path.len()).map(ring).collect::<Vec<_>>(), |ring, _| self.material(ring, false, false))
    }

    fn wire(&self, path: &[Vec3]) -> Surface {
        let line = |it: &[Vec3]| Line {
            ends: [it[0], it[1]],
            width_m: 2.0 * self.part.radius.unwrap_or(0.008),
            kind: LineKind::Wire(self.paint),
        };
        let piece = Piece { lines: path.windows(2).map(line).collect(), ..Piece::default() };
        Surface { piece, reach: path[0].distance(path[1]) / 3.0 }
    }

    /// Seen from both sides.
    fn plate(&self, outline: &[Vec3]) -> Surface {
        let triangles = triangulate(outline).into_iter().map(|it| it.map(|corner| corner as u16));
        let both_sides = triangles.flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]);
        Surface::of(outline, both_sides.map(|corners| Face { corners, material: self.paint }).collect()).faceted()
    }

    fn wing(&self, stations: &[[f32; 5]]) -> Result<Vec<Surface>> {
        let profile = PROFILES[self.level];
        let shares: Vec<(f32, bool)> =
            profile.iter().rev().map(|&it| (it, true)).chain(profile[1..].iter().map(|&it| (it, false))).collect();
        let crease =
            |ring: Vec<Vec3>| [ring[0]].into_iter().chain(ring.iter().copied()).chain([ring[ring.len() - 1]]).collect();
        let ring =
            |station: &[f32; 5]| crease(shares.iter().map(|&(share, top)| on_wing(station, share, top)).collect());
        let material = |ring, point: usize| {
            let [(from, _), (to, top)] = [point.saturating_sub(1), point].map(|it| shares[it.min(shares.len() - 1)]);
            self.material(ring, !top, (ring + usize::from(from + to > 0.65)) % 2 == 1)
        };
        let rings: Vec<Vec<Vec3>> = stations.iter().map(ring).collect();
        let skin = Surface::skin(&rings, material);
        let mut surfaces = vec![if self.has_panels() { skin.panelled(&rings, 1, &[1, 3, 4, 8, 9, 11]) } else { skin }];
        if profile.contains(&HINGE) {
            for stretch in 0..stations.len() - 1 {
                surfaces.push(Surface { reach: surfaces[0].reach, ..self.trailing_edge(stations, stretch)? });
            }
        }
        if let Some(y) = self.part.roundel {
            // Yellow would not show on white.
            for (camp, ink) in (0..).zip(["camp", "camp", "black", "camp"]) {
                let paints = [number_of(self.materials, "white")?, number_of(self.materials, ink)?];
                surfaces.extend([true, false].map(|top| self.roundel(stations, (y, top), camp, paints)));
            }
        }
        Ok(surfaces)
    }

    fn trailing_edge(&self, stations: &[[f32; 5]], stretch: usize) -> Result<Surface> {
        let control = self.part.controls.iter().find(|it| (it.stations[0]..it.stations[1]).contains(&stretch));
        let own_paint =
            control.and_then(|it| it.paint.as_ref()).map(|name| number_of(self.materials, name)).transpose()?;
        let wedge = |it: &[f32; 5]| vec![on_wing(it, HINGE, true), on_wing(it, 1.0, true), on_wing(it, HINGE, false)];
        let material = |_, point| own_paint.unwrap_or_else(|| self.material(stretch, point == 1, stretch % 2 == 1));
        let mut surface =
            Surface::skin(&[wedge(&stations[stretch]), wedge(&stations[stretch + 1])], material).faceted();
        if let Some(control) = control {
            let ends = control
                .stations
                .map(|it| stations.get(it).map(|it| (on_wing(it, HINGE, true) + on_wing(it, HINGE, false)) / 2.0));
            let [Some(inner), Some(outer)] = ends else { bail!("a control names a station that the wing lacks") };
            // About the outward hinge of a left wing, a positive turn lifts the trailing edge.
            let degrees: f32 = match control.by {
                Motion::Flap => -40.0,
                Motion::Aileron => -22.0,
                _ => 25.0,
            };
            let turn = (outer - inner).normalize_or(Vec3::Y) * degrees.to_radians();
            surface.piece.joint = Some(Joint { motion: control.by, pivot: inner, turn });
        }
        Ok(surface)
    }

    /// One camp's emblem, on a white disc that lies on the skin.
    fn roundel(
        &self,
        stations: &[[f32; 5]],
        (y, top): (f32, bool),
        camp: u8,
        [ring_paint, disc_paint]: [u16; 2],
    ) -> Surface {
        let station_at = |y: f32| {
            stations.windows(2).fold(stations[0], |so_far, pair| {
                if y < pair[0][0] {
                    so_far
                } else {
                    std::array::from_fn(|it| lerp(pair[0][it], pair[1][it], ramp(pair[0][0], pair[1][0], y)))
                }
            })
        };
        let ([_, leading, _, chord, _], sides) = (station_at(y), [16, 16, 8][self.level]);
        let point = |index: u16| {
            let (edge, rim) =
                (emblem(camp, index % sides * (16 / sides)), direction_of(TAU * f32::from(index) / f32::from(sides)));
            let at = vec2(leading - 0.39 * chord, y)
                + [Vec2::ZERO, 0.12 * edge, 0.22 * edge, 0.31 * rim][usize::from(index / sides)] * chord;
            let station = station_at(at.y);
            let lift = ROUNDEL_LIFT_M * (1 + self.level) as f32;
            on_wing(&station, (station[1] - at.x) / station[3], top) + Vec3::Z * if top { lift } else { -lift }
        };
        let faces = (0..3 * sides).flat_map(|inner| {
            let next = inner / sides * sides + (inner + 1) % sides;
            let material = if inner < 2 * sides { disc_paint } else { ring_paint };
            let halves = [[inner, next, next + sides], [inner, next + sides, inner + sides]];
            halves.map(|[a, b, c]| Face { corners: if top { [a, b, c] } else { [a, c, b] }, material })
        });
        let mut surface = Surface::of(&(0..4 * sides).map(point).collect::<Vec<_>>(), faces.collect());
        surface.piece.camp = Some(camp);
        surface
    }
}

/// One of sixteen points round a camp's emblem: a disc, a diamond, a square or a cross.
fn emblem(camp: u8, point: u16) -> Vec2 {
    let round = direction_of(TAU * f32::from(point) / 16.0);
    match camp {
        0 => round,
        1 => 1.25 * round / round.abs().element_sum(),
        2 => 0.82 * round / round.abs().max_element(),
        _ => {
            let quarter = [vec2(0.0, 1.2), vec2(0.38, 1.2), vec2(0.38, 0.38), vec2(1.2, 0.38)][usize::from(point % 4)];
            (0..point / 4).fold(quarter, |it, _| -it.perp())
        }
    }
}

/// A point of the skin, `share` of the chord back from the leading edge.
fn on_wing(&[y, leading, z, chord, thickness]: &[f32; 5], share: f32, top: bool) -> Vec3 {
    let share = share.clamp(0.0, 1.0);
    vec3(
        leading - chord * share,
        y,
        z + 2.6 * share.sqrt() * (1.0 - share) * thickness * if top { 0.62 } else { -0.38 },
    )
}
