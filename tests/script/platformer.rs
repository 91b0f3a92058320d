//! The platformer's scripted element.

#[path = "../../examples/platformer/game/mod.rs"]
#[allow(dead_code)]
mod example;

use repaint::game::prelude::*;

use crate::rig::Rig;

#[test]
fn the_spring_throws_a_hero_higher_with_each_bounce() {
    let game = example::game(Some("tutorial")).unwrap();
    let mut rig = Rig::of(game.start(0).unwrap());
    let mut pilot = game.pilot().unwrap();
    for _ in 0..10 {
        let input = pilot(&rig.sim, PlayerId::FIRST);
        rig.hold(input);
    }
    let [hero, spring] = ["hero", "spring"].map(|tag| rig.sim.tagged(tag)[0]);
    let (mut launches, mut before) = (Vec::new(), 0.0);
    for _ in 0..400 {
        let is_over_it = rig.sim[hero].position.x < rig.sim[spring].position.x + 8.0;
        let height = rig.sim[hero].position.y;
        rig.hold(game.input((!is_over_it).then_some("left")));
        let rise = (height - rig.sim[hero].position.y) * 60.0;
        launches.extend((rise > before + 100.0 && rise > 100.0).then_some(rise));
        before = rise;
    }
    assert_eq!(rig.said(), [""; 0]);
    assert!(
        launches.len() >= 3 && launches[..3].is_sorted_by(|a, b| a + 30.0 < *b),
        "{launches:?}"
    );
}
