//! The layers that no crate boundary enforces, as `docs/architecture.md` describes them.

// Clippy allows it in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used)]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{UseTree, visit::Visit};

/// A module's path from its crate's root, or another crate's name and then a path in it.
type ModulePath = Vec<String>;

struct Source {
    /// Its crate's `src` folder, from the workspace.
    root: PathBuf,
    module: ModulePath,
    /// Every path that it names, with `crate` and `super` resolved.
    names: Vec<ModulePath>,
}

const CRATES: [&str; 11] = [
    "common",
    "common/class-list",
    "common/engines",
    "common/tls",
    "migration",
    "server",
    "server/core",
    "server/store",
    "gtk-client",
    "gtk-client/model",
    "gtk-client/sound",
];

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// All of a crate but its tests, which may use anything.
fn sources(package: &str) -> Vec<Source> {
    let root = workspace().join(package).join("src");
    let mut folders = vec![root.clone()];
    let mut sources = Vec::new();
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.file_stem().is_some_and(|stem| stem == "tests" || stem == "testing") {
                continue;
            } else if path.is_dir() {
                folders.push(path);
                continue;
            } else if path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            let parts = path.strip_prefix(&root).unwrap().with_extension("");
            let mut module: ModulePath = parts.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
            module.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
            sources.push(Source::read(root.clone(), module, &fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}

impl Source {
    fn read(root: PathBuf, module: ModulePath, text: &str) -> Self {
        let mut source = Self { root, module, names: Vec::new() };
        source.visit_file(&syn::parse_file(text).unwrap());
        source
    }

    fn note(&mut self, written: ModulePath) {
        let ups = written.iter().take_while(|part| *part == "super").count();
        self.names.push(match written[0].as_str() {
            "crate" => written[1..].to_vec(),
            "super" => [&self.module[..self.module.len() - ups], &written[ups..]].concat(),
            child if self.root.join(self.module.join("/")).join(format!("{child}.rs")).exists() => {
                [&self.module[..], &written].concat()
            }
            _ => written,
        });
    }

    fn note_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.note(with(&name.ident)),
            UseTree::Rename(rename) => self.note(with(&rename.ident)),
            UseTree::Glob(_) => self.note(prefix.to_vec()),
            UseTree::Group(group) => {
                for item in &group.items {
                    self.note_tree(prefix, item);
                }
            }
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if item.ident != "tests" {
            self.module.push(item.ident.to_string());
            syn::visit::visit_item_mod(self, item);
            self.module.pop();
        }
    }
}

/// For each module, the siblings that it or anything within it names.
fn imports(sources: &[Source]) -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let is_module = |path: &[String]| sources.iter().any(|source| source.module.starts_with(path));
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for Source { module, names, .. } in sources {
        for name in names {
            let fork = module.iter().zip(name).position(|(own, other)| own != other);
            if let Some(fork) = fork.filter(|&fork| is_module(&name[..=fork])) {
                imports.entry(module[..=fork].to_vec()).or_default().insert(name[..=fork].to_vec());
            }
        }
    }
    imports
}

/// The modules that import themselves by way of others. The files of one folder may, since they are one part.
fn on_a_circle(sources: &[Source]) -> Vec<String> {
    let imports = imports(sources);
    let is_part = |path: &ModulePath| {
        path.len() == 1
            || sources[0].root.join(path.join("/")).is_dir()
            || ["actors", "features"].contains(&path[path.len() - 2].as_str())
    };
    let reaches_itself = |start: &ModulePath| {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(module) = open.pop() {
            open.extend(imports.get(module).into_iter().flatten().filter(|&next| seen.insert(next)));
        }
        seen.contains(start)
    };
    imports.keys().filter(|module| is_part(module) && reaches_itself(module)).map(|module| module.join("::")).collect()
}

#[test]
fn no_folder_of_any_crate_lies_on_a_circle_of_imports() {
    let circles = CRATES.map(|package| (package, on_a_circle(&sources(package))));
    assert!(circles.iter().all(|(_, modules)| modules.is_empty()), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let source = |module: &str, text| Source::read(PathBuf::new(), module.split('/').map(Into::into).collect(), text);
    let sources = [
        source("a/deep", "use super::super::b::{x, y::Z};"),
        source("b", "fn f() { crate::c::g() }"),
        source("c", "use crate::{a::*, d as e};"),
        source("d", "mod tests { use crate::c; }"),
    ];
    assert_eq!(on_a_circle(&sources), ["a", "b", "c"]);
}

#[test]
fn no_actor_imports_another() {
    let imports = imports(&sources("server"));
    let between_actors = imports.iter().filter(|(module, _)| module.len() == 2 && module[0] == "actors");
    assert_eq!(Vec::from_iter(between_actors), []);
}

#[test]
fn each_folder_imports_only_those_below_it() {
    let server = ["cli", "app", "http", "actors", "cluster", "accounts", "bus", "runtime"];
    let client = ["commands", "app", "features", "games", "ui", "client", "net", "storage", "i18n"];
    for (package, layers) in [("server", &server[..]), ("gtk-client", &client)] {
        let depth = |module: &ModulePath| layers.iter().position(|layer| *layer == module[0]).unwrap();
        for (module, imported) in imports(&sources(package)).iter().filter(|(module, _)| module.len() == 1) {
            assert!(imported.iter().all(|other| depth(other) > depth(module)), "{module:?} imports {imported:?}");
        }
    }
}

#[test]
fn the_store_names_no_wire_type() {
    for Source { module, names, .. } in sources("server/store") {
        let is_wire = |name: &&ModulePath| {
            name.len() > 1 && name[0] == "hoilang_common" && ["api", "protocol"].contains(&name[1].as_str())
        };
        assert_eq!(names.iter().find(is_wire), None, "in {module:?}");
    }
}
