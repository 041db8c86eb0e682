//! A model as its file gives it. `docs/models.md` explains each field.

use std::path::{Path, PathBuf};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};

use super::{Dials, Joint};
use crate::assets::document::{Node, plain};
use crate::assets::layers::Layers;

/// No part may be further than this from a model's middle.
pub const FURTHEST_M: f32 = 1000.0;
const MAX_POINTS: usize = 100;
const MAX_PARTS: usize = 200;

#[derive(Debug)]
pub struct ModelFile {
    pub path: PathBuf,
    pub eye: Option<Vec3>,
    pub cockpit: Option<String>,
    pub number: Option<Vec3>,
    pub dials: Dials,
    pub parts: Vec<Part>,
}

/// It has exactly one of the shapes from `loft` to `obj`.
#[derive(Debug, Default)]
pub struct Part {
    /// Each is x, the height of its middle, half its width and half its height.
    pub loft: Option<Vec<[f32; 4]>>,
    /// Each is a height and a radius.
    pub lathe: Option<Vec<[f32; 2]>>,
    /// Each is y, the x and z of the leading edge, the chord and the thickness.
    pub wing: Option<Vec<[f32; 5]>>,
    pub block: Option<Vec3>,
    pub ball: Option<Vec3>,
    pub rod: Option<Vec<Vec3>>,
    pub wire: Option<Vec<Vec3>>,
    pub plate: Option<Vec<Vec3>>,
    pub model: Option<String>,
    pub obj: Option<String>,
    /// The objects of the OBJ file that make up the part. With none, all.
    pub objects: Vec<String>,
    pub line: usize,

    pub paint: String,
    pub bands: Vec<String>,
    pub belly: Option<String>,
    pub chequer: Option<String>,
    pub sides: Option<usize>,
    pub faceted: bool,
    pub panels: bool,
    pub curved: bool,
    /// Each is a paint, and the one that takes its place.
    pub repaint: Vec<[String; 2]>,
    pub radius: Option<f32>,
    pub taper: Option<Vec2>,
    pub controls: Vec<Control>,
    pub roundel: Option<f32>,

    pub at: Vec3,
    pub turn: Vec3,
    pub scale: Option<f32>,
    pub mirror: bool,
    pub outside_only: bool,
    pub moves: Option<Moves>,
}

/// What makes a piece move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Aileron,
    Elevator,
    Rudder,
    Flap,
    Gear,
    /// Blades, which show while they turn slowly.
    Propeller,
    /// The blur that takes their place.
    Blur,
    /// Sails, turrets and windsocks: the scene says how far.
    Swivel,
    /// The pilot looks to the left.
    Head,
    /// The lever goes forward.
    Throttle,
    /// The stick goes to the right and back. The two turns of a piece that moves by this are made one by each.
    Stick,
}

/// The trailing edge of one stretch of a wing.
#[derive(Debug)]
pub struct Control {
    pub by: Motion,
    /// The first and last station, counted from 0.
    pub stations: [usize; 2],
    pub paint: Option<String>,
}

#[derive(Debug)]
pub struct Moves {
    by: Motion,
    about: Option<Vec3>,
    /// Degrees about each axis.
    turn: Vec3,
}

impl ModelFile {
    pub fn of(part: Part, path: PathBuf) -> Self {
        Self {
            path,
            eye: None,
            cockpit: None,
            number: None,
            dials: Dials::default(),
            parts: vec![Part { line: 1, ..part }],
        }
    }

    /// The OBJ file that it is, if it is the whole of one and nothing more.
    pub fn plain_obj(&self) -> Option<&str> {
        let [part] = &self.parts[..] else { return None };
        let is_plain = part.objects.is_empty() && part.paint.is_empty() && part.placement() == Affine3A::IDENTITY;
        part.obj.as_deref().filter(|_| is_plain && !part.mirror && part.scale.is_none())
    }

    pub fn read(model: &Layers, path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            eye: model.get("eye").and_then(|it| it.vector(10.0)),
            cockpit: model.get("cockpit").and_then(name_in),
            number: model.get("number").and_then(|it| it.vector(FURTHEST_M)),
            dials: model
                .get("dials")
                .and_then(|it| it.name_among("kind of dial", ["black", "cream"].into_iter()))
                .map_or(Dials::Black, |it| [Dials::Black, Dials::Cream][it]),
            parts: model
                .need("parts")
                .and_then(|it| it.each(1..=MAX_PARTS, |&it| Some(Part::read(it))))
                .unwrap_or_default(),
        }
    }
}

/// Degrees about x, then y, then z.
pub fn rotation_by(turn: Vec3) -> Quat {
    let turn = turn.map(f32::to_radians);
    Quat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x)
}

