//! The notation of tunes.

use std::ops::Range;

use super::SoundError;

pub(super) struct Note {
    pub pitch: f32,
    pub steps: Range<usize>,
}

/// The notes of a score, and its length in steps.
pub(super) fn parse(score: &str) -> Result<(Vec<Note>, usize), SoundError> {
    let words = score.split(|letter: char| letter.is_whitespace() || letter == '|');
    let (mut notes, mut step) = (Vec::<Note>::new(), 0);
    for word in words.filter(|word| !word.is_empty()) {
        let steps = step..step + 1;
        match word {
            "." => {}
            "-" => {
                let latest_first = notes.iter_mut().rev();
                let sounding = latest_first.take_while(|note| note.steps.end == step);
                sounding.for_each(|note| note.steps.end += 1);
            }
            chord => {
                for name in chord.split('+') {
                    let pitch = pitch(name).ok_or_else(|| SoundError::Note {
                        step: step + 1,
                        word: word.into(),
                    })?;
                    let steps = steps.clone();
                    notes.push(Note { pitch, steps });
                }
            }
        }
        step += 1;
    }
    Ok((notes, step))
}

fn pitch(name: &str) -> Option<f32> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let letter = letter.to_ascii_uppercase();
    let mut scale = "CDEFGAB".bytes().zip([0, 2, 4, 5, 7, 9, 11]);
    let (_, semitone) = scale.find(|&(name, _)| name == letter)?;
    let octave = char::from(octave).to_digit(10)? as i32;
    let above_a4 = (octave - 4) * 12 + semitone + accidental - 9;
    Some(440.0 * libm::exp2f(above_a4 as f32 / 12.0))
}
