//! From the bytes of the picture and font formats that are text, to characters.

use std::borrow::Cow;

/// UTF-8, unless a byte order mark says otherwise. SVG and BDF keep what matters in ASCII, so a
/// comment in an older encoding does no harm.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    #[cfg(feature = "image-files")]
    return encoding_rs::UTF_8.decode(bytes).0;
    #[cfg(not(feature = "image-files"))]
    String::from_utf8_lossy(bytes)
}

/// The character that `bytes` stand for in the encoding that the web calls `label`.
#[cfg(all(feature = "text", feature = "image-files"))]
pub(crate) fn legacy_character(label: &str, bytes: &[u8]) -> Option<char> {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes())?;
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    text.chars().next()
}

#[cfg(all(feature = "text", not(feature = "image-files")))]
pub(crate) fn legacy_character(_label: &str, _bytes: &[u8]) -> Option<char> {
    None
}
