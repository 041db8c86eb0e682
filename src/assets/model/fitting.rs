//! Fits an aircraft's OBJ file to its span. The format has no units, and other people's models come in all of them.

use std::collections::BTreeMap;

use glam::{Vec3, vec3};

use super::obj::{Patch, bounds};
use super::orientation::{Axes, turn_for};
use super::parts::{ModelFile, Part, rotation_by};
use crate::assets::document::plain;
use crate::assets::remark::Remark;
use crate::assets::{AircraftSpec, AircraftType};
use crate::math::lerp;

/// A model that is this many times too wide or too narrow was not made in metres for this aircraft.
const FAR_FROM_SPAN: f32 = 1.5;

/// Gives a `scale` and an `at` to the parts that come from OBJ files, if they need them.
pub fn fit(
    spec: &AircraftSpec,
    models: &mut BTreeMap<String, ModelFile>,
    meshes: &BTreeMap<String, Vec<Patch>>,
) -> Vec<Remark> {
    let name = plain(&spec.stem);
    let Some(model) = models.get(&name).filter(|it| !it.parts.iter().any(is_an_airframe)) else { return Vec::new() };
    let (mut imported, mut triangles) = (Vec::new(), Vec::new());
    for (place, part) in model.parts.iter().enumerate() {
        let stem = part.obj.as_deref().or_else(|| models.get(part.model.as_ref()?)?.plain_obj());
        if let Some(patches) = stem.and_then(|it| meshes.get(it)) {
            imported.push(place);
            triangles.extend(turned_triangles(part, patches));
        }
    }
    let Some(model) = models.get_mut(&name).filter(|_| !triangles.is_empty()) else { return Vec::new() };
    let (path, mut remarks) = (model.path.display().to_string(), Vec::new());
    let (low, high) = bounds(triangles.iter().flatten().copied());
    let axes = Axes::of(&triangles);
    if axes != Axes::RIGHT {
        let lie = if axes.forward == Vec3::NEG_X && axes.up == Vec3::Z { "face backwards" } else { "lie sideways" };
        let Vec3 { x, y, z } = turn_for(axes, model.parts[imported[0]].turn);
        let mut text = format!("the model {name} seems to {lie}; try turn = [{x}, {y}, {z}] on its obj part");
        // Which end is the nose is a far weaker guess than which way the wings lie.
        if axes.forward.x == 0.0 {
            let Vec3 { x, y, z } = turn_for(Axes { forward: -axes.forward, ..axes }, model.parts[imported[0]].turn);
            text += &format!(", or [{x}, {y}, {z}] if it then flies tail first");
        }
        remarks.push(Remark::warning(path.clone(), text));
    }
    let (width, span) = ((high - low).dot(axes.up.cross(axes.forward).abs()), spec.wing.span_m);
    if width <= 0.0 || imported.iter().any(|&it| model.parts[it].scale.is_some()) {
        return remarks;
    }
    let is_far = (width / span).max(span / width) > FAR_FROM_SPAN;
    let is_placed = imported.iter().any(|&it| model.parts[it].at != Vec3::ZERO);
    let is_astray = !is_placed && Vec3::ZERO.clamp(low, high).length() > 0.1 * span;
    if is_far || is_astray {
        let scale = if is_far { span / width } else { 1.0 };
        let mut shift = -scale * low.midpoint(high);
        let depths = triangles.iter().flatten().map(|&it| depth_under_the_wheels(spec, scale * it + shift));
        shift.z += depths.fold(0.0, f32::max);
        for &place in &imported {
            let part = &mut model.parts[place];
            (part.scale, part.at) = (Some(scale), part.at + shift);
        }
        let Vec3 { x, y, z } = shift + Vec3::ZERO;
        let done = if is_far {
            format!("is {width} wide, so it is fitted to its span of {span:.1} m and centred")
        } else {
            "is away from its origin, so it is centred".to_owned()
        };
        let mut text = format!("the model {name} {done}");
        // The figures would be wrong once it is turned.
        if axes == Axes::RIGHT {
            text += &format!(", as by scale = {scale}, at = [{x:.2}, {y:.2}, {z:.2}]");
        }
        remarks.push(Remark::finding(path, text));
    }
    remarks
}

/// How far a point of a parked aircraft is below the ground.
fn depth_under_the_wheels(spec: &AircraftSpec, at: Vec3) -> f32 {
    let (main, steering) = (spec.gear.main_wheel, spec.gear.steering_wheel);
    lerp(main.z, steering.z, (at.x - main.x) / (steering.x - main.x)) - at.z
}

/// Beside such a part, an OBJ file is only a fitting, like a wheel or a gun.
fn is_an_airframe(part: &Part) -> bool {
    let is_an_aircraft = |name: &str| AircraftType::STEMS.contains(&name);
    part.wing.is_some() || part.model.as_deref().is_some_and(is_an_aircraft)
}

fn turned_triangles(part: &Part, patches: &[Patch]) -> Vec<[Vec3; 3]> {
    let (rotation, taken) = (rotation_by(part.turn), patches.iter().filter(|it| it.is_among(&part.objects)));
    let mut triangles: Vec<_> = taken.flat_map(Patch::triangles).map(|it| it.map(|at| rotation * at)).collect();
    if part.mirror {
        let twins: Vec<_> = triangles.iter().map(|it| it.map(|at| at * vec3(1.0, -1.0, 1.0))).collect();
        triangles.extend(twins);
    }
    triangles
}
