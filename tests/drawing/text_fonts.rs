//! Text in Debian's fonts-noto-cjk, fonts-noto-color-emoji and fonts-inter-variable.

use repaint::prelude::*;

use crate::screen::{picture_of, points};
use crate::{alphas, assert_alike, set};

pub const EMOJI: &str = "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf";
pub const INTER: &str = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf";
const CJK: &str = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";

fn with(path: &str) -> impl Fn(Text, [u32; 2]) -> Picture {
    let fonts = [Font::load(path).unwrap()];
    move |text, size| set(&fonts, text, size)
}

fn is_colorful(picture: &Picture) -> bool {
    let colors = points(picture.bounds()).filter_map(|point| picture.color_at(point));
    colors
        .filter(|color| color.a == 255 && color.r.abs_diff(color.b) > 30)
        .count()
        > 5
}

#[test]
#[ignore = "needs Debian's fonts"]
fn emoji_are_in_colour_and_their_sequences_are_one_glyph() {
    let set = with(EMOJI);
    let draw = |text| set(Text::new(text).font_size(32.0), [0, 0]);
    for emoji in [
        "😀",
        "👍🏽",
        "👩\u{200d}🚀",
        "🇸🇪",
        "1\u{fe0f}\u{20e3}",
        "❤\u{fe0f}",
    ] {
        assert!(is_colorful(&draw(emoji)), "{emoji}");
        assert_eq!(draw(emoji).size(), draw("😀").size(), "{emoji}");
    }
    for text in ["1 # ©", "❤", "😀\u{fe0e}"] {
        assert_alike(
            &draw(text),
            &crate::set(&[], Text::new(text).font_size(32.0), [0, 0]),
        );
    }
}

#[test]
#[ignore = "needs Debian's fonts"]
fn an_emoji_is_as_large_scaled_as_sized() {
    let amount = |size: f32, scale: f32| {
        let mut scene = Scene::new([600, 600], Color::TRANSPARENT);
        scene.fonts_mut().add(Font::load(EMOJI).unwrap());
        let emoji = Text::new("😀")
            .font_size(size)
            .align(Align::Center)
            .vertical_align(Align::Center);
        scene.add(scene.root(), emoji.size([600, 600]).scale(scale));
        alphas(&picture_of(&mut scene)).map(f32::from).sum::<f32>() / (size * scale).powi(2)
    };
    for (size, scale) in [(16.0, 1.0), (16.0, 4.0), (64.0, 2.5), (300.0, 1.0)] {
        let ratio = amount(size, scale) / amount(109.0, 1.0);
        assert!((0.88..1.12).contains(&ratio), "{size} x {scale}: {ratio}");
    }
}

#[test]
#[ignore = "needs Debian's fonts"]
fn cjk_falls_back_and_breaks_anywhere_but_before_a_stop() {
    let set = with(CJK);
    assert_eq!(set(Text::new("東京駅です"), [0, 0]).size()[0], 80);
    assert!(set(Text::new("東"), [0, 0]).pixels() != set(Text::new("京"), [0, 0]).pixels());
    assert_alike(
        &set(Text::new("東京駅前。出口"), [70, 0]),
        &set(Text::new("東京駅\n前。出口"), [70, 0]),
    );
    assert_alike(
        &set(Text::new("\u{1112}\u{1161}\u{11ab}"), [0, 0]),
        &set(Text::new("한"), [0, 0]),
    );
    assert_alike(
        &set(Text::new("Gate"), [0, 0]),
        &crate::set(&[], Text::new("Gate"), [0, 0]),
    );
}

#[test]
#[ignore = "needs Debian's fonts"]
fn a_variable_font_has_every_weight_and_tabular_digits() {
    let set = with(INTER);
    let inter = |text: &str| Text::new(text).family("Inter").font_size(40.0);
    let draw = |weight| set(inter("Gate").weight(weight), [0, 0]);
    let weights = [100, 300, 400, 450, 700, 900]
        .map(|weight| alphas(&draw(weight)).map(u32::from).sum::<u32>());
    assert!(weights.is_sorted_by(|a, b| a < b), "{weights:?}");
    assert!(draw(900).size()[0] > draw(100).size()[0]);
    let width = |text| set(text, [0, 0]).size()[0];
    assert!(width(inter("1111")) < width(inter("8888")));
    assert_eq!(
        width(inter("1111").tabular_digits()),
        width(inter("8888").tabular_digits())
    );
}

#[test]
fn a_font_that_is_missing_or_cut_short_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("sign.ttf"), dejavu::sans::regular());
    assert!(
        Font::load(&path)
            .unwrap_err()
            .to_string()
            .contains("sign.ttf")
    );
    for length in [0, 3, 12, 400, 60_000, whole.len() / 2, whole.len() - 2000] {
        std::fs::write(&path, &whole[..length]).unwrap();
        let error = Font::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("sign.ttf: not a readable font"),
            "{length}: {error}"
        );
    }
}
