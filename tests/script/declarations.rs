//! `repaint.d.ts` declares just what there is.

use std::collections::BTreeSet;

use repaint::script::DECLARATIONS;

use crate::rig::Rig;

/// Prints each name that the language itself does not define, with its interface.
const SURVEY: &str = r#"
    const standard = /^([A-Z$]|parse|is|(de|en)codeURI|(un)?escape$|undefined$|globalThis$)/;
    const list = (home, it) => Object.getOwnPropertyNames(it).forEach((key) => print(`${home}.${key}`));
    on("start", () => {
        for (const name of Object.getOwnPropertyNames(globalThis).filter((it) => !standard.test(it))) {
            print(name);
            if (typeof globalThis[name] == "object") list(name[0].toUpperCase() + name.slice(1), globalThis[name]);
        }
        list("Thing", Object.getPrototypeOf(spawn()));
    });
    try { behaviour("a", { wrong() {} }); } catch ({ message }) {
        message.split("use one of ")[1].split(", ").forEach((hook) => print(`Hooks.${hook}`));
    }
"#;

fn declared() -> BTreeSet<String> {
    let word = |text: &str| {
        text.split(|it: char| !it.is_alphanumeric())
            .next()
            .unwrap()
            .to_owned()
    };
    let (mut names, mut home) = (BTreeSet::new(), None);
    for line in DECLARATIONS.lines() {
        if let Some(rest) = line.strip_prefix("interface ") {
            home = match word(rest).as_str() {
                "Point" | "Handlers" => None,
                "Appearance" | "Fields" => Some("Thing".to_owned()),
                other => Some(other.to_owned()),
            };
        } else if let Some(rest) = line.strip_prefix("declare ") {
            names.insert(word(rest.split_once(' ').unwrap().1));
        } else if let (Some(home), Some(member)) = (&home, line.strip_prefix("  ")) {
            let prefixes = ["readonly ", "get ", "set "].into_iter();
            let name =
                word(prefixes.fold(member, |rest, it| rest.strip_prefix(it).unwrap_or(rest)));
            names.extend((!name.is_empty()).then(|| format!("{home}.{name}")));
        } else {
            home = None;
        }
    }
    names
}

#[test]
fn the_declarations_match_the_api() {
    let (declared, real) = (declared(), BTreeSet::from_iter(Rig::new(SURVEY).said()));
    let differing: Vec<_> = declared.symmetric_difference(&real).collect();
    assert!(differing.is_empty() && real.len() > 100, "{differing:?}");
}
