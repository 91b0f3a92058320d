//! A whole text as it was last set, and what differs when it is set again.

use std::sync::Arc;

use super::face::Fallback;
use super::paragraph::{Paragraph, Setter};
use super::{Fonts, Glyph, TextStyle};
use crate::geometry::{Rect, ceil, floor};

/// How many replaced paragraphs are kept for their memory.
const SPARE_PARAGRAPHS: usize = 4;

#[derive(Default)]
pub(crate) struct Layout {
    paragraphs: Vec<Paragraph>,
    /// What the paragraphs were set with: the style, the box and the fonts' revision.
    settings: Option<(TextStyle, [u32; 2], u32)>,
    fallback: Option<Arc<Fallback>>,
    size: [u32; 2],
    ink: Rect,
}

impl Layout {
    /// What the lines take up.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn ink(&self) -> Rect {
        self.ink
    }

    /// Calls `visit` with each glyph that touches `area`, and its place, in drawing order.
    #[inline]
    pub fn for_each_glyph(&self, area: Rect, mut visit: impl FnMut(&Glyph, Rect)) {
        for paragraph in &self.paragraphs {
            let area = area.translated(paragraph.origin.map(|value| -value));
            if !paragraph.ink.intersects(area) {
                continue;
            }
            for line in paragraph
                .lines
                .iter()
                .filter(|line| line.ink.intersects(area))
            {
                for placed in paragraph.glyphs[line.glyphs.clone()]
                    .iter()
                    .filter(|placed| placed.bounds.intersects(area))
                {
                    visit(&placed.glyph, placed.bounds.translated(paragraph.origin));
                }
            }
        }
    }

    /// Sets `text` in a box, in which a side of zero is unbounded, and tells `damage` of every
    /// place where the glyphs differ from before.
    pub fn update(
        &mut self,
        fonts: &mut Fonts,
        text: &str,
        style: &TextStyle,
        area: [u32; 2],
        mut damage: impl FnMut(Rect),
    ) {
        let same_settings = self
            .settings
            .as_ref()
            .is_some_and(|old| (&old.0, old.1, old.2) == (style, area, fonts.revision));
        if !same_settings {
            (self.settings, self.fallback) = (Some((style.clone(), area, fonts.revision)), None);
        }
        let setter = Setter::new(
            style,
            self.fallback.get_or_insert_with(|| fonts.fallback(style)),
            area[0],
        );
        let fitting = (style.ellipsis && area[1] > 0).then(|| area[1] / setter.line_height as u32);
        let max_lines = fitting
            .into_iter()
            .chain(style.max_lines)
            .min()
            .map(|lines| lines.max(1) as usize);

        // With a limit on lines, a paragraph also depends on those before it.
        let (head, tail, rest) = match same_settings && max_lines.is_none() {
            true => unchanged_ends(&self.paragraphs, text),
            false => (0, 0, Some(text)),
        };

        // Blank lines at the end are no reason for an ellipsis.
        let mut unset = max_lines.map_or(0, |_| paragraphs(text.trim_end()).count());
        let mut fresh = std::mem::take(&mut fonts.workspace.fresh);
        let mut lines_left = max_lines.unwrap_or(usize::MAX);
        let mut sources = rest.into_iter().flat_map(paragraphs);
        while let Some(source) = sources.next().filter(|_| lines_left > 0) {
            let mut paragraph = fonts.workspace.spare.pop().unwrap_or_default();
            unset = unset.saturating_sub(1);
            setter.set(fonts, source, lines_left, unset > 0, &mut paragraph);
            lines_left -= paragraph.lines.len();
            fresh.push(paragraph);
        }

        let replaced = head..self.paragraphs.len() - tail;
        let (before, rest) = self.paragraphs.split_at_mut(head);
        let (old, after) = rest.split_at_mut(replaced.len());
        (self.size, self.ink) = arrange([before, &mut fresh, after], &setter, area, &mut damage);
        let nothing = Paragraph::default();
        for index in 0..old.len().max(fresh.len()) {
            compare(
                old.get(index).unwrap_or(&nothing),
                fresh.get(index).unwrap_or(&nothing),
                &mut damage,
            );
        }

        let room = SPARE_PARAGRAPHS - fonts.workspace.spare.len();
        let small = |paragraph: &Paragraph| paragraph.glyphs.capacity() <= 64;
        if fresh.len() == replaced.len() {
            old.swap_with_slice(&mut fresh);
        } else {
            self.paragraphs
                .reserve_exact(fresh.len().saturating_sub(replaced.len()));
            fresh = self.paragraphs.splice(replaced, fresh).collect();
        }
        fonts
            .workspace
            .spare
            .extend(fresh.drain(..).filter(small).take(room));
        fonts.workspace.fresh = fresh;
    }
}

