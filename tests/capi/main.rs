//! Keeps the C header current. The functions themselves are tested from C: see `run.sh`.
#![cfg(feature = "capi")]

use std::path::Path;

use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule};

const PREAMBLE: &str = "\
/* repaint: a retained 2D scene that re-renders only what changed. See docs/c-api.md.
 *
 * Handles are numbers, and every use is checked: a null (zeroed), freed or stale one gets an error.
 * Other pointers must be null or point to what their comment says, which nothing else may change
 * during the call. A failed call changes nothing, and zeroes the handle or struct that it gives.
 * Any thread may call any function; calls on one scene or renderer take turns.
 *
 * Generated from src/capi by `REPAINT_BLESS=1 cargo test --features capi --test capi`.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */";

/// In the order in which a reader wants them.
const FILES: [&str; 9] = [
    "status", "values", "scene", "tick", "node", "setters", "picture", "renderer", "render",
];

fn generate(root: &Path) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut config = Config {
        language: Language::C,
        header: Some(PREAMBLE.into()),
        include_guard: Some("REPAINT_H".into()),
        after_includes: Some(format!("\n#define REPAINT_VERSION \"{version}\"")),
        documentation_style: DocumentationStyle::C99,
        cpp_compat: true,
        usize_is_size_t: true,
        ..Config::default()
    };
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;

    let mut builder = Builder::new().with_config(config);
    for file in FILES {
        builder = builder.with_src(root.join(format!("src/capi/{file}.rs")));
    }
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header)
        .unwrap()
        .replace("REPAINT_STATUS_", "REPAINT_")
}

#[test]
fn the_header_is_what_the_source_generates() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (path, generated) = (root.join("assets/c/repaint.h"), generate(root));
    if std::env::var_os("REPAINT_BLESS").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap();
    assert!(
        kept.lines().eq(generated.lines()),
        "run this again with REPAINT_BLESS=1"
    );

    let sources = std::fs::read_dir(root.join("src/capi")).unwrap();
    let sources = sources.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    for source in sources {
        for export in source.split("extern \"C\" fn ").skip(1) {
            let name = &export[..=export.find('(').unwrap()];
            assert!(kept.contains(name), "FILES lacks the file of {name}");
        }
    }
}
