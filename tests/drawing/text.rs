//! Text in the built-in font: shaping, direction, wrapping, alignment and measuring.

use fastrand::Rng;
use repaint::Fonts;
use repaint::prelude::*;

use crate::screen::{Screen, points};
use crate::{alphas, assert_alike, set};

/// Lays out what follows from left to right, as it is written.
const AS_WRITTEN: char = '\u{202d}';

fn plain(text: &str) -> Picture {
    set(&[], Text::new(text).font_size(24.0), [0, 0])
}

fn width(text: &str) -> u32 {
    Fonts::default().measure(text, Text::new("").font_size(2048.0).style(), None)[0]
}

fn ink(picture: &Picture) -> Rect {
    let inked = points(picture.bounds())
        .zip(alphas(picture))
        .filter(|&(_, alpha)| alpha > 0);
    inked.fold(Rect::EMPTY, |all, ([x, y], _)| {
        all.union(Rect::new(x, y, 1, 1))
    })
}

#[track_caller]
fn assert_sets_as(text: Text, expected: &str, size: [u32; 2]) {
    let mut expected = Text::new(expected).styled(text.style().clone());
    expected = expected.wrap(false).max_lines(99);
    assert_alike(&set(&[], text, size), &set(&[], expected, size));
}

#[test]
fn pairs_are_kerned_and_ligatures_and_marks_are_formed() {
    // At this size a pixel is one of the font's units.
    assert_eq!([width("A"), width("V"), width("AV")], [1401, 1401, 2671]);
    assert_alike(&plain("office"), &plain("o\u{fb03}ce"));
    assert_alike(
        &plain("Zu\u{308}rich Vie\u{323}\u{302}t"),
        &plain("Zürich Việt"),
    );
    assert_alike(&plain("\u{feff}a\u{200b}\0b\u{ad}c"), &plain("abc"));
    assert_alike(&plain("a\tb\r\nc\u{2028}d"), &plain("a    b\nc d"));
}

#[test]
fn right_to_left_and_mixed_text_is_reordered_with_its_brackets() {
    for (logical, visual) in [
        ("שלום עולם", "םלוע םולש"),
        ("go אב 12 גד now", "go דג 12 בא now"),
        ("אב (גד) gate 7!", "!gate 7 (דג) בא"),
    ] {
        assert_alike(&plain(logical), &plain(&format!("{AS_WRITTEN}{visual}")));
    }
}

#[test]
fn arabic_letters_join() {
    // Initial, medial and final forms; lam and alef as one; and a joint that is broken on purpose.
    assert_alike(&plain("بيت"), &plain("\u{fe91}\u{fef4}\u{fe96}"));
    assert_alike(&plain("سلام"), &plain("\u{feb3}\u{fefc}\u{fee1}"));
    assert_alike(&plain("ب\u{200c}ت"), &plain("\u{fe8f}\u{fe95}"));
}

#[test]
fn lines_break_between_words_then_within_them_and_keep_their_order() {
    let wrapped = |text, expected| assert_sets_as(Text::new(text), expected, [90, 0]);
    wrapped("one two   three four", "one two\nthree four");
    wrapped("well-meaning it", "well-\nmeaning it");
    wrapped("gate 10\u{a0}north", "gate\n10 north");
    wrapped("00000000000", "00000000\n000");
    wrapped("אחת שתיים שלוש", "אחת שתיים\nשלוש");
    let soft = || Text::new("0000\u{ad}0000\u{ad}00");
    assert_sets_as(soft(), "00000000-\n00", [90, 0]);
    assert_sets_as(soft(), "0000-\n000000", [85, 0]);
    assert_eq!(set(&[], Text::new("abc"), [1, 0]).size(), [1, 57]);
}

#[test]
fn an_ellipsis_ends_only_what_does_not_fit() {
    let cut = |text: &str| Text::new(text).ellipsis();
    assert_sets_as(cut("fits"), "fits", [90, 19]);
    assert_sets_as(cut("00000000000"), "0000000…", [90, 19]);
    assert_sets_as(cut("0000000 0000"), "0000000…", [90, 5]);
    assert_sets_as(cut("a\nb\nc"), "a\nb…", [90, 40]);
    assert_sets_as(cut("a\nb\n").max_lines(2), "a\nb", [90, 40]);
    assert_sets_as(cut("00000000000\n0").wrap(false), "0000000…\n0", [90, 0]);
    assert_sets_as(cut("םםםםםםםםםםםם"), "םםםםםם…", [90, 19]);
}

