//! No two top-level modules of a crate import each other, directly or through others.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

fn children(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A module's source, without comments and unit tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        return children(path)
            .iter()
            .filter(|it| !it.ends_with("tests.rs"))
            .map(|it| code(it))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let lines = text.lines().take_while(|line| *line != "mod tests {");
    lines.filter_map(|line| line.split("//").next()).collect::<Vec<_>>().join("\n")
}

/// Each name in the paths that start with `root`, paired with the first name after `root`.
fn paths<'a>(code: &'a str, root: &str) -> Vec<(&'a str, &'a str)> {
    let mut found = Vec::new();
    for path in code.split(root).skip(1) {
        let (mut depth, mut first) = (0, "");
        for piece in path.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let (name, end) = piece.split_at(piece.char_indices().last().unwrap().0);
            if !name.is_empty() {
                first = if first.is_empty() { name } else { first };
                found.push((name, first));
            }
            match end {
                "{" => depth += 1,
                "}" => depth -= 1,
                "," if depth == 1 && path.starts_with('{') => first = "",
                _ => {}
            }
            if depth <= 0 && end != ":" {
                break;
            }
        }
    }
    found
}

/// The modules in `src` that can reach themselves through their imports.
fn modules_in_cycles(src: &Path) -> Vec<String> {
    let lib = code(&src.join("lib.rs"));
    let exported_from = BTreeMap::from_iter(paths(&lib, "self::"));
    let mut reach = BTreeMap::new();
    for path in children(src).into_iter().filter(|it| !it.ends_with("lib.rs")) {
        let (name, code) = (path.file_stem().unwrap().to_str().unwrap(), code(&path));
        let firsts = paths(&code, "crate::").into_iter().map(|(_, first)| first);
        let modules = firsts.map(|first| *exported_from.get(first).unwrap_or(&first));
        let others: BTreeSet<_> = modules.filter(|it| *it != name).map(str::to_owned).collect();
        reach.insert(name.to_owned(), others);
    }
    for via in reach.clone().into_keys() {
        let onward = reach[&via].clone();
        for reached in reach.values_mut().filter(|it| it.contains(&via)) {
            reached.extend(onward.clone());
        }
    }
    reach.into_iter().filter(|(name, reached)| reached.contains(name)).map(|it| it.0).collect()
}

#[test]
fn no_crate_has_an_import_cycle() {
    let top = children(Path::new(".."));
    let folders = top.iter().flat_map(|it| children(it)).chain(top.clone());
    let crates: Vec<_> = folders.filter(|it| it.join("src/lib.rs").exists()).collect();
    assert!(crates.len() >= 9, "{crates:?}");
    for folder in crates {
        assert_eq!(modules_in_cycles(&folder.join("src")), [""; 0], "{}", folder.display());
    }
}

#[test]
fn cycle_through_a_re_export_and_a_third_module_is_found() {
    let src = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "pub use self::{a::{One, Two}, d::Four};"),
        ("a.rs", "use crate::{b::{self, d}, e};"),
        ("b.rs", "fn f() { crate::c::g(d); } // crate::d"),
        ("c.rs", "use crate::Two;"),
        ("d.rs", "use crate::a;"),
    ] {
        fs::write(src.path().join(file), text).unwrap();
    }
    assert_eq!(modules_in_cycles(src.path()), ["a", "b", "c"]);
}
