//! Finds handlers that will never run, and events that nothing will hear. A script may make names
//! up as it runs, so these are only warnings.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::events::{self, MOMENTS};
use super::store::{Hook, Program};
use super::tokens::{Kind, Token, tokens};
use super::{ScriptError, limits};
use crate::game::Game;
use crate::wording::nearest;

/// What other engines call the moments.
const SYNONYMS: [(&str, &str); 6] = [
    ("draw", "frame"),
    ("init", "start"),
    ("main", "start"),
    ("render", "frame"),
    ("setup", "start"),
    ("update", "tick"),
];

/// How many tokens the first argument of `after` is taken to have at most.
const LONGEST_DELAY: usize = 64;

/// What a string is in a script for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Heard,
    Raised,
    Other,
}

/// The names that a game and all its scripts have for events.
struct Names<'a> {
    built_in: Vec<&'a str>,
    heard: BTreeSet<&'a str>,
    raised: BTreeSet<&'a str>,
    /// Any other string may be on its way to `on` or `raise`, or be compared in `received`.
    other: BTreeSet<&'a str>,
}

/// What is doubtful in those of a game's scripts that are new.
pub fn review(
    game: &Game,
    programs: &[Arc<Program>],
    is_new: impl Fn(&Program) -> bool,
) -> Vec<ScriptError> {
    let texts: Vec<_> = (programs.iter())
        .map(|it| tokens(it.script.source()))
        .collect();
    let strings_for = |wanted| {
        let all = texts.iter().flat_map(|text| strings(text));
        all.filter_map(move |(role, name, _)| (role == wanted).then_some(name))
    };
    let names = Names {
        built_in: MOMENTS.into_iter().chain(events::types(game)).collect(),
        heard: programs.iter().flat_map(|it| heard_by(it)).collect(),
        raised: strings_for(Role::Raised).collect(),
        other: strings_for(Role::Other).collect(),
    };
    let mut doubts = Vec::new();
    for (program, text) in programs.iter().zip(&texts).filter(|(it, _)| is_new(it)) {
        let events =
            strings(text).filter_map(|(role, name, line)| Some((line, names.doubt(role, name)?)));
        let functions = uncalled(text).filter_map(|it| Some((it.line, names.handler(it.text)?)));
        let found = events.chain(functions).take(limits::WARNINGS);
        doubts
            .extend(found.map(|(line, cause)| ScriptError::new(program.name(), Some(line), cause)));
    }
    doubts
}

impl<'a> Names<'a> {
    fn doubt(&self, role: Role, name: &str) -> Option<String> {
        if role == Role::Other || self.built_in.contains(&name) || self.other.contains(name) {
            return None;
        }
        if role == Role::Heard {
            return (!self.raised.contains(name)).then(|| match self.meant(name) {
                Some(meant) => format!("nothing raises {name:?}; did you mean {meant:?}?"),
                None => format!("nothing raises {name:?}"),
            });
        }
        // Rust may hear any name, so only what looks like a slip counts.
        let known = self
            .built_in
            .iter()
            .skip(MOMENTS.len())
            .chain(&self.heard)
            .copied();
        let meant = (!self.heard.contains(name)).then(|| nearest(name, known))??;
        Some(format!("no script hears {name:?}; did you mean {meant:?}?"))
    }

    /// What to say of a function that nothing calls, if it was meant to be a handler.
    fn handler(&self, function: &str) -> Option<String> {
        let starts_anew = |rest: &&str| rest.starts_with(|it: char| it.is_uppercase() || it == '_');
        let prefixed = function.strip_prefix("on").filter(starts_anew);
        let event = prefixed.unwrap_or(function).trim_start_matches('_');
        // Without the prefix, a name that is merely like an event's is most likely a helper's.
        let is_meant = |meant: &&str| {
            prefixed.is_some() || meant.eq_ignore_ascii_case(event) || synonym(event).is_some()
        };
        let advice = match self.meant(event).filter(is_meant) {
            Some(meant) => format!("did you mean `on({meant:?}, {function})`?"),
            None => prefixed.map(|_| "pass it to `on` or `onKey`".into())?,
        };
        Some(format!("nothing calls `{function}`; {advice}"))
    }

    fn meant(&self, name: &str) -> Option<&'a str> {
        let known = self.built_in.iter().chain(&self.raised).copied();
        synonym(name).or_else(|| nearest(name, known))
    }
}

fn synonym(name: &str) -> Option<&'static str> {
    let found = SYNONYMS
        .iter()
        .find(|(other, _)| other.eq_ignore_ascii_case(name));
    found.map(|(_, ours)| *ours)
}

fn heard_by(program: &Program) -> impl Iterator<Item = &str> {
    program.hooks.iter().filter_map(|hook| match hook {
        Hook::On(name) => Some(name.as_str()),
        _ => None,
    })
}

/// Each string, with what it is for and its line.
fn strings<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = (Role, &'a str, u32)> {
    tokens.iter().enumerate().filter_map(|(index, token)| {
        let name = token.quoted()?;
        let role = match argument_of(tokens, index) {
            Some(("on", 0)) => Role::Heard,
            Some(("raise" | "send", 0) | ("after", 1)) => Role::Raised,
            _ => Role::Other,
        };
        Some((role, name, token.line))
    })
}

/// The function that a token is a whole argument of, and which argument it is.
fn argument_of<'a>(tokens: &[Token<'a>], index: usize) -> Option<(&'a str, usize)> {
    let (depth, before) = (
        tokens[index].depth,
        &tokens[index.saturating_sub(LONGEST_DELAY)..index],
    );
    let is_whole = matches!(
        (before.last()?.text, tokens.get(index + 1)?.text),
        ("(" | ",", "," | ")")
    );
    let opening = before.iter().rposition(|it| it.depth < depth)?;
    let commas = before[opening..]
        .iter()
        .filter(|it| it.depth == depth && it.text == ",");
    let function = before[..opening].last()?.text;
    (is_whole && before[opening].text == "(").then(|| (function, commas.count()))
}

/// The top level's functions whose names occur nowhere else.
fn uncalled<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b Token<'a>> {
    let mut counts = FxHashMap::<&str, usize>::default();
    for word in tokens.iter().filter(|it| it.kind == Kind::Word) {
        *counts.entry(word.text).or_default() += 1;
    }
    let text = move |index: usize| tokens.get(index).map_or("", |it| it.text);
    let is_function = move |index: usize| {
        let before = [2, 1].map(|back| text(index.wrapping_sub(back)));
        let is_assigned = matches!(before, [_, "const" | "let" | "var"] | ["globalThis", "."]);
        match [1, 2, 3, 4].map(|on| text(index + on)) {
            ["(", ..] => before[1] == "function" && !["(", "=", ","].contains(&before[0]),
            ["=", "function", ..] | ["=", _, "=", ">"] => is_assigned,
            ["=", "(", ..] => {
                let after = tokens[index + 3..].iter().position(|it| it.depth == 0);
                is_assigned && after.is_some_and(|on| text(index + 4 + on) == "=")
            }
            _ => false,
        }
    };
    let is_lone = move |it: &Token<'_>| it.depth == 0 && counts.get(it.text) == Some(&1);
    (tokens.iter().enumerate())
        .filter(move |(index, it)| is_lone(it) && is_function(*index))
        .map(|(_, it)| it)
}
