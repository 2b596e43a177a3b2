//! No module uses one that `lib.rs` declares after it. Tests may, since they drive whole nodes.

use std::path::Path;

use walkdir::WalkDir;

/// The names that `lib.rs` exports, and the module of each.
const EXPORTS: [(&str, &str); 9] = [
    ("ApiError", "api"),
    ("ErrorKind", "api"),
    ("typescript_bindings", "api"),
    ("Error", "error"),
    ("Remedy", "error"),
    ("Result", "error"),
    ("Event", "events"),
    ("Progress", "home"),
    ("Node", "node"),
];

fn order() -> Vec<&'static str> {
    let declared =
        |line: &'static str| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';');
    include_str!("lib.rs").lines().filter_map(declared).collect()
}

/// The modules that paths from `crate::` lead into.
fn modules_used(source: &str) -> Vec<&str> {
    let paths = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths
        .filter_map(|path| {
            path.trim_start().split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
        })
        .filter(|name| !name.is_empty())
        .map(|name| EXPORTS.iter().find(|(export, _)| *export == name).map_or(name, |(_, module)| module))
        .collect()
}

#[test]
fn every_kind_of_path_is_noticed() {
    let source = "use crate::online::Peers; use crate::{Node, home::now,}; crate::matches::play()";
    assert_eq!(modules_used(source), ["online", "node", "home", "matches"]);
}

#[test]
fn no_module_uses_a_later_one() {
    let (root, order) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), order());
    let rank = |module: &str| order.iter().position(|known| *known == module);
    for file in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = file.strip_prefix(&root).unwrap().iter().next().unwrap_or_default().to_string_lossy();
        let is_test =
            file.iter().any(|part| ["tests", "tests.rs", "order.rs"].map(AsRef::as_ref).contains(&part));
        let Some(own) = rank(module.trim_end_matches(".rs")) else { continue };
        if is_test || file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let source = std::fs::read_to_string(&file).unwrap();
        for used in modules_used(source.split("#[cfg(test)]\nmod tests {").next().unwrap()) {
            assert!(rank(used).is_some_and(|used| used <= own), "{} uses `{used}`", file.display());
        }
    }
}
