//! Scripts and the scene.

use repaint::game::prelude::*;
use repaint::script::Output;
use repaint::{Frame, NodeId};

use crate::rig::{Rig, stage};

#[test]
fn what_is_drawn_repaints_only_its_changes_and_leaves_the_state_alone() {
    let mut rig = Rig::new(
        r#"on("frame", () => {
            Math.random();
            scene.line([0, 100], [400, 300], { width: 3 });
            scene.draw({ size: [4, 4], color: "red", x: 10 + game.tick, y: 10, overlay: true });
        })"#,
    );
    let (mut view, scene) = View::with_scene(rig.sim.game());
    let mut frame = Frame::new(scene);
    for _ in 0..2 {
        let hash = rig.run(1).sim.hash();
        view.show(&rig.sim, frame.scene_mut());
        frame.render().unwrap();
        assert_eq!(rig.sim.hash(), hash);
    }
    assert_eq!((rig.said(), frame.stats().painted), (vec![], 5 * 4));
}

#[test]
fn a_node_of_the_hosts_can_be_read_and_changed() {
    let game = stage();
    let (mut view, mut scene) = View::with_scene(&game);
    let clock = scene.add(scene.root(), Text::new("tick").at([3, 4]));
    let mut rig = Rig::on(
        game.asset("clock", NodeId::from(clock)),
        r#"on("frame", () => {
            const { text, position } = scene.get("clock");
            scene.set("clock", { text: `${text} ${game.tick}`, position: [position.x + 1, 0] });
            print(scene.get("other"));
        })"#,
    );
    view.show(&rig.run(2).sim, &mut scene);
    assert_eq!(rig.said(), ["null"]);
    assert_eq!(scene.get(clock).unwrap().text(), "tick 2");
    assert_eq!(
        scene.properties(clock).unwrap().position(),
        Vec2::new(4.0, 0.0)
    );
}

#[test]
fn a_frame_handler_that_fails_or_meddles_stops_alone() {
    for body in ["spawn()", "state.n = 9", "frames++", "for (;;) {}"] {
        let source = format!(
            "let frames = 0; on('frame', () => {{ {body}; }}); on('tick', () => {{ state.n = frames + game.tick; }})"
        );
        let (mut shown, mut unseen) = (Rig::new(&source), Rig::new(&source));
        let (mut view, mut scene) = View::with_scene(shown.sim.game());
        (0..3).for_each(|_| view.show(&shown.run(1).sim, &mut scene));
        assert_eq!(shown.sim.hash(), unseen.run(3).sim.hash(), "{body}");
        let output = shown.output();
        assert!(
            matches!(&*output, [Output::Dropped(error)] if error.line == Some(1)),
            "{output:?}"
        );
    }
}
