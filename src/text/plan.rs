//! Shaping a run of one face, script and direction.

use harfrust::{
    Buffer, BufferFlags, ContentType, Direction, Feature, Font, Script, ShapeOptions, ShapePlan,
    ShaperFont, Tag,
};

use super::shape::Shaped;

/// What is known of an ASCII character.
#[derive(Clone, Copy)]
enum Letter {
    Untried,
    /// No rule of the font that starts from it looks at its neighbours.
    Alone(Shaped),
    Contextual,
}

pub(super) struct Plan {
    rules: ShapePlan,
    script: Script,
    direction: Direction,
    features: Vec<Feature>,
    letters: Box<[Letter; 128]>,
}

impl Plan {
    pub fn new(font: &Font, script: Script, right_to_left: bool, tabular: bool) -> Self {
        let direction = match right_to_left {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        };
        let features = Vec::from_iter(tabular.then(|| Feature::new(Tag::new(b"tnum"), 1, ..)));
        let is_latin = script == Script::LATIN && !right_to_left;
        let letter = |byte: usize| match byte as u8 {
            b' '..=b'~' if is_latin => Letter::Untried,
            _ => Letter::Contextual,
        };
        Self {
            rules: ShapePlan::new(font, direction, Some(script), None, &features),
            script,
            direction,
            features,
            letters: Box::new(std::array::from_fn(letter)),
        }
    }

    /// Appends the glyphs of `text`, with clusters from `start`, if each character is shaped the
    /// same wherever it stands. In most fonts that holds for numbers, which change most often.
    pub fn spell(
        &mut self,
        font: &Font,
        text: &str,
        start: u32,
        buffer: &mut Buffer,
        out: &mut Vec<Shaped>,
    ) -> bool {
        let first = out.len();
        for (byte, cluster) in text.bytes().zip(start..) {
            let place = usize::from(byte.min(127));
            if let Letter::Untried = self.letters[place] {
                self.letters[place] = self.try_alone(font, byte, buffer);
            }
            let Letter::Alone(shaped) = self.letters[place] else {
                out.truncate(first);
                return false;
            };
            out.push(Shaped { cluster, ..shaped });
        }
        true
    }

    #[cold]
    fn try_alone(&self, font: &Font, byte: u8, buffer: &mut Buffer) -> Letter {
        buffer.clear();
        buffer.push(byte.into(), 0);
        let mut glyphs = Vec::new();
        self.shape_with(
            font,
            buffer,
            BufferFlags::PRODUCE_UNSAFE_TO_CONCAT,
            &mut glyphs,
        );
        match (&glyphs[..], buffer.glyph_infos()) {
            ([shaped], [info]) if !info.unsafe_to_concat() => Letter::Alone(*shaped),
            _ => Letter::Contextual,
        }
    }

    /// Appends the glyphs of the characters in `buffer`, in reading order.
    pub fn shape(&self, font: &Font, buffer: &mut Buffer, out: &mut Vec<Shaped>) {
        self.shape_with(font, buffer, BufferFlags::empty(), out);
    }

    fn shape_with(
        &self,
        font: &Font,
        buffer: &mut Buffer,
        flags: BufferFlags,
        out: &mut Vec<Shaped>,
    ) {
        buffer.set_content_type(Some(ContentType::Unicode));
        buffer.set_direction(self.direction);
        buffer.set_script(Some(self.script));
        buffer.set_flags(flags);
        let options = ShapeOptions::new()
            .plan(Some(&self.rules))
            .features(&self.features);
        if buffer.is_empty() || harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            return;
        }

        let em = 1.0 / f32::from(font.units_per_em().max(1));
        let first = out.len();
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        out.extend(glyphs.map(|(info, position)| Shaped {
            face: 0,
            glyph: info.glyph_id as u16,
            cluster: info.cluster,
            advance: position.x_advance as f32 * em,
            offset: [position.x_offset as f32 * em, position.y_offset as f32 * em],
            level: 0,
            in_pixels: false,
        }));
        if self.direction == Direction::RightToLeft {
            out[first..].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::font::Shapes;
    use super::*;

    /// How many of the words were spelt, all of them as the shaper has them.
    fn spelt_as_shaped(font: &crate::Font, tabular: bool, words: &[String]) -> usize {
        let Shapes::Outlines(outlines) = font.shapes() else {
            panic!("a pixel font is not shaped");
        };
        let (font, mut buffer) = (&outlines.shaper, Buffer::default());
        let mut plan = Plan::new(font, Script::LATIN, false, tabular);
        let is_spelt = |word: &&String| {
            let (mut spelt, mut shaped) = (Vec::new(), Vec::new());
            if !plan.spell(font, word, 0, &mut buffer, &mut spelt) {
                assert!(spelt.is_empty());
                return false;
            }
            buffer.clear();
            word.bytes()
                .zip(0..)
                .for_each(|(byte, at)| buffer.push(byte.into(), at));
            plan.shape(font, &mut buffer, &mut shaped);
            assert_eq!(spelt, shaped, "{word:?}");
            true
        };
        words.iter().filter(is_spelt).count()
    }

    /// Every pair of ASCII characters, and longer words of what programming fonts join.
    fn words() -> Vec<String> {
        let pairs = (' '..='~').flat_map(|a| (' '..='~').map(move |b| format!("{a}{b}")));
        let (mut random, signs) = (fastrand::Rng::with_seed(1), b"0123456789.,:/x-+<=>% ");
        let mut sign = || char::from(*random.choice(signs).unwrap());
        pairs
            .chain((0..3000).map(|index| (0..3 + index % 4).map(|_| sign()).collect()))
            .collect()
    }

    #[test]
    fn spelling_gives_what_shaping_does_and_covers_numbers() {
        let [regular, bold] = crate::Font::built_in();
        assert_eq!(spelt_as_shaped(&regular, false, &["4821.7".into()]), 1);
        assert_eq!(
            spelt_as_shaped(&regular, false, &["fi".into(), "AV".into()]),
            0
        );
        assert!(spelt_as_shaped(&regular, false, &words()) > 100);
        assert!(spelt_as_shaped(&bold, true, &words()) > 100);
    }

    #[test]
    #[ignore = "needs the Inter and Noto CJK fonts"]
    #[cfg(feature = "system-fonts")]
    fn spelling_gives_what_shaping_does_in_fonts_with_many_rules() {
        let words = words();
        let mut spelt = 0;
        for family in ["Inter", "Noto Sans CJK JP", "DejaVu Serif"] {
            let font = &crate::Font::system(family).unwrap()[0];
            spelt += spelt_as_shaped(font, false, &words) + spelt_as_shaped(font, true, &words);
        }
        assert!(spelt > 100);
    }
}
