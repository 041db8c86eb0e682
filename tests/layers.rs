//! The architecture, held to by reading the source: what each folder may import, and what it may not touch.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// From the bottom up: each folder, and exactly the folders that it imports. Test code may import anything.
const IMPORTS: [(&str, &str); 24] = [
    ("math", ""),
    ("assets", "math"),
    ("terrain", "assets math"),
    ("sim", "assets math terrain"),
    ("pilot", "assets math sim terrain"),
    ("battle", "assets math pilot sim terrain"),
    ("view", "assets battle math pilot sim terrain"),
    ("session", "assets battle math pilot sim terrain view"),
    ("formats", "assets battle math pilot session sim terrain view"),
    ("robot", "assets pilot session sim terrain"),
    ("lab", "assets battle math pilot session sim terrain view"),
    ("net", "assets battle formats math pilot session sim terrain view"),
    ("raster", "math"),
    ("scene", "assets math raster sim terrain view"),
    ("audio", "assets math sim view"),
    ("gui", "assets math raster"),
    ("input", "assets math pilot"),
    ("hud", "assets battle gui input math pilot raster scene sim terrain view"),
    ("app", "assets audio battle formats gui hud input lab math net pilot raster scene session sim terrain view"),
    ("flags", "app assets battle formats pilot raster scene sim terrain"),
    ("browser", "app assets audio battle flags formats hud input lab net pilot raster scene session"),
    ("platform", "app assets audio formats input math net raster sim"),
    (
        "cli",
        "app assets audio battle flags formats gui input lab net pilot platform raster robot scene session sim terrain view",
    ),
    ("binding", "app assets cli lab pilot raster scene"),
];

/// Names that only some folders may use, whatever they import.
const RESERVED: [(&str, &str); 6] = [
    ("World", "sim pilot battle view session formats robot lab net"),
    ("Battle", "battle view session formats lab net app browser cli"),
    ("Session", "session formats lab net app browser cli"),
    ("fs File", "assets audio platform cli"),
    ("Instant thread process env", "robot audio platform cli"),
    ("rayon", "assets sim lab raster scene hud app platform cli"),
];

/// A module's path from the crate's root.
type Module = Vec<String>;

/// What one file says, leaving out its tests.
#[derive(Default)]
struct Source {
    /// These are the paths in its code and its private imports.
    paths: Vec<Vec<String>>,
    /// These are what it imports or passes on, each under its name here.
    uses: Vec<(String, Vec<String>)>,
    children: Vec<String>,
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let mentions_test = |list: &syn::MetaList| {
        let words = list.tokens.to_string();
        !words.starts_with("any") && words.split(|it: char| !it.is_alphabetic()).any(|it| it == "test")
    };
    attributes.iter().any(|it| it.path().is_ident("cfg") && it.meta.require_list().is_ok_and(mentions_test))
}

fn flatten(tree: &syn::UseTree, path: Vec<String>, found: &mut Vec<(String, Vec<String>)>) {
    let with = |name: &syn::Ident| {
        path.iter().cloned().chain(Some(name.to_string()).filter(|it| it != "self")).collect::<Vec<_>>()
    };
    match tree {
        syn::UseTree::Path(it) => flatten(&it.tree, with(&it.ident), found),
        syn::UseTree::Group(it) => it.items.iter().for_each(|it| flatten(it, path.clone(), found)),
        syn::UseTree::Name(it) => found.push((with(&it.ident).pop().unwrap(), with(&it.ident))),
        syn::UseTree::Rename(it) => found.push((it.rename.to_string(), with(&it.ident))),
        syn::UseTree::Glob(_) => found.push(("*".into(), path)),
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if !is_for_tests(&item.attrs) {
            self.children.extend(item.content.is_none().then(|| item.ident.to_string()));
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_fn(self, item);
        }
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        if !is_for_tests(&item.attrs) {
            visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if !is_for_tests(&item.attrs) {
            let first = self.uses.len();
            flatten(&item.tree, Vec::new(), &mut self.uses);
            self.paths.extend(self.uses[first..].iter().map(|it| it.1.clone()));
        }
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }
}

fn parse(module: &Module) -> syn::File {
    let base = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module.join("/"));
    let file = [base.with_extension("rs"), base.join("mod.rs"), base.join("lib.rs")]
        .into_iter()
        .find(|it| it.is_file())
        .unwrap();
    syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap()
}

fn read(module: Module, sources: &mut BTreeMap<Module, Source>) {
    let mut source = Source::default();
    source.visit_file(&parse(&module));
    for child in &source.children {
        read([&module[..], std::slice::from_ref(child)].concat(), sources);
    }
    sources.insert(module, source);
}

fn sources() -> BTreeMap<Module, Source> {
    let mut sources = BTreeMap::new();
    read(Vec::new(), &mut sources);
    sources
}

/// Finds the file that defines what a path names, through any re-exports. There is none for another crate's.
fn home_of(path: &[String], from: &[String], sources: &BTreeMap<Module, Source>) -> Option<Module> {
    let mut module = from.to_vec();
    for (place, name) in path.iter().enumerate() {
        let source = &sources[&module];
        match name.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            _ if source.children.contains(name) => module.push(name.clone()),
            _ => {
                return match source.uses.iter().find(|it| it.0 == *name && it.1[0] != *name) {
                    Some((_, target)) => home_of(&[target, &path[place + 1..]].concat(), &module, sources),
                    None => (place > 0).then_some(module),
                };
            }
        }
    }
    Some(module)
}