/// How many paragraphs at the start, and at the end, are as they were; and the text between them.
fn unchanged_ends<'a>(old: &[Paragraph], text: &'a str) -> (usize, usize, Option<&'a str>) {
    let mut rest = text;
    let head = old.iter().take_while(|paragraph| {
        let after = rest
            .strip_prefix(&paragraph.text)
            .and_then(|after| after.strip_prefix('\n'));
        after.inspect(|after| rest = after).is_some()
    });
    let head = head.count();
    let mut rest = Some(rest);
    let tail = old[head..].iter().rev().take_while(|paragraph| {
        let before = rest.and_then(|rest| rest.strip_suffix(&paragraph.text));
        let whole = before.filter(|before| before.is_empty() || before.ends_with('\n'));
        whole
            .inspect(|before| rest = before.strip_suffix('\n'))
            .is_some()
    });
    (head, tail.count(), rest)
}

/// A carriage return stays in its paragraph, where it shapes to nothing.
fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes()
        .split(|&byte| byte == b'\n')
        .map(move |bytes| {
            start += bytes.len() + 1;
            &text[start - 1 - bytes.len()..start - 1]
        })
}

/// Stacks the kept, the fresh and again the kept paragraphs, damaging kept ones that move. Returns
/// their size and ink.
fn arrange(
    groups: [&mut [Paragraph]; 3],
    setter: &Setter<'_>,
    area: [u32; 2],
    damage: &mut impl FnMut(Rect),
) -> ([u32; 2], Rect) {
    let (mut widest, mut all_lines) = (0.0f32, 0);
    for group in &groups {
        for paragraph in group.iter() {
            widest = widest.max(paragraph.width);
            all_lines += paragraph.lines.len();
        }
    }
    let height_of =
        |lines: usize| (lines as i64 * i64::from(setter.line_height)).min(Rect::FAR.into()) as i32;
    let (width, height) = (ceil(widest.into()), height_of(all_lines));
    let style = setter.style;
    let spare_height = if area[1] > 0 {
        area[1] as i32 - height
    } else {
        0
    };
    let top = floor(style.vertical_align.lead(spare_height as f32, false).into());

    let (mut lines, mut ink) = (0, Rect::EMPTY);
    for (group, kept) in groups.into_iter().zip([true, false, true]) {
        for paragraph in group {
            // In a box, each line has been aligned already.
            let spare_width = if area[0] > 0 {
                0.0
            } else {
                width as f32 - paragraph.width
            };
            let origin = [
                floor(
                    style
                        .align
                        .lead(spare_width, paragraph.right_to_left)
                        .into(),
                ),
                top + height_of(lines),
            ];
            if kept && origin != paragraph.origin {
                damage(paragraph.ink.translated(paragraph.origin));
                damage(paragraph.ink.translated(origin));
            }
            paragraph.origin = origin;
            lines += paragraph.lines.len();
            ink = ink.union(paragraph.ink.translated(origin));
        }
    }
    ([width as u32, height as u32], ink)
}

/// Damages the glyphs that are in only one of two paragraphs, line by line.
fn compare(old: &Paragraph, new: &Paragraph, damage: &mut impl FnMut(Rect)) {
    for line in 0..old.lines.len().max(new.lines.len()) {
        let (mut olds, mut news) = (old.glyphs_of(line), new.glyphs_of(line));
        let mut run = Rect::EMPTY;
        // Neighbours are reported together.
        let mut differs = |bounds: Rect| {
            if bounds.left > run.right.saturating_add(bounds.height() / 2) && !run.is_empty() {
                damage(std::mem::take(&mut run));
            }
            run = run.union(bounds);
        };
        while let ([was, later_olds @ ..], [is, later_news @ ..]) = (olds, news) {
            let (from, to) = (
                was.bounds.translated(old.origin),
                is.bounds.translated(new.origin),
            );
            if from == to && was.glyph.key == is.glyph.key {
                (olds, news) = (later_olds, later_news);
            } else if from.right <= to.left {
                differs(from);
                olds = later_olds;
            } else if to.right <= from.left {
                differs(to);
                news = later_news;
            } else {
                differs(from.union(to));
                (olds, news) = (later_olds, later_news);
            }
        }
        olds.iter()
            .for_each(|was| differs(was.bounds.translated(old.origin)));
        news.iter()
            .for_each(|is| differs(is.bounds.translated(new.origin)));
        damage(run);
    }
}
