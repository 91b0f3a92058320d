//! Turns `a ** b` into a call. QuickJS gives the operator to the C library, whose last bits differ
//! from one platform to the next, and has no hook for it.

use super::tokens::{Kind, Token, tokens};

const ASSIGNMENT: &str = "`**=` would differ between platforms: write `x = x ** y`";
const BRACES: &str = "what comes before `**` must be in round brackets";

/// What is known of the expression inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Where the latest operand began.
    operand: usize,
    /// The calls whose second argument has yet to end.
    unclosed: usize,
}

/// The same code on the same lines, with the prelude's `$power` for each `**`. It must compile.
/// An error is a line and a cause.
pub fn rewritten(code: &str) -> Result<String, (u32, &'static str)> {
    // Each is a place, how many bytes go there, and what comes instead.
    let mut edits: Vec<(usize, usize, &str)> = Vec::new();
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let tokens = tokens(code);
    for (index, token) in tokens.iter().enumerate() {
        let before = index.checked_sub(1).map(|index| &tokens[index]);
        match (token.text, before) {
            ("**=", _) => return Err((token.line, ASSIGNMENT)),
            ("**", Some(before)) if before.ends_operand => {
                edits.extend([(level.operand, 0, " $power("), (token.start, 2, ",")]);
                level.unclosed += 1;
            }
            ("**", _) => return Err((token.line, BRACES)),
            (_, Some(before)) if continues(before, token) => {}
            (_, Some(before)) if before.ends_operand || before.kind == Kind::Close => {
                edits.extend(level.close(before));
                level.operand = token.start;
            }
            _ => level.operand = token.start,
        }
        match token.kind {
            Kind::Open => outer.push(std::mem::take(&mut level)),
            Kind::Close => level = outer.pop().unwrap_or_default(),
            _ => {}
        }
    }
    edits.extend(
        tokens
            .last()
            .map(|last| level.close(last))
            .into_iter()
            .flatten(),
    );

    edits.sort_by_key(|(place, ..)| *place);
    let (mut exact, mut copied) = (String::with_capacity(code.len()), 0);
    for (place, removed, new) in edits {
        exact.extend([&code[copied.min(place)..place], new]);
        copied = place + removed;
    }
    Ok(exact + &code[copied..])
}

impl Level {
    fn close(
        &mut self,
        last: &Token<'_>,
    ) -> impl Iterator<Item = (usize, usize, &'static str)> + use<> {
        std::iter::repeat_n((last.end(), 0, ")"), std::mem::take(&mut self.unclosed))
    }
}

/// Whether two tokens are of one operand.
fn continues(before: &Token<'_>, token: &Token<'_>) -> bool {
    if !before.ends_operand {
        return matches!(before.kind, Kind::Dot | Kind::Step) || before.text == "new";
    }
    match token.kind {
        Kind::Dot => true,
        Kind::Step => token.ends_operand,
        Kind::Open | Kind::Text => token.text.starts_with(['(', '[', '`']),
        _ => false,
    }
}
