//! Finds the models and OBJ files that the game will never show, which are most often misnamed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::parts::ModelFile;
use crate::assets::remark::Remark;

/// `asked_for` are the names that the game looks for, and `shapeless` the added aircraft that have no model.
pub fn unused(
    models: &BTreeMap<String, ModelFile>,
    obj_paths: &BTreeMap<String, PathBuf>,
    asked_for: &BTreeSet<String>,
    shapeless: &[String],
) -> Vec<Remark> {
    let (mut shown, mut shown_objs) = (BTreeSet::new(), BTreeSet::new());
    let mut waiting: Vec<&String> = asked_for.iter().collect();
    while let Some(name) = waiting.pop() {
        if let Some(model) = models.get(name)
            && shown.insert(name)
        {
            waiting.extend(model.parts.iter().filter_map(|it| it.model.as_ref()).chain(&model.cockpit));
            shown_objs.extend(model.parts.iter().filter_map(|it| it.obj.as_ref()));
        }
    }
    let likeliest = |name: &str| {
        let likeness = |it: &&String| strsim::jaro_winkler(it, name) + f64::from(name.contains(it.as_str()));
        let known = asked_for.iter().filter(|it| shapeless.is_empty() || likeness(it) > 0.9);
        known.chain(shapeless).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).cloned().unwrap_or_default()
    };
    let mut remarks = Vec::new();
    for (stem, path) in obj_paths.iter().filter(|it| !shown_objs.contains(it.0)) {
        let text = if shown.contains(stem) {
            format!("it is not used, as the model {stem} has other parts; add {{ obj = \"{stem}\" }} to them")
        } else {
            format!("it is not used; name it after what it shows, such as {}.obj", likeliest(stem))
        };
        remarks.push(Remark::warning(path.display().to_string(), text));
    }
    for (name, model) in models {
        if !shown.contains(name) && obj_paths.get(name) != Some(&model.path) {
            let text =
                format!("the model {name} is not used; name it after what it shows, such as {}", likeliest(name));
            remarks.push(Remark::warning(model.path.display().to_string(), text));
        }
    }
    remarks
}
