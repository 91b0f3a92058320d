//! A box, dragged with the right button, that picks townsfolk. It belongs to no object.

use repaint::game::prelude::*;

use super::folk::Follow;

const GOLD: Color = Color::hex(0xffe066);

pub struct Selection;

impl Plugin for Selection {
    const NAME: &str = "selection";

    fn build(self, game: Game) -> Game {
        game.behaviour::<SelectionBox>().setup(|sim| {
            sim.add_effect(WorldId::MAIN, SelectionBox(None));
        })
    }
}

/// Where the drag began, and where it is now.
#[derive(Clone, Serialize, Deserialize)]
struct SelectionBox(Option<[Vec2; 2]>);

impl Behaviour for SelectionBox {
    const NAME: &str = "selection box";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let input = cx.input();
        if input.held(Button::Secondary) {
            if let Some(pointer) = input.pointer() {
                self.0.get_or_insert([pointer; 2])[1] = pointer;
            }
        } else if let Some(([start, end], hero)) = self.0.take().zip(cx.named("hero")) {
            for one in cx.query().tagged("folk").in_area(Area::between(start, end)) {
                cx.send(one, Follow(hero));
                let mark = Object::outline([12, 5], GOLD, 1.0)
                    .tag("picked")
                    .at([0, 2])
                    .z(-1);
                cx.spawn_child(one, mark.lasting(Follow::SECONDS));
            }
        }
    }

    fn paused(&mut self, _: &mut Context<'_>, _: bool) {
        self.0 = None;
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        let Some([start, end]) = self.0 else { return };
        let area = Area::between(start.round(), end.round());
        let frame = repaint::shape::RoundedRect::new(GOLD.with_alpha(40)).border(1.0, GOLD);
        sketch.add(frame.at(area.min).size(area.size()));
    }
}
