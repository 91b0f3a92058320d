//! Telling people what is wrong with what they wrote, and what they probably meant.

const MOST_LISTED: usize = 16;
const MOST_COMPARED: usize = 2000;

/// Keeps a message short whatever the input was.
pub(crate) fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// The one of the `known` names that was probably meant, if any is like enough.
pub(crate) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let wrong = shortened(wrong).to_lowercase();
    let likeness = |name: &str| {
        let name = shortened(name).to_lowercase();
        let is_part = wrong.len() > 3 && name.split('_').any(|part| part == wrong);
        strsim::normalized_damerau_levenshtein(&wrong, &name).max(0.6 * f64::from(is_part))
    };
    let rated = (known.into_iter().take(MOST_COMPARED)).map(|name| (likeness(name), name));
    let (likeness, name) = rated.min_by(|a, b| b.0.total_cmp(&a.0))?;
    (likeness >= 0.6).then_some(name)
}

/// Says that `wrong` is no known `thing`, and which of the `known` ones was probably meant.
pub(crate) fn unknown<'a>(
    thing: &str,
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().take(MOST_COMPARED).collect();
    let fault = format!("unknown {thing} {:?}", shortened(wrong));
    match nearest(wrong, known.iter().copied()) {
        Some(name) => format!("{fault}; did you mean {name:?}?"),
        None if thing != "id" && (1..=MOST_LISTED).contains(&known.len()) => {
            format!("{fault}; use one of {}", known.join(", "))
        }
        None => fault,
    }
}

/// One of serde's messages, in the words of JSON and of a readable length.
pub(crate) fn reworded(message: &str) -> String {
    if message.starts_with("unknown field") {
        let mut names = message.split('`').skip(1).step_by(2);
        return unknown("key", names.next().unwrap_or_default(), names);
    }
    let message = match (
        message.floor_char_boundary(200),
        message.rfind(", expected"),
    ) {
        (cut, Some(rest)) if cut < rest => format!("{}...{}", &message[..cut], &message[rest..]),
        _ => message.into(),
    };
    [
        ("invalid type: sequence", "invalid type: array"),
        ("invalid type: map", "invalid type: object"),
        ("expected a sequence", "expected an array"),
        ("missing field", "missing key"),
    ]
    .iter()
    .fold(message, |message, (from, to)| message.replacen(from, to, 1))
}
