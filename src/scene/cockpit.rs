//! The camera's own aircraft from its pilot's seat: the airframe, the cockpit, and the sunlight on its panel.

use glam::{Affine3A, Quat, Vec3};

use super::Stage;
use super::figure::Figure;
use super::scratch::Scratch;
use super::viewpoint::Viewpoint;
use crate::math::{Pose, ramp};
use crate::raster::{DrawList, Facing, Paint};
use crate::sim::{Aircraft, Situation};

/// The cockpit is drawn this many times nearer than it is, so that the fuselage's skin cannot hide it.
const NEARER: f32 = 8.0;
/// Every cockpit's panel is this far ahead of the eyes.
pub const PANEL_M: f32 = 0.62;

impl Stage<'_> {
    /// Gives the camera's aircraft and the view from its pilot's seat, which the list is then drawn with.
    fn board(&self, list: &mut DrawList) -> Option<(&Aircraft, Viewpoint)> {
        let view = self.camera.viewpoint_aboard(self.view.lens.size)?;
        list.lens = view.lens;
        Some((self.snapshot.aircraft(self.camera.aboard?.0), view))
    }

    pub(super) fn draw_own_aircraft(&self, scratch: &mut Scratch) {
        let Some((aircraft, view)) = self.board(&mut scratch.list) else { return };
        self.with_figure(aircraft, |figure| self.draw_aboard(scratch, figure, &view, Vec3::ZERO, 1.0));
        self.draw_flashes(&mut scratch.list, aircraft, &view, &Pose { position: Vec3::ZERO, attitude: Quat::IDENTITY });
    }

    pub(super) fn draw_cockpit(&self, scratch: &mut Scratch) {
        let Some((aircraft, view)) = self.board(&mut scratch.list) else { return };
        let model = self.content.model_of(&aircraft.frame);
        let Some(cockpit) = &model.cockpit else { return };
        scratch.list.in_front = true;
        self.with_figure(aircraft, |figure| {
            let figure = Figure { model: self.models.get(cockpit), wear: None, brightness: 1.0, ..*figure };
            self.draw_aboard(scratch, &figure, &view, model.eye, NEARER);
            let placing = view.placing(&Pose { position: model.eye, ..Pose::default() }, 1.0);
            self.shade_panel(scratch, &figure, Affine3A::from_scale(Vec3::splat(1.0 / NEARER)) * placing);
        });
    }

    /// With the sun astern, the cockpit's own frame and sides are flattened along the light onto its panel.
    fn shade_panel(&self, scratch: &mut Scratch, figure: &Figure, placing: Affine3A) {
        let sun = figure.pose.attitude.conjugate() * self.daylight.sky.sun;
        if sun.x > -0.05 || !self.soil.detail.has_trimmings {
            return;
        }
        let strength = ramp(0.05, 0.25, -sun.x) * self.sun_on(figure.pose.position);
        let (shaded, lit) = (self.daylight.on(0.0, 0.0), self.daylight.on(-1.3 * sun.x, 0.0));
        let (paint, lens) = (Paint::Shade(Vec3::ONE.lerp(shaded / lit, strength)), scratch.list.lens);
        scratch.soot.clear();
        for (piece, _, moved) in figure.pieces(0).filter(|it| !it.0.clear) {
            let before_the_panel =
                |corner: u16| PANEL_M - moved.transform_point3(piece.vertices[usize::from(corner)].at).x;
            let cast =
                |at: Vec3| lens.project(placing.transform_point3(at + sun * ((PANEL_M - at.x).max(0.0) / sun.x)));
            scratch.points.clear();
            scratch.points.extend(piece.vertices.iter().map(|it| cast(moved.transform_point3(it.at))));
            scratch.note_facing(piece);
            for (face, casts) in piece.faces.iter().zip(&mut scratch.facing) {
                *casts &= face.corners.iter().any(|&it| before_the_panel(it) > 0.004);
                if *casts {
                    scratch.list.triangle(
                        face.corners.map(|it| &scratch.points[usize::from(it)]),
                        Facing::Front,
                        || (paint, [[]; 3]),
                    );
                }
            }
            scratch.mark_edges(piece, 1.02, false);
        }
    }
}
