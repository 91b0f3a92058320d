//! Saying where in a script an exception came from, and what it means.

use rquickjs::{Coerced, Error, FromJs, Value as Js};

use crate::script::{Script, limits};

/// A line, if it is known, and a cause.
pub type Fault = (Option<u32>, String);

pub fn describe(script: &Script, error: Error, thrown: &Js<'_>) -> Fault {
    if !error.is_exception() {
        return (None, error.to_string());
    }
    let stack = thrown
        .as_object()
        .and_then(|it| it.get::<_, String>("stack").ok());
    let line = stack.and_then(|stack| {
        let (_, place) = stack.split_once(&format!("{}:", file_of(script.name())))?;
        place
            .split(|character: char| !character.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    });
    let text = Coerced::<String>::from_js(thrown.ctx(), thrown.clone());
    let text = text.map_or_else(|_| "an exception".into(), |text| text.0);
    // Looking at it may have thrown another.
    thrown.ctx().catch();
    let line = match thrown.is_uncatchable_error() {
        true => line.map(|line| line_of_loop(script.source(), line)),
        false => line,
    };
    let mut cause = text.strip_prefix("Error: ").unwrap_or(&text).to_owned();
    cause.truncate(cause.floor_char_boundary(limits::LINE_BYTES / 4));
    if cause.ends_with("is read-only") || cause.ends_with("is not extensible") {
        cause += ": what the top level made, and copies of fields, are frozen; \
                      keep what changes in `state`";
    }
    (line, cause)
}

/// What QuickJS is told that a script's file is.
pub fn file_of(name: &str) -> String {
    name.replace('\0', " ")
}

/// Stopped as it goes round a loop, QuickJS names the last expression before the loop.
fn line_of_loop(source: &str, line: u32) -> u32 {
    let loops = |text: &str| {
        let mut words = text.split(|it: char| !it.is_alphanumeric());
        !text.starts_with("//") && words.any(|word| matches!(word, "for" | "while" | "do"))
    };
    let has_no_place = |text: &str| {
        let openings = ["//", "/*", "*", "let ", "const ", "var ", "try"];
        text.chars().all(|it| "{};".contains(it)) || openings.iter().any(|it| text.starts_with(it))
    };
    let lines = (1..).zip(source.lines().map(str::trim));
    let mut lines = lines.skip_while(|(number, _)| *number < line);
    match lines.find(|(number, text)| loops(text) || *number > line && !has_no_place(text)) {
        Some((number, text)) if loops(text) => number,
        _ => line,
    }
}