fn imports_by_file() -> BTreeMap<Module, BTreeSet<Module>> {
    let sources = sources();
    let homes =
        |module: &Module, source: &Source| source.paths.iter().filter_map(|it| home_of(it, module, &sources)).collect();
    sources
        .iter()
        .filter(|it| !it.0.is_empty())
        .map(|(module, source)| (module.clone(), homes(module, source)))
        .collect()
}

#[test]
fn each_folder_imports_exactly_what_is_listed_and_only_from_below() {
    let mut found: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (module, homes) in imports_by_file() {
        found
            .entry(module[0].clone())
            .or_default()
            .extend(homes.iter().map(|it| it[0].clone()).filter(|it| *it != module[0]));
    }
    assert_eq!(found.len(), IMPORTS.len());
    for (place, (folder, listed)) in IMPORTS.into_iter().enumerate() {
        assert_eq!(Vec::from_iter(found[folder].iter().cloned()).join(" "), listed, "{folder}");
        assert!(listed.split_whitespace().all(|name| IMPORTS[..place].iter().any(|it| it.0 == name)), "{folder}");
    }
}

#[test]
fn the_world_the_disk_and_the_clock_are_named_only_where_they_belong() {
    for (module, source) in sources().into_iter().filter(|it| !it.0.is_empty()) {
        for (names, folders) in RESERVED.into_iter().filter(|it| it.1.split(' ').all(|it| it != module[0])) {
            // The transport has a session of its own.
            let path = source
                .paths
                .iter()
                .filter(|it| it[0] != "web_transport_quinn")
                .find(|path| names.split(' ').any(|name| path.iter().take(3).any(|it| it == name)));
            assert!(path.is_none(), "{} names {path:?}, which is only for {folders}", module.join("/"));
        }
    }
}

/// Lists the files that lead back to themselves. A file may extend a type of a `mod.rs` above it, which is no circle.
fn circles(imports: &BTreeMap<Module, BTreeSet<Module>>) -> Vec<String> {
    let leads_back = |start: &Module| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(imports[module].iter().filter(|&it| !module.starts_with(it) && seen.insert(it)));
        }
        seen.contains(start)
    };
    imports.keys().filter(|it| leads_back(it)).map(|it| it.join("/")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = imports_by_file();
    assert_eq!(circles(&imports), [""; 0]);
    // The guns import the state through a re-export, so the reverse import must be found out.
    let [world, guns] =
        ["sim/world", "sim/weapons/guns"].map(|it| it.split('/').map(str::to_owned).collect::<Module>());
    imports.get_mut(&world).unwrap().insert(guns);
    assert_eq!(circles(&imports), ["sim/weapons/guns", "sim/weapons/outlook", "sim/world"]);
}

/// Collects the fields and methods that are declared with a visibility short of `pub`, and those that are used.
#[derive(Default)]
struct Members {
    public: BTreeSet<String>,
    restricted: BTreeSet<String>,
    used: BTreeSet<String>,
}

impl Members {
    fn declare(&mut self, name: &syn::Ident, visibility: &syn::Visibility) {
        let is_restricted = matches!(visibility, syn::Visibility::Restricted(_));
        if is_restricted { &mut self.restricted } else { &mut self.public }.insert(name.to_string());
    }

    fn of(folder: &str, leaves_out: &[&str]) -> Self {
        let mut members = Self::default();
        for module in sources().into_keys().filter(|it| it.first().is_some_and(|it| it == folder)) {
            if !module.last().is_some_and(|it| leaves_out.contains(&it.as_str())) {
                members.visit_file(&parse(&module));
            }
        }
        members
    }
}

impl Visit<'_> for Members {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_field(&mut self, field: &syn::Field) {
        field.ident.iter().for_each(|it| self.declare(it, &field.vis));
    }

    fn visit_impl_item_const(&mut self, item: &syn::ImplItemConst) {
        self.declare(&item.ident, &item.vis);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.declare(&item.sig.ident, &item.vis);
        // `fits` checks a pilot from a save against the world, and is no part of flying.
        if item.sig.ident != "fits" {
            visit::visit_impl_item_fn(self, item);
        }
    }

    fn visit_member(&mut self, member: &syn::Member) {
        if let syn::Member::Named(name) = member {
            self.used.insert(name.to_string());
        }
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.used.insert(call.method.to_string());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let is_of_a_type = |pair: &&[&syn::PathSegment]| pair[0].ident.to_string().starts_with(char::is_uppercase);
        self.used
            .extend(Vec::from_iter(&path.segments).windows(2).filter(is_of_a_type).map(|it| it[1].ident.to_string()));
    }
}

#[test]
fn the_built_in_pilots_read_nothing_that_a_users_pilot_cannot() {
    let pilots = Members::of("pilot", &["observation"]);
    let world = ["sim", "terrain", "assets"].map(|it| Members::of(it, &[]));
    let is_public = |name: &String| {
        world.iter().chain([&pilots]).any(|it| it.public.contains(name)) || pilots.restricted.contains(name)
    };
    let private: Vec<_> =
        world.iter().flat_map(|it| it.restricted.intersection(&pilots.used)).filter(|it| !is_public(it)).collect();
    assert_eq!(private, [""; 0]);
}