fn name_in(node: Node) -> Option<String> {
    node.text().map(plain)
}

fn points<const N: usize>(part: &Layers, key: &'static str, least: usize) -> Option<Vec<[f32; N]>> {
    part.get(key)?.each(least..=MAX_POINTS, |it| it.numbers(FURTHEST_M))
}

impl Control {
    fn read(control: &Layers) -> Option<Self> {
        let (by, paint) = (Motion::read(control), control.get("paint").and_then(name_in));
        let stations = control.need("stations")?.each(2..=2, |it| it.whole(0..=MAX_POINTS))?;
        Some(Self { by: by?, stations: [stations[0], stations[1]], paint })
    }
}

impl Motion {
    fn read(table: &Layers) -> Option<Self> {
        use Motion::*;
        let names = [
            "aileron",
            "elevator",
            "rudder",
            "flap",
            "gear",
            "propeller",
            "blur",
            "swivel",
            "head",
            "throttle",
            "stick",
        ];
        let place = table.need("by")?.name_among("motion", names.into_iter())?;
        Some([Aileron, Elevator, Rudder, Flap, Gear, Propeller, Blur, Swivel, Head, Throttle, Stick][place])
    }

    pub fn is_control(self) -> bool {
        matches!(self, Self::Aileron | Self::Elevator | Self::Rudder | Self::Flap | Self::Head)
    }
}

impl Moves {
    fn read(moves: &Layers) -> Option<Self> {
        let (by, about) = (Motion::read(moves), moves.get("about").and_then(|it| it.vector(FURTHEST_M)));
        Some(Self { turn: moves.need("turn")?.vector(3600.0)?, by: by?, about })
    }

    pub fn joint(&self, part_at: Vec3) -> Joint {
        Joint { motion: self.by, pivot: self.about.unwrap_or(part_at), turn: self.turn.map(f32::to_radians) }
    }
}

impl Part {
    fn read(node: Node) -> Self {
        let part = &Layers::of(node);
        let (name, vector) = (|key| part.get(key).and_then(name_in), |key| part.get(key)?.vector(FURTHEST_M));
        let names = |key| part.get(key).and_then(|it| it.each(0..=MAX_POINTS, |&it| name_in(it))).unwrap_or_default();
        let corners = |key, least| Some(points(part, key, least)?.into_iter().map(Vec3::from_array).collect());
        let shapes = ["loft", "lathe", "wing", "block", "ball", "rod", "wire", "plate", "model", "obj"];
        if shapes.iter().filter(|it| part.get(it).is_some()).count() != 1 {
            part.fault(format!("it needs one of {}, and only one", shapes.join(", ")));
        }
        Self {
            loft: points(part, "loft", 2),
            lathe: points(part, "lathe", 2),
            wing: points(part, "wing", 2),
            block: vector("block"),
            ball: vector("ball"),
            rod: corners("rod", 2),
            wire: corners("wire", 2),
            plate: corners("plate", 3),
            model: name("model"),
            obj: name("obj").map(|it| it.trim_end_matches(".obj").to_owned()),
            objects: names("objects"),
            line: node.line(),
            paint: name("paint").unwrap_or_default(),
            bands: names("bands"),
            belly: name("belly"),
            chequer: name("chequer"),
            sides: part.get("sides").and_then(|it| it.whole(3..=64)),
            faceted: part.switch("faceted").unwrap_or_default(),
            curved: part.switch("curved").unwrap_or_default(),
            panels: part.switch("panels").unwrap_or_default(),
            repaint: part
                .section("repaint")
                .into_named()
                .into_iter()
                .filter_map(|it| Some([plain(it.key()), name_in(it)?]))
                .collect(),
            radius: part.get("radius").and_then(|it| it.number(0.001..=FURTHEST_M)),
            taper: part.get("taper").and_then(|it| it.numbers(10.0)).map(Vec2::from_array),
            controls: part
                .get("controls")
                .and_then(|it| it.each(0..=MAX_POINTS, |&it| Control::read(&Layers::of(it))))
                .unwrap_or_default(),
            roundel: part.get("roundel").and_then(|it| it.number(0.0..=FURTHEST_M)),
            at: vector("at").unwrap_or_default(),
            turn: vector("turn").unwrap_or_default(),
            scale: part.get("scale").and_then(|it| it.number(1e-6..=1e4)),
            mirror: part.switch("mirror").unwrap_or_default(),
            outside_only: part.switch("outside_only").unwrap_or_default(),
            moves: part.get("moves").and_then(|it| Moves::read(&Layers::of(it))),
        }
    }

    pub fn placement(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale.unwrap_or(1.0)),
            rotation_by(self.turn),
            self.at,
        )
    }
}
