//! Reading level files, and refusing bad ones.

use repaint::game::Game;
use repaint::platformer::{Art, Level, MAX_ELEMENTS, MAX_LEVEL_BYTES, Platformer};

use crate::rig::game;

/// A level whose second element is `element`, on line 4.
fn with(element: &str) -> String {
    format!(
        r#"{{"version": 1, "terrain": ["@         ", "", "", "=========="], // 10 by 4
"elements": [
{{"type": "switchable_platform", "at": [5, 1], "ids": ["door"]}},
{element},
]}}"#
    )
}

fn refusal(text: &str) -> String {
    Level::parse(text).unwrap_err().to_string()
}

#[test]
fn a_bad_element_is_named_with_its_place_and_the_cause() {
    for (element, expected) in [
        (
            r#"{"type": "spike", "at": [1, 1]}"#,
            r#"4:2: elements[1].type: unknown type "spike"; did you mean "spikes"?"#,
        ),
        (r#"{"at": [1, 1]}"#, "4:1: elements[1]: missing key `type`"),
        (r#"{"type": "goal"}"#, "4:1: elements[1]: missing key `at`"),
        (
            r#"{"type": "exit", "at": [1, 1]}"#,
            "4:1: elements[1]: missing key `next`",
        ),
        (
            r#"{"type": "trap", "at": [1, 1], "intervall": 2}"#,
            r#"4:32: elements[1].intervall: unknown key "intervall"; did you mean "interval"?"#,
        ),
        (
            r#"{"type": "goal", "at": [1, 1], "sise": 2}"#,
            r#"4:32: elements[1].sise: unknown key "sise"; did you mean "size"?"#,
        ),
        (
            r#"{"type": "trap", "at": [1, 1], "interval": "2"}"#,
            r#"4:32: elements[1].interval: invalid type: string "2", expected a number"#,
        ),
        (
            r#"{"type": "trap", "at": [1, 1], "interval": 0}"#,
            "4:32: elements[1].interval: this must be 0.05 to 3600, not 0",
        ),
        (
            r#"{"type": "trap", "at": [1, 1], "mode": "togle"}"#,
            r#"4:32: elements[1].mode: unknown word "togle"; did you mean "toggle"?"#,
        ),
        (
            r#"{"type": "trap", "at": [1, 1], "rotation": 45}"#,
            "4:32: elements[1].rotation: this must be 0 (floor), 90",
        ),
        (
            r#"{"type": "ledge", "at": [1, 1], "grapple_sides": 16}"#,
            "4:33: elements[1].grapple_sides: this must be 0 to 15",
        ),
        (
            r#"{"type": "goal", "at": [1, 1], "grapple_sides": 1}"#,
            "4:32: elements[1].grapple_sides: only a platform",
        ),
        (
            r#"{"type": "ledge", "at": [9, 1], "size": [2, 1], "name": "shelf"}"#,
            r#"4:19: elements[1].at: [2, 1] tiles at [9, 1] reach outside the level, which is 10x4 (in "shelf")"#,
        ),
        (
            r#"{"type": "ledge", "at": [1, 1], "size": [1.5, 1]}"#,
            "4:33: elements[1].size: platforms and spikes are a whole number",
        ),
        (
            r#"{"type": "goal", "at": [1, 1], "size": [0, 1]}"#,
            "4:32: elements[1].size: this must be more than 0",
        ),
        (
            r#"{"type": "goal", "at": [1e99, 1]}"#,
            "4:18: elements[1].at: ",
        ),
        (
            r#"{"type": "moving_platform", "at": [1, 1], "to": [1, 1]}"#,
            "4:43: elements[1].to: this is where it starts",
        ),
        (
            r#"{"type": "spawner", "at": [1, 1], "spawn": ["bat"]}"#,
            r#"4:1: elements[1]: with no "interval" and no "ids""#,
        ),
        (
            r#"{"type": "button", "at": [1, 1], "ids": ["door", "dor"]}"#,
            r#"4:50: elements[1].ids[1]: nothing answers the id "dor"; did you mean "door"?"#,
        ),
        (
            r#"{"type": "trigger", "at": [1, 1], "ids": ["lift"]}"#,
            r#"4:43: elements[1].ids[0]: nothing answers the id "lift""#,
        ),
        (
            r#"{"type": "goal", "at": [1, 1], "at": [2, 2]}"#,
            r#"4:35: elements[1].at: duplicate key "at""#,
        ),
    ] {
        let refusal = refusal(&with(element));
        assert!(
            refusal.starts_with(expected),
            "{element}\n gave {refusal}\n  not {expected}"
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    for (text, expected) in [
        ("", "there is no JSON here"),
        ("7", "expected a level"),
        (r#"{"version": 1, "terrain": ["@"#, "the JSON is cut short"),
        (r#"{"terrain": ["@"]}"#, "missing key `version`"),
        (
            r#"{"novelty": 1, "version": 2}"#,
            "1:16: version: this program reads versions 1 to 1, not 2",
        ),
        (
            r#"{"version": 1, "terain": []}"#,
            r#"did you mean "terrain"?"#,
        ),
        (
            r#"{"version": 1, "terrain": []}"#,
            "terrain: 0x0 is not a usable size",
        ),
        (
            r#"{"version": 1, "terrain": ["@", " é"]}"#,
            "1:33: terrain[1]: 'é' at [1, 1] is no tile",
        ),
        (r#"{"version": 1, "terrain": [" "]}"#, "exactly one start"),
        (r#"{"version": 1, "terrain": ["@@"]}"#, "exactly one start"),
        (
            r#"{"version": 1, "terrain": [" #"], "start": [1, 0]}"#,
            "1:35: start: this is inside solid terrain",
        ),
    ] {
        assert!(
            refusal(text).contains(expected),
            "{text} gave {}",
            refusal(text)
        );
    }
}

#[test]
fn a_level_past_a_limit_is_refused() {
    let terrain = |rows: Vec<String>| {
        serde_json::json!({"version": 1, "start": [0, 0], "terrain": rows}).to_string()
    };
    assert!(refusal(&terrain(vec![" ".repeat(8193)])).contains("8193x1 is not a usable size"));
    assert!(refusal(&terrain(vec![" ".repeat(1025); 1024])).contains("at most 1048576 in all"));
    assert!(refusal(&terrain(vec!["o".repeat(1000); 21])).contains("at most 20000 elements"));
    assert!(refusal(&with(&vec!["{}"; MAX_ELEMENTS].join(","))).contains("at most 20000 elements"));
    assert!(refusal(&with(&format!("{{\"at\": {}", "[".repeat(100_000)))).contains("JSON"));

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_LEVEL_BYTES + 1).unwrap();
    let expected = format!("{}: the file is larger than 8 MiB", file.path().display());
    assert_eq!(Level::load(file.path()).unwrap_err().to_string(), expected);
}

#[test]
fn a_name_that_the_game_lacks_is_refused_with_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (element, expected) in [
        (
            r#"{"type": "item", "at": [1, 1], "item": "coins"}"#,
            r#"item: unknown item "coins"; did you mean "coin"?"#,
        ),
        (
            r#"{"type": "goal", "at": [1, 1], "look": "exitt"}"#,
            r#"look: unknown look "exitt"; did you mean "exit"?"#,
        ),
        (
            r#"{"type": "spawner", "at": [1, 1], "interval": 1, "spawn": ["bats"]}"#,
            r#"spawn: unknown thing "bats"; did you mean "bat"?"#,
        ),
        (
            r#"{"type": "exit", "at": [1, 1], "next": "c"}"#,
            r#"next: unknown level "c"; use one of a, b"#,
        ),
    ] {
        std::fs::write(&file, with(element)).unwrap();
        let level = Level::load(&file).unwrap();
        let error = Platformer::new([("a", level.clone()), ("b", level)], Art::new()).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("{}: elements[1].{expected}", file.path().display())
        );
    }
}

#[test]
fn a_file_means_the_same_however_it_was_saved_and_an_edit_makes_another_level() {
    let text = with(r#"{"type": "sign", "at": [1, 1], "text": "Grüße // not a comment"}"#);
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |bytes: Vec<u8>| -> Game {
        std::fs::write(&file, bytes).unwrap();
        game(Level::load(&file).unwrap())
    };
    let clean = read(text.clone().into());
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n\r\n"));
    for bytes in [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(read(bytes).level_name(), clean.level_name());
    }
    assert_ne!(
        read(text.replace("[5, 1]", "[6, 1]").into()).level_name(),
        clean.level_name()
    );
}

#[test]
fn a_damaged_level_is_refused_or_plays_without_a_panic() {
    let text = include_str!("../../examples/platformer/levels/2.json");
    let (mut random, mut played) = (fastrand::Rng::with_seed(11), 0);
    let elements = text.find("\"elements\"").unwrap();
    for _ in 0..400 {
        let mut text = text.to_owned();
        let digits: Vec<_> = (elements..text.len())
            .filter(|&index| text.as_bytes()[index].is_ascii_digit())
            .collect();
        let place = if random.u8(..4) > 0 {
            digits[random.usize(..digits.len())]
        } else {
            random.usize(..text.len())
        };
        text.replace_range(
            place..=place,
            ["0", "1", "9", "-1", "0.001", "1e30", "\"", "]", "/"][random.usize(..9)],
        );
        if let Ok(Ok(kit)) =
            Level::parse(&text).map(|level| Platformer::new([("2", level)], Art::new()))
        {
            crate::rig::Play::of(&Game::new("", [16_000, 400]).plugin(kit))
                .hold(&["right", "shoot"], 10);
            played += 1;
        }
    }
    assert!((40..360).contains(&played), "{played}");
}