#[test]
fn alignment_follows_the_direction_of_each_paragraph() {
    use Align::*;
    for (text, sides) in [("HH", [0, 1, 2, 0, 2]), ("םם", [2, 1, 0, 0, 2])] {
        for (align, side) in [Start, Center, End, Left, Right].into_iter().zip(sides) {
            let ink = ink(&set(&[], Text::new(text).align(align), [100, 0]));
            let gap = [ink.left, ink.left + ink.right - 100, 100 - ink.right][side];
            assert!(gap.abs() <= 2, "{text} {align:?}: {ink:?}");
        }
    }
    let top = |align| ink(&set(&[], Text::new("H").vertical_align(align), [20, 59])).top;
    assert_eq!([top(Center), top(End)], [top(Start) + 20, top(Start) + 40]);
}

#[test]
fn measuring_gives_a_box_that_the_text_fits_without_breaking_further() {
    let (mut fonts, mut rng) = (Fonts::default(), Rng::with_seed(2));
    let words = [
        "a ",
        "AVAT ",
        "gate ",
        "12.5 ",
        "שלום ",
        "مرحبا ",
        "x-y",
        "\n",
        "é",
    ];
    for _ in 0..300 {
        let text: String = (0..rng.u8(1..12))
            .map(|_| words[rng.usize(..words.len())])
            .collect();
        let label = Text::new(&text).font_size(6.0 + rng.f32() * 30.0);
        let limit = rng.bool().then(|| rng.u32(60..300));
        let size = fonts.measure(&text, label.style(), limit);
        assert!(limit.is_none_or(|limit| size[0] <= limit), "{text:?}");
        assert_eq!(
            fonts.measure(&text, label.style(), Some(size[0]))[1],
            size[1],
            "{text:?}"
        );
        assert_eq!(set(&[], label, [limit.unwrap_or(0), 0]).size()[1], size[1]);
    }
    assert_eq!(fonts.measure("", Text::new("").style(), None), [0, 19]);
    assert_eq!(
        fonts.measure("a\n", Text::new("").line_height(2.0).style(), None)[1],
        64
    );
}

#[test]
fn families_and_weights_choose_the_nearest_font_or_imitate_it() {
    let fonts = [dejavu::serif::regular(), dejavu::sans_mono::regular()]
        .map(|bytes| Font::from_bytes(bytes).unwrap());
    let draw = |text: Text| set(&fonts, text.font_size(30.0), [60, 0]);
    let weight_of = |text| alphas(&draw(text)).map(u32::from).sum::<u32>();
    let ill = || Text::new("llI");
    assert_alike(&draw(ill().family("absent")), &draw(ill()));
    assert_alike(&draw(ill().weight(500)), &draw(ill()));
    assert_alike(&draw(ill().weight(600)), &draw(ill().bold()));
    assert!(ink(&draw(ill().family("dejavu sans MONO"))).width() > 2 * ink(&draw(ill())).width());
    for text in [ill(), ill().family("DejaVu Serif")] {
        assert!(weight_of(text.clone().bold()) > weight_of(text.clone()) * 5 / 4);
        assert!(ink(&draw(text.clone().italic())).right > ink(&draw(text)).right + 2);
    }
    // The serif has no Hebrew.
    assert_eq!(
        ink(&draw(Text::new("ש").family("DejaVu Serif"))),
        ink(&draw(Text::new("ש")))
    );
}

#[test]
fn any_characters_in_any_box_are_set_and_changed_exactly() {
    let signs: Vec<char> = "aA fi1.(\n\r\t\0-אבبلا\u{64e}\u{301}\u{ad}\u{85}\u{200d}\u{202e}\u{202c}\u{2067}\u{2069}\u{2029}\u{fe0f}😀日\u{3000}".chars().collect();
    let mut rng = Rng::with_seed(4);
    let mut scene = Scene::new([120, 90], Color::BLACK);
    scene
        .fonts_mut()
        .add(Font::load(crate::file("tiny.bdf")).unwrap());
    let root = scene.root();
    let mut screen = Screen::new(scene);
    for round in 0..150 {
        let mut label = Text::new("")
            .family(["", "Tiny"][round % 2])
            .max_lines(rng.u32(..9));
        label = if rng.bool() { label.ellipsis() } else { label };
        let label = screen
            .scene()
            .add(root, label.size([rng.u32(..90), rng.u32(..60)]));
        for _ in 0..8 {
            let text: String = (0..rng.u8(..24))
                .map(|_| signs[rng.usize(..signs.len())])
                .collect();
            screen.step(|scene| scene.edit(label).set_text(text));
        }
        screen.scene().remove(label).unwrap();
    }
}
