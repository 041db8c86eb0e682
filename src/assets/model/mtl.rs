//! The paints of an OBJ file, from the MTL files beside it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use glam::Vec3;

use super::Material;
use super::wavefront::{Statement, Wavefront, statements};
use crate::assets::Colour;
use crate::assets::document::plain;
use crate::assets::files::{Files, Source};
use crate::assets::remark::Remark;

pub const UNPAINTED: Material =
    Material { colour: Colour::hex(0xcccccc), shine: 0.3, clear: 0.0, tinted: false, glow: None, camps: None };
/// Blender gives faces with no material one of these names.
const NO_MATERIAL: [&str; 3] = ["", "None", "(null)"];

/// What the game uses of one `newmtl`.
#[derive(Default)]
struct Entry {
    diffuse: Option<Vec3>,
    emission: Option<Vec3>,
    shininess: Option<f32>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    textured: bool,
}

/// Reads the materials, keyed by the names that the OBJ file uses. Those that cannot be found are left out.
pub fn paints_for(
    obj: &Wavefront,
    (stem, source): (&str, &Source),
    files: &Files,
    remarks: &mut Vec<Remark>,
) -> Result<BTreeMap<String, Material>> {
    let (mut libraries, missing) = find_libraries(&obj.libraries, files);
    if libraries.is_empty() || !missing.is_empty() {
        // The pair is often renamed after the export.
        libraries.extend(files.layers(&format!("models/{stem}.mtl")));
    }
    let mut entries = BTreeMap::new();
    for library in libraries.iter().rev() {
        entries.append(&mut read(library)?);
    }
    let (path, used) = (source.path.display(), obj.runs.iter().map(|it| (it.owner.material.as_str(), it.line)));
    let lacking = used.clone().find(|it| !entries.contains_key(it.0) && !NO_MATERIAL.contains(&it.0));
    match (lacking, missing.first()) {
        (_, Some(library)) if lacking.is_some() || libraries.is_empty() => remarks.push(Remark::warning(
            path.to_string(),
            format!(
                "its paints are in {library:?}, which is not beside it, so they are grey; name the file {stem}.mtl"
            ),
        )),
        (Some((paint, line)), _) => remarks.push(Remark::warning(
            format!("{path}, line {line}"),
            format!("no MTL file beside it has a paint named {paint:?}, so it is grey"),
        )),
        _ => {}
    }
    if let Some((paint, _)) = used.clone().find(|it| entries.get(it.0).is_some_and(|entry| entry.textured)) {
        let text = format!("textures are not drawn, so {paint:?} and any other paint with one is a plain colour");
        remarks.push(Remark::warning(path.to_string(), text));
    }
    Ok(used.filter_map(|(name, _)| Some((name.to_owned(), entries.get(name)?.paint(name)))).collect())
}

/// Returns the libraries that are there, and the names of those that are missing. A space may part two names or be
/// within one, so a name runs up to its `.mtl`.
fn find_libraries(lines: &[String], files: &Files) -> (Vec<Source>, Vec<String>) {
    let (mut found, mut missing) = (Vec::<Source>::new(), Vec::new());
    let mut lines: Vec<String> = lines.iter().map(|it| it.to_lowercase().replace('"', "")).collect();
    lines.dedup();
    for name in lines.iter().flat_map(|it| it.split_inclusive(".mtl ")).map(str::trim) {
        let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
        if found.iter().any(|it| it.path.file_name().is_some_and(|known| known.eq_ignore_ascii_case(file))) {
            continue;
        }
        match files.layers(&format!("models/{file}")).pop() {
            Some(source) => found.push(source),
            None => missing.push(file.to_owned()),
        }
    }
    (found, missing)
}

fn read(source: &Source) -> Result<BTreeMap<String, Entry>> {
    let mut entries: Vec<(String, Entry)> = Vec::new();
    for statement in statements(&source.text) {
        if statement.keyword == "newmtl" {
            entries.push((statement.name(), Entry::default()));
        } else if let Some((_, entry)) = entries.last_mut() {
            entry.take(&statement).with_context(|| format!("{}, line {}", source.path.display(), statement.line))?;
        }
    }
    Ok(entries.into_iter().collect())
}

fn number(statement: &Statement) -> Result<f32> {
    let word = statement.words().find(|&it| it != "-halo");
    word.and_then(|it| it.parse().ok()).with_context(|| format!("a number must follow {}", statement.keyword))
}

/// One number is a grey. A spectrum or a CIE colour is passed over.
fn colour(statement: &Statement) -> Result<Option<Vec3>> {
    match statement.words().collect::<Vec<_>>()[..] {
        ["spectral" | "xyz", ..] => Ok(None),
        [_] => Ok(Some(Vec3::splat(number(statement)?))),
        _ => statement.vector().map(Some),
    }
}

impl Entry {
    fn take(&mut self, statement: &Statement) -> Result<()> {
        match statement.keyword.as_str() {
            "kd" => self.diffuse = colour(statement)?,
            "ke" => self.emission = colour(statement)?,
            "ns" => self.shininess = Some(number(statement)?),
            "d" => self.opacity = Some(number(statement)?),
            "tr" => self.transparency = Some(number(statement)?),
            "map_kd" => self.textured = true,
            _ => {}
        }
        Ok(())
    }

    /// MTL's colours are linear, and the game's are as a screen shows them.
    fn paint(&self, name: &str) -> Material {
        let share = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        let colour = |linear: Vec3| Colour(linear.map(|it| libm::powf(share(it), 1.0 / 2.2)));
        // Some exporters write black under a texture, and some write `Tr 1` for what is solid.
        let diffuse = self.diffuse.filter(|&it| !self.textured || it != Vec3::ZERO);
        let transparency = self.transparency.filter(|&it| it < 1.0).unwrap_or(0.0);
        Material {
            colour: diffuse.map_or(UNPAINTED.colour, colour),
            shine: self.shininess.map_or(UNPAINTED.shine, |it| share(it / 1000.0).sqrt()),
            clear: self.opacity.map_or(share(transparency), |it| 1.0 - share(it)),
            tinted: plain(name).starts_with("camp"),
            glow: self.emission.filter(|it| it.max_element() > 0.0).map(colour),
            camps: None,
        }
    }
}
