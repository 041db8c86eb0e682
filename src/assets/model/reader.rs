//! Gathers the paints and the models of every file, the user's over those built in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use glam::Vec3;

use super::builder::Builder;
use super::parts::{ModelFile, Part};
use super::{Material, Models, fitting, obj, usage};
use crate::assets::document::plain;
use crate::assets::files::{Faults, Files};
use crate::assets::layers::{Layers, read_layers};
use crate::assets::{AircraftSpec, Biome};

const MAX_MODELS: usize = 500;
const MAX_PAINTS: usize = 2000;
/// A country may have its own form of each of these, whose name begins with the country's.
const LOCAL_MODELS: [&str; 8] = ["tree", "high_tree", "bush", "house", "town_house", "church", "farm", "cow"];

fn read_paint(paint: &Layers) -> Material {
    Material {
        colour: paint.colour("colour"),
        shine: paint.number_or("shine", 0.0..=1.0, 0.0),
        clear: paint.number_or("clear", 0.0..=1.0, 0.0),
        tinted: paint.switch("tinted").unwrap_or_default(),
        glow: paint.get("glow").and_then(|it| it.colour()),
        camps: paint.get("camps").and_then(|it| it.each(4..=4, |it| it.colour())?.try_into().ok()),
    }
}

fn named<T>(file: Layers, read: impl Fn(&Layers) -> T) -> Vec<(String, T)> {
    file.into_named().into_iter().map(|it| (plain(it.key()), read(&Layers::of(it)))).collect()
}

/// A new shape for a model keeps the pilot's seat of the old, unless it has its own.
fn replace(models: &mut BTreeMap<String, ModelFile>, name: String, new: ModelFile) {
    let (eye, cockpit) = models.remove(&name).map(|old| (old.eye, old.cockpit)).unwrap_or_default();
    models.insert(name, ModelFile { eye: new.eye.or(eye), cockpit: new.cockpit.or(cockpit), ..new });
}

impl Models {
    pub fn read(files: &Files, aircraft: &[AircraftSpec]) -> Result<Self, Faults> {
        let mut paints: BTreeMap<_, _> =
            read_layers(&files.layers("paints.toml"), |file| named(file, read_paint))?.into_iter().collect();
        let (mut models, mut own, mut meshes, mut faults) =
            (BTreeMap::new(), Vec::new(), BTreeMap::new(), Faults::new());
        for source in files.stems_in("models", "toml").iter().flat_map(|it| files.layers(&format!("models/{it}.toml")))
        {
            match read_layers(std::slice::from_ref(&source), |file| named(file, |it| ModelFile::read(it, &source.path)))
            {
                Ok(read) if source.is_own => own.extend(read),
                Ok(read) => models.extend(read),
                Err(found) => faults.extend(found),
            }
        }
        let added = &aircraft[crate::assets::AircraftType::ALL.len()..];
        let taken = added.iter().filter(|it| models.contains_key(&plain(&it.stem)) || it.stem == "buildings");
        faults.extend(taken.map(|it| format!("aircraft/{}.toml has the name of something else in the game", it.stem)));
        let names = || models.keys().cloned().chain(aircraft.iter().map(|it| plain(&it.stem)));
        let local = Biome::ALL.iter().flat_map(|biome| LOCAL_MODELS.map(|it| format!("{}_{it}", biome.name())));
        let asked_for: BTreeSet<String> = names().chain(local).collect();
        let (mut remarks, mut obj_paths) = (Vec::new(), BTreeMap::new());
        for stem in files.stems_in("models", "obj") {
            let Some(source) = files.layers(&format!("models/{stem}.obj")).pop() else { continue };
            match obj::read(files, (&stem, &source), &mut paints, &mut remarks) {
                Ok(patches) => drop(meshes.insert(plain(&stem), patches)),
                Err(fault) => faults.push(format!("{fault:#}")),
            }
            obj_paths.insert(plain(&stem), source.path.clone());
            replace(
                &mut models,
                plain(&stem),
                ModelFile::of(Part { obj: Some(plain(&stem)), ..Part::default() }, source.path),
            );
        }
        for (name, model) in own {
            replace(&mut models, name, model);
        }
        let shapeless: Vec<String> =
            added.iter().map(|it| it.stem.clone()).filter(|it| !models.contains_key(&plain(it))).collect();
        remarks.extend(usage::unused(&models, &obj_paths, &asked_for, &shapeless));
        for spec in aircraft {
            remarks.extend(fitting::fit(spec, &mut models, &meshes));
        }
        for spec in added {
            dress(&mut models, spec, &aircraft[spec.like.index()]);
        }
        if models.len() > MAX_MODELS || paints.len() > MAX_PAINTS {
            faults.push(format!("models/ and paints.toml: the limits are {MAX_MODELS} models and {MAX_PAINTS} paints"));
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        // An OBJ file may be in any units until a part scales it, so it is built by itself only if it is shown so.
        let is_shown =
            |name: &String| asked_for.contains(name) || models.values().any(|it| it.cockpit.as_ref() == Some(name));
        let unbuilt = models.iter().filter(|(name, it)| it.plain_obj() == Some(name) && !is_shown(name));
        let unbuilt = unbuilt.map(|it| it.0.clone()).collect();
        Ok(Self { remarks, ..Builder::new(&models, &paints, &meshes).build(&unbuilt)? })
    }
}

/// What an added aircraft's model lacks comes from the one that it is like, made to its own span.
fn dress(models: &mut BTreeMap<String, ModelFile>, spec: &AircraftSpec, like: &AircraftSpec) {
    let (scale, pattern) = (spec.wing.span_m / like.wing.span_m, &models[&like.stem]);
    let (eye, cockpit) = (pattern.eye.unwrap_or(Vec3::ZERO) * scale, pattern.cockpit.clone());
    let copy = Part { model: Some(like.stem.clone()), scale: Some(scale), ..Part::default() };
    let path = PathBuf::from(format!("aircraft/{}.toml", spec.stem));
    let model = models.entry(plain(&spec.stem)).or_insert_with(|| ModelFile::of(copy, path));
    model.eye.get_or_insert(eye);
    model.cockpit = model.cockpit.take().or(cockpit);
}
