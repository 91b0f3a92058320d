//! Enough of JavaScript's grammar to tell a script's code from its strings and comments. QuickJS
//! shows nobody what it has parsed.

/// The words after which an operand begins.
const PREFIXES: [&str; 14] = [
    "await",
    "case",
    "delete",
    "do",
    "else",
    "extends",
    "in",
    "instanceof",
    "new",
    "return",
    "throw",
    "typeof",
    "void",
    "yield",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A string, or a template with nothing in it, with its quotes.
    Text,
    /// A number or a regular expression.
    Literal,
    /// A bracket, or the start or the end of a template.
    Open,
    Close,
    /// `.` or `?.`
    Dot,
    /// `++` or `--`
    Step,
    /// Any other sign, one of the [`PREFIXES`], or the middle of a template.
    Operator,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its first byte, and its line, from 1.
    pub start: usize,
    pub line: u32,
    /// How many brackets are open around it.
    pub depth: usize,
    /// Whether an operator could follow it.
    pub ends_operand: bool,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// What is between its quotes, if it is a string.
    pub fn quoted(&self) -> Option<&'a str> {
        (self.text.get(1..self.text.len() - 1)).filter(|_| self.kind == Kind::Text)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    /// Around a value.
    Plain,
    /// Around a block or a condition, which a statement follows.
    Statement,
    Template,
}

/// The tokens of any text. They are right only for code that compiles.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut open) = (Vec::<Token<'_>>::new(), Vec::new());
    let (mut start, mut line) = (0, 1);
    while start < source.len() {
        let rest = &source[start..];
        let mut length = blank(rest);
        if length == 0 {
            let depth = open.len();
            let (kind, size, ends_operand) = next(rest, line, tokens.last(), &mut open);
            length = size;
            tokens.push(Token {
                kind,
                text: &rest[..length],
                start,
                line,
                depth: depth.min(open.len()),
                ends_operand,
            });
        }
        line += rest[..length].matches('\n').count() as u32;
        start += length;
    }
    tokens
}

/// The length of the space or the comment that `text` begins with.
fn blank(text: &str) -> usize {
    if text.starts_with("//") {
        text.find('\n').unwrap_or(text.len())
    } else if let Some(comment) = text.strip_prefix("/*") {
        comment.find("*/").map_or(text.len(), |end| end + 4)
    } else {
        run(text, |it| it.is_whitespace() || it == '\u{feff}')
    }
}

/// The kind and the length of the token that `text` begins with, and whether it ends an operand.
fn next(
    text: &str,
    line: u32,
    before: Option<&Token<'_>>,
    open: &mut Vec<Bracket>,
) -> (Kind, usize, bool) {
    let after_operand = before.is_some_and(|it| it.ends_operand);
    let is_after = |kind| before.is_some_and(|it| it.kind == kind);
    match text.as_bytes() {
        [b'"' | b'\'', ..] => (Kind::Text, string(text), true),
        [b'`', ..] => template(text, open),
        [b'}', ..] if open.last() == Some(&Bracket::Template) => template(text, open),
        [b'/', ..] if !after_operand => (Kind::Literal, regular_expression(text), true),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Literal, number(text), true),
        [sign @ (b'(' | b'[' | b'{'), ..] => {
            let is_condition = before.is_some_and(|it| {
                it.kind == Kind::Operator && ["if", "for", "while"].contains(&it.text)
            });
            open.push(match *sign == b'{' || is_condition {
                true => Bracket::Statement,
                false => Bracket::Plain,
            });
            (Kind::Open, 1, false)
        }
        [b')' | b']' | b'}', ..] => (Kind::Close, 1, open.pop() == Some(Bracket::Plain)),
        [b'.', b'.', b'.', ..] | [b'*', b'*', b'=', ..] => (Kind::Operator, 3, false),
        [b'*', b'*', ..] => (Kind::Operator, 2, false),
        [b'?', b'.', b'0'..=b'9', ..] => (Kind::Operator, 1, false),
        [b'?', b'.', ..] => (Kind::Dot, 2, false),
        [b'.', ..] => (Kind::Dot, 1, false),
        [b'+', b'+', ..] | [b'-', b'-', ..] => {
            let is_postfix = after_operand && before.is_some_and(|it| it.line == line);
            (Kind::Step, 2, is_postfix)
        }
        _ => match &text[..run(text, is_in_word)] {
            "" => (Kind::Operator, text.ceil_char_boundary(1), false),
            word if is_after(Kind::Dot) => (Kind::Word, word.len(), true),
            word @ ("if" | "for" | "while") => (Kind::Operator, word.len(), false),
            word if PREFIXES.contains(&word) || word == "of" && after_operand => {
                (Kind::Operator, word.len(), false)
            }
            word => (Kind::Word, word.len(), true),
        },
    }
}

fn is_in_word(it: char) -> bool {
    it.is_ascii_alphanumeric() || "_$#\\".contains(it) || !it.is_ascii() && !it.is_whitespace()
}

/// The length of the first characters, as far as they pass a test.
fn run(text: &str, mut test: impl FnMut(char) -> bool) -> usize {
    text.find(|it| !test(it)).unwrap_or(text.len())
}

/// The length up to and with the first character, after the opening one and outside any escape,
/// for which `ends` is true. It is also given the character before.
fn until(text: &str, mut ends: impl FnMut(char, char) -> bool) -> usize {
    let (mut characters, mut before) = (text.char_indices().skip(1), ' ');
    while let Some((place, it)) = characters.next() {
        if it == '\\' {
            characters.next();
        } else if ends(before, it) {
            return place + 1;
        }
        before = it;
    }
    text.len()
}

fn string(text: &str) -> usize {
    until(text, |_, it| text.starts_with(it))
}

/// From a backtick or the end of a substitution, to the next of either.
fn template(text: &str, open: &mut Vec<Bracket>) -> (Kind, usize, bool) {
    let length = until(text, |before, it| it == '`' || (before, it) == ('$', '{'));
    match (text.starts_with('`'), text[..length].ends_with('`')) {
        (true, true) => (Kind::Text, length, true),
        (false, false) => (Kind::Operator, length, false),
        (true, false) => {
            open.push(Bracket::Template);
            (Kind::Open, length, false)
        }
        (false, true) => {
            open.pop();
            (Kind::Close, length, true)
        }
    }
}

fn regular_expression(text: &str) -> usize {
    let mut in_class = false;
    let body = until(text, |_, it| {
        in_class = it == '[' || in_class && it != ']';
        it == '/' && !in_class
    });
    body + run(&text[body..], is_in_word)
}

fn number(text: &str) -> usize {
    let (is_hex, mut before) = (text.starts_with("0x") || text.starts_with("0X"), ' ');
    run(text, |it| {
        let in_exponent = !is_hex && "eE".contains(std::mem::replace(&mut before, it));
        it.is_ascii_alphanumeric() || "._".contains(it) || in_exponent && "+-".contains(it)
    })
}
