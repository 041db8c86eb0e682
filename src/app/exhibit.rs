//! One aircraft on show, for the hangar and the market.

use glam::{Vec3, vec2};

use super::renderer::Renderer;
use crate::assets::AircraftType;
use crate::gui::canvas::Canvas;
use crate::math::Pose;
use crate::raster::Frame;
use crate::scene::Camera;
use crate::sim::{Aircraft, AircraftId, Camp};
use crate::terrain::Airfield;
use crate::view::Snapshot;

impl Renderer {
    /// It stands on an airfield, turned by `angle`, with room for a menu to its left.
    pub(super) fn exhibit(
        &mut self,
        kind: AircraftType,
        camp: Camp,
        angle: f32,
        frame: &mut Frame,
        on_top: &mut dyn FnMut(&mut Canvas),
    ) {
        let field = &self.now.terrain().airfields()[0];
        let ground = field.to_world(Airfield::stand(2));
        let aircraft = Aircraft::parked(
            AircraftId(0),
            camp,
            self.now.setting.content.airframe(kind),
            ground,
            field.heading + angle,
        );
        let snapshot =
            Snapshot { aircraft: vec![aircraft], bullets: Vec::new(), bombs: Vec::new(), ..self.now.clone() };
        let eye = ground + (field.along().rotate(vec2(-0.45, -0.9)) * 19.0).extend(4.6);
        let camera = Camera {
            axis_across: 0.7,
            ..Camera::outside(Pose::facing(eye, ground + Vec3::Z * 1.4 - eye, Vec3::Z), 0.75)
        };
        self.scene.compose(&snapshot, &camera, self.painter.world_size(frame.size()));
        on_top(&mut self.painter.canvas(frame.size(), &self.words));
        self.painter.paint_world(&self.scene, frame);
    }
}
