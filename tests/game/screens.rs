use repaint::Frame;
use repaint::game::prelude::*;

use crate::rig::run;

/// Space scores a point. W wins and L loses.
fn game(size: [u32; 2]) -> Game {
    let screens = Screens::new("A long title").help("Space scores a point, W wins and L loses");
    Game::new("screens", size)
        .plugin(screens.summary(|sim| format!("{:.0} s", sim.now())))
        .setup(|sim| {
            sim.set_global(Score(0));
            sim.world_mut(WorldId::MAIN).background = Color::BLUE;
        })
        .each_tick(|sim| {
            sim.global_mut::<Score>().0 += u32::from(sim.input().pressed(Key::Space));
            for (key, outcome) in [('w', Outcome::Won), ('l', Outcome::Lost)] {
                if sim.input().pressed(key) {
                    sim.set_outcome(outcome);
                }
            }
        })
        .autoplay(|_, _| Input::holding(['w']))
}

fn start() -> Simulation {
    game([128, 128]).start(0).unwrap()
}

fn press(sim: &mut Simulation, control: impl Into<Control>) -> Screen {
    sim.step(&Input::holding([control]).into()).unwrap();
    run(sim, 1);
    Screens::showing(sim)
}

#[test]
fn the_game_runs_only_between_the_screens_and_does_not_see_their_keys() {
    let mut sim = start();
    run(&mut sim, 100);
    assert_eq!((Screens::showing(&sim), sim.now()), (Screen::Title, 0.0));
    assert_eq!(press(&mut sim, Key::Space), Screen::Playing);
    assert_eq!((sim.global(), sim.is_paused()), (Some(&Score(0)), false));
    assert_eq!(press(&mut sim, 'r'), Screen::Playing);
    press(&mut sim, Key::Space);
    assert_eq!(press(&mut sim, Key::Escape), Screen::Paused);
    let then = sim.now();
    assert_eq!((press(&mut sim, 'w'), sim.now()), (Screen::Paused, then));
    assert_eq!(press(&mut sim, Button::Primary), Screen::Playing);
    assert_eq!((sim.global(), sim.is_paused()), (Some(&Score(1)), false));
    press(&mut sim, 'p');
    assert_eq!(press(&mut sim, 'r'), Screen::Playing);
    assert_eq!((sim.global(), sim.is_paused()), (Some(&Score(0)), false));
}

#[test]
fn the_game_goes_on_in_the_tick_of_the_press_without_seeing_it() {
    let game = game([128, 128]).each_tick(|sim| {
        assert!(!sim.input().held("start") && !sim.input().held("pause"));
    });
    let mut sim = game.start(0).unwrap();
    for key in [Key::Space, Key::Escape] {
        for _ in 0..2 {
            sim.step(&Input::holding([key]).into()).unwrap();
            assert!(!sim.is_paused(), "{key:?}");
        }
        run(&mut sim, 1);
        assert_eq!(press(&mut sim, 'p'), Screen::Paused);
    }
}

#[test]
fn the_first_outcome_stands_and_the_best_score_outlives_restarts_and_saves() {
    let mut sim = start();
    for key in [
        Key::Enter,
        Key::Space,
        Key::Space,
        Key::Char('l'),
        Key::Char('w'),
    ] {
        press(&mut sim, key);
    }
    assert_eq!(sim.outcome(), Outcome::Lost);
    run(&mut sim, 45);
    assert_eq!(press(&mut sim, Key::Space), Screen::Ended(Outcome::Lost));
    let saved = Snapshot::from_bytes(&sim.to_bytes().unwrap()).unwrap();
    let mut sim = sim.game().resume(saved).unwrap();
    run(&mut sim, 30);
    assert_eq!(
        (press(&mut sim, Key::Enter), sim.outcome()),
        (Screen::Playing, Outcome::Playing)
    );
    press(&mut sim, Key::Space);
    assert_eq!(press(&mut sim, 'w'), Screen::Ending(Outcome::Won));
    assert_eq!(sim.global(), Some(&Score(1)));
    assert_eq!(Screens::best(&sim), Some(2));
}

#[test]
fn in_golf_the_best_score_is_the_lowest_of_the_rounds_that_are_won() {
    let game = Game::new("golf", [64, 64]).plugin(Screens::new("Golf").lowest_is_best());
    let mut sim = game.start(0).unwrap();
    for (strokes, outcome, best) in [
        (1, Outcome::Lost, None),
        (5, Outcome::Won, Some(5)),
        (3, Outcome::Won, Some(3)),
        (4, Outcome::Won, Some(3)),
    ] {
        sim.set_global(Score(strokes));
        sim.set_outcome(outcome);
        run(&mut sim, 2);
        assert_eq!(Screens::best(&sim), best);
        sim.restart();
    }
}

#[test]
fn a_pilot_stays_on_its_result_and_a_kiosk_plays_again() {
    for (attract, expected) in [(false, 1), (true, 3)] {
        let mut sim = start();
        let (mut pilot, mut wins) = (sim.game().pilot().unwrap(), 0);
        for _ in 0..1000 {
            let waiting = Screens::unattended(&sim, true).filter(|_| attract);
            let input = waiting.unwrap_or_else(|| pilot(&sim, PlayerId::FIRST));
            let before = sim.outcome();
            sim.step(&input.into()).unwrap();
            wins += u32::from(before != sim.outcome() && before == Outcome::Playing);
        }
        assert_eq!((wins, sim.outcome()), (expected, Outcome::Won));
    }
}

#[test]
fn each_card_fits_any_screen_in_solid_colours_and_then_costs_nothing() {
    for size in [[128, 64], [84, 48], [128, 128], [320, 240], [240, 400]] {
        let mut sim = game(size).start(0).unwrap();
        let (mut view, scene) = View::with_scene(sim.game());
        let mut frame = Frame::new(scene);
        for keys in [
            &[][..],
            &[Key::Enter, Key::Escape],
            &[Key::Enter, Key::Char('w')],
        ] {
            keys.iter().for_each(|key| _ = press(&mut sim, *key));
            for _ in 0..2 {
                run(&mut sim, 60);
                view.show(&sim, frame.scene_mut());
                frame.render().unwrap();
            }
            assert_eq!(frame.stats().painted, 0);
            let picture = frame.viewport().to_picture();
            let colors = Vec::from_iter(
                picture
                    .pixels()
                    .iter()
                    .map(|pixel| Color::from_pixel(*pixel)),
            );
            let mut inks = colors
                .iter()
                .filter(|color| ![Color::BLACK, Color::WHITE, Color::BLUE].contains(color));
            let accent = inks.next().unwrap();
            assert!(inks.all(|ink| ink == accent), "{size:?}");
            // The card's frame has a top and a bottom.
            let has_rule = |row: &&[Color]| {
                row.windows(40)
                    .any(|run| run.iter().all(|color| color == accent))
            };
            let rules = colors.chunks(size[0] as usize).filter(has_rule).count();
            assert!(rules >= 2, "{size:?} {keys:?}");
        }
    }
}
