//! The line that `--stats` prints for each frame.

use std::time::Duration;

use repaint::{Rect, Stats};

/// One JSON object. `time` is what applying the changes and rendering took.
pub fn line(frame: u64, sections: &[Rect], stats: Stats, time: Duration) -> String {
    let sections: Vec<_> = sections.iter().map(|section| section.to_array()).collect();
    let Stats {
        painted,
        copied,
        nodes_visited,
        ..
    } = stats;
    let micros = time.as_secs_f64() * 1e6;
    format!(
        "{{\"frame\": {frame}, \"sections\": {sections:?}, \"painted\": {painted}, \
         \"copied\": {copied}, \"nodes_visited\": {nodes_visited}, \"micros\": {micros:.2}}}"
    )
}
