//! From the bytes of the picture and font formats that are text, to characters.

use std::borrow::Cow;

/// UTF-8, unless a byte order mark says otherwise. SVG and BDF keep what matters in ASCII, so a
/// comment in an older encoding does no harm.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The character that `bytes` stand for in the encoding that the web calls `label`.
#[cfg(feature = "text")]
pub(crate) fn legacy_character(label: &str, bytes: &[u8]) -> Option<char> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes())?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    text.chars().next()
}
