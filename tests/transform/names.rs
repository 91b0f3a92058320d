//! Transformers by name.

use repaint::transform::{Dither, NAMES, from_names};
use repaint::{Color, Distance, Transformer};

use crate::rendering::EVERY_NAME;
use crate::{gray, shown};

#[test]
fn every_listed_name_works_in_any_case() {
    let kind = |name: &'static str| name.split([':', '[']).next().unwrap();
    let listed = NAMES.iter().map(|entry| kind(entry.0));
    assert!(
        listed
            .filter(|kind| !kind.starts_with("palette"))
            .eq(EVERY_NAME.map(kind))
    );
    for name in EVERY_NAME {
        let chain = from_names(&[name.to_uppercase()], None).unwrap();
        assert_eq!(chain.is_identity(), name == "identity");
    }
}

#[test]
fn names_apply_in_their_order() {
    let through = |names: [&str; 2]| shown(&from_names(&names, None).unwrap(), gray(200));
    assert_eq!(through(["invert", "brightness:0.2"]), gray(11));
    assert_eq!(through(["brightness:0.2", "invert"]), gray(215));
}

#[test]
fn levels_are_dithered_unless_told_and_palettes_only_when_told() {
    let dithers = |name, dither| from_names(&[name], dither).unwrap().depends_on_position();
    assert!(dithers("gray4", None) && !dithers("gray4", Some(Dither::None)));
    assert!(!dithers("mono", None) && dithers("mono", Some(Dither::Ordered)));
    assert!(!dithers("minecraft", None) && dithers("minecraft", Some(Dither::BlueNoise)));
}

#[test]
fn minecraft_takes_a_version_or_a_count() {
    for (name, bases, distance) in [
        ("minecraft:1.8.9", 36, Distance::Redmean),
        ("minecraft:1.12", 52, Distance::Redmean),
        ("minecraft:59", 59, Distance::Redmean),
        ("minecraft-oklab:1.21.4", 62, Distance::Oklab),
    ] {
        let chain = from_names(&[name], None).unwrap();
        let palette = chain.palette().unwrap();
        assert_eq!(
            (palette.colors().len(), palette.distance()),
            (bases * 4, distance)
        );
        assert_eq!(palette.colors()[0], Color::TRANSPARENT);
    }
}

#[test]
fn bad_names_are_usage_errors_that_quote_them() {
    #[rustfmt::skip]
    let bad = [
        "", "sepia", "mono:3", "gamma", "gamma:0", "gamma:nan", "brightness:50%", "night:12",
        "minecraft:1.7", "minecraft:", "palette", "palette:",
    ];
    for name in bad {
        let error = from_names(&["invert", name], None).unwrap_err();
        assert!(error.is_usage() && error.to_string().contains(&format!("{name:?}")));
    }
    assert!(
        from_names(&["invert"], Some(Dither::Ordered))
            .unwrap_err()
            .is_usage()
    );
}

#[test]
fn dithers_parse_from_their_names() {
    for dither in Dither::ALL {
        assert_eq!(dither.to_string().to_uppercase().parse(), Ok(dither));
    }
    assert!("random".parse::<Dither>().is_err());
}
