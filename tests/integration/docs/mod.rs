//! The Rust in the docs, and the kit's example.
//!
//! Each doctest would link the whole engine. So the snippets are ordinary code in these tests, and
//! the docs are held to that code.

#[expect(dead_code, reason = "its `main` opens a window")]
#[path = "../../../game/kit/examples/minimal.rs"]
mod minimal;
mod recipes;
mod snippets;

use std::{env, fs, path::PathBuf};

/// Where the snippets are compiled.
const SOURCES: [&str; 3] = [
    "tests/integration/docs/snippets.rs",
    "tests/integration/docs/recipes.rs",
    "editor/tests/editor/kit_alone.rs",
];

/// Indentation and blank lines may differ.
fn lines(text: &str) -> String {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|it| format!("{it}\n"))
        .collect()
}

#[test]
fn every_rust_snippet_in_the_docs_is_compiled() {
    let root = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("run the tests with cargo"))
        .join("..");
    let sources = SOURCES.map(|path| lines(&fs::read_to_string(root.join(path)).unwrap())).concat();
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let mut count = 0;
    for page in pages.chain([root.join("README.md")]) {
        for block in fs::read_to_string(&page).unwrap().split("```rust").skip(1) {
            let snippet = lines(block.split("```").next().unwrap());
            assert!(
                sources.contains(&snippet),
                "{page:?}: copy this to {}:\n{snippet}",
                SOURCES[0]
            );
            count += 1;
        }
    }
    assert!(count >= 5);
}
