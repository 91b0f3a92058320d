//! Playing back in the middle of a live game.

use repaint::game::prelude::*;
use repaint::replay::{Deck, Recorder};

use crate::arena::{Tally, game, replayed, restless};

#[test]
fn a_playback_shuts_out_input_and_gives_the_live_game_back_with_an_event() {
    let (mut live, mut deck, mut next) = (game().start(5).unwrap(), Deck::default(), restless(1));
    let mut run = |deck: &mut Deck, live: &mut Simulation, ticks| {
        let tick = |_| {
            deck.step(live, next()).unwrap();
            deck.shown(live).hash()
        };
        (0..ticks).map(tick).collect::<Vec<_>>()
    };
    assert_eq!(deck.play_last(&live), Ok(false));
    run(&mut deck, &mut live, 25);
    deck.record(Recorder::new(&live).unwrap());
    let recorded = run(&mut deck, &mut live, 90);
    assert_eq!(deck.stop_recording(&live).unwrap().unwrap().ticks(), 90);
    let before = run(&mut deck, &mut live, 10)[9];

    assert_eq!(deck.play_last(&live), Ok(true));
    assert_eq!(run(&mut deck, &mut live, 90), recorded);
    assert_eq!(run(&mut deck, &mut live, 1), [before]);
    assert!(deck.replay().is_none());
    run(&mut deck, &mut live, 3);
    assert_eq!(live.global::<Tally>().unwrap().playbacks, 1);
}

#[test]
fn a_recording_goes_on_across_a_playback_of_itself() {
    let (mut live, mut deck, mut next) = (game().start(5).unwrap(), Deck::default(), restless(2));
    deck.record(Recorder::new(&live).unwrap());
    (0..40).for_each(|_| deck.step(&mut live, next()).unwrap());
    deck.play_last(&live).unwrap();
    (0..7).for_each(|_| deck.step(&mut live, next()).unwrap());
    deck.stop_playback();
    (0..40).for_each(|_| deck.step(&mut live, next()).unwrap());
    assert_eq!(live.global::<Tally>().unwrap().playbacks, 1);
    let hashes = replayed(deck.stop_recording(&live).unwrap().unwrap().clone());
    assert_eq!((hashes.len(), hashes[79]), (80, live.hash()));
}
