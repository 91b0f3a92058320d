use repaint::limits::MAX_DEPTH;
use repaint::prelude::*;
use repaint::ui::{Alignment, Anchor, Item, Justify, Layout, Length, Track, Ui};

use crate::kiosk::Kiosk;

fn with(layout: Layout) -> Kiosk {
    let mut k = Kiosk::new();
    k.ui.set_layout(&mut k.scene, k.root, layout);
    k
}

fn block(k: &mut Kiosk, item: Item) -> Id<Color> {
    k.ui.add(&mut k.scene, k.root, Color::RED, item)
}

#[test]
fn a_ui_can_go_to_another_thread() {
    let ui = Ui::new();
    assert_eq!(
        std::thread::spawn(move || ui.next_deadline())
            .join()
            .unwrap(),
        None
    );
}

#[test]
fn a_row_has_padding_gaps_percentages_and_shares() {
    let mut k = with(Layout::row().padding([10, 20]).gap(5));
    let fixed = k.scene.add(k.root, Color::RED.size([30, 40]));
    let quarter = block(
        &mut k,
        Item::new()
            .width(Length::Percent(25.0))
            .height(10)
            .align(Alignment::End),
    );
    let [one, three] = [1.0, 3.0].map(|share| block(&mut k, Item::new().grow(share)));
    assert_eq!(k.area(fixed), [10, 20, 30, 40]);
    assert_eq!(k.area(quarter), [45, 270, 95, 10]);
    assert_eq!(k.area(one), [145, 20, 60, 260]);
    assert_eq!(k.area(three), [210, 20, 180, 260]);
}

#[test]
fn thirds_meet_and_their_backgrounds_cover_them() {
    let mut k = with(Layout::row());
    for _ in 0..3 {
        let third = k.ui.add_layout(
            &mut k.scene,
            k.root,
            Layout::column(),
            Item::new().grow(1.0),
        );
        k.ui.add(&mut k.scene, third, Color::RED, Item::new().grow(1.0));
    }
    assert!(
        k.picture()
            .pixels()
            .iter()
            .all(|&pixel| pixel == Color::RED.to_pixel())
    );
}

#[test]
fn children_are_justified_and_wrap() {
    let mut k = with(Layout::row().justify(Justify::SpaceBetween).wrap().gap(10));
    let blocks = [0; 3].map(|_| block(&mut k, Item::new().width(150).height(20)));
    assert_eq!(
        blocks.map(|each| k.area(each)),
        [[0, 0, 150, 20], [250, 0, 150, 20], [0, 30, 150, 20]]
    );
}

#[test]
fn a_grid_has_tracks_cells_and_spans() {
    let columns = [Track::Pixels(100.0), Track::Share(1.0), Track::Share(2.0)];
    let mut k = with(Layout::grid(columns).rows([Track::Pixels(50.0), Track::Pixels(30.0)]));
    let wide = block(&mut k, Item::new().span(2, 1));
    let next = block(&mut k, Item::new().margin(5));
    let placed = block(
        &mut k,
        Item::new().cell(1, 2).width(20).justify(Alignment::End),
    );
    assert_eq!(k.area(wide), [0, 0, 200, 50]);
    assert_eq!(k.area(next), [205, 5, 190, 40]);
    assert_eq!(k.area(placed), [180, 80, 20, 30]);
}

#[test]
fn anchors_follow_the_screen_without_any_layout() {
    let mut k = Kiosk::new();
    let back = block(&mut k, Item::fill().margin(2));
    let badge = block(
        &mut k,
        Item::new()
            .anchor(Anchor::BottomRight)
            .margin(8)
            .width(20)
            .height(10),
    );
    let bar = block(
        &mut k,
        Item::new()
            .anchor(Anchor::Top)
            .width(Length::Percent(50.0))
            .height(10),
    );
    assert_eq!(
        [back, badge, bar].map(|each| k.area(each)),
        [[2, 2, 396, 296], [372, 282, 20, 10], [100, 0, 200, 10]]
    );
    k.scene.resize([200, 100]).unwrap();
    assert_eq!(
        [back, badge, bar].map(|each| k.area(each)),
        [[2, 2, 196, 96], [172, 82, 20, 10], [50, 0, 100, 10]]
    );
}

#[test]
fn a_fitted_scene_is_laid_out_at_its_design_size() {
    let mut k = with(Layout::column());
    let all = block(&mut k, Item::new().grow(1.0));
    k.settle();
    k.scene.fit([400, 300], [800, 900]).unwrap();
    assert_eq!(k.area(all), [0, 150, 800, 600]);
}

#[test]
fn text_wraps_and_pushes_what_follows() {
    let mut k = with(Layout::column());
    let label = k.scene.add(k.root, Text::new("short"));
    let below = block(&mut k, Item::new().height(10));
    let line = k.area(below)[1];
    let long = "a good many words ".repeat(8);
    k.scene.edit(label).set_text(&long);
    let wrapped = k
        .scene
        .fonts_mut()
        .measure(&long, &Default::default(), Some(400))[1] as i32;
    assert!(line > 0 && wrapped >= 3 * line);
    assert_eq!(k.area(below)[1], wrapped);
    k.scene.edit(label).set_text("short");
    assert_eq!(k.area(below)[1], line);
}

#[test]
fn a_long_label_in_a_row_wraps_sooner_than_break_a_price() {
    let mut k = with(Layout::row().align(Alignment::Start));
    let label = k
        .scene
        .add(k.root, Text::new("a good many words ".repeat(8)));
    let price = k.scene.add(k.root, Text::new("12.50"));
    let natural = k
        .scene
        .fonts_mut()
        .measure("12.50", &Default::default(), None)
        .map(|side| side as i32);
    assert_eq!(k.area(price), [400 - natural[0], 0, natural[0], natural[1]]);
    assert_eq!(k.area(label)[2], 400 - natural[0]);
}

#[test]
fn text_changed_after_many_resizes_is_right_at_an_earlier_size() {
    let height_at = |k: &mut Kiosk, row: Id<Compound>, width| {
        k.scene.resize([width, 300]).unwrap();
        k.area(row)[3]
    };
    for resizes in 0..40 {
        let mut k = with(Layout::column());
        let row = k.scene.add(k.root, Compound::new());
        k.ui.set_layout(&mut k.scene, row, Layout::row());
        let label = k.scene.add(row, Text::new("wwwwww i wwwwww i"));
        let (narrow, wide) = (height_at(&mut k, row, 94), height_at(&mut k, row, 400));
        assert_eq!(narrow, 2 * wide);
        (0..resizes).for_each(|more| assert_eq!(height_at(&mut k, row, 401 + more), wide));
        // The same words take the same room on one line, and only wrap differently.
        k.scene.edit(label).set_text("wwwwww wwwwww i i");
        k.settle();
        assert_eq!(height_at(&mut k, row, 94), 3 * wide, "after {resizes}");
    }
}

#[test]
fn images_measure_themselves_and_keep_their_shape() {
    let mut k = with(Layout::column());
    let picture = |size| Picture::from_fn(size, |_, _| Color::RED);
    let plain = k.scene.add(k.root, Image::new(&picture([40, 20])));
    let scaled = k.ui.add(
        &mut k.scene,
        k.root,
        Image::new(&picture([40, 20])),
        Item::new().width(100),
    );
    assert_eq!(
        [k.area(plain), k.area(scaled)],
        [[0, 0, 40, 20], [0, 20, 100, 50]]
    );
    k.scene.edit(plain).set_picture(&picture([10, 70]));
    assert_eq!(
        [k.area(plain), k.area(scaled)],
        [[0, 0, 10, 70], [0, 70, 100, 50]]
    );
}

#[test]
fn hiding_removing_resizing_and_reordering_move_the_others() {
    let mut k = with(Layout::column());
    let [a, b, c] = [10, 20, 30].map(|height| k.scene.add(k.root, Color::RED.size([0, height])));
    assert_eq!(k.area(c), [0, 30, 400, 30]);
    k.scene.edit(a).set_visible(false);
    assert_eq!(k.area(c)[1], 20);
    k.scene.edit(b).set_size([0, 50]);
    assert_eq!(k.area(c)[1], 50);
    k.scene.move_before(c, b).unwrap();
    assert_eq!(k.area(b), [0, 30, 400, 50]);
    k.scene.remove(c).unwrap();
    k.scene.edit(b).set_position([7, 7]);
    assert_eq!(k.area(b), [0, 0, 400, 50]);
}

#[test]
fn a_long_column_is_placed_as_it_is_with_a_child_that_could_shrink() {
    let [plain, flexible] = [0.0, 1.0].map(|shrink| {
        let mut k = with(Layout::column().padding(5).gap(3));
        let mut rows = Vec::from_iter((0..40).map(|index| {
            let align = [Alignment::Stretch, Alignment::Center, Alignment::End][index % 3];
            let item = Item::new()
                .height(7.25 + index as f32)
                .margin(index as i32 % 4);
            let item = if index % 3 > 0 { item.width(41) } else { item };
            block(&mut k, item.align(align))
        }));
        block(&mut k, Item::new().height(0).shrink(shrink));
        k.settle();
        k.scene.remove(rows.remove(2)).unwrap();
        Vec::from_iter(rows.iter().map(|&row| k.area(row)))
    });
    assert_eq!(plain, flexible);
    assert_eq!(plain[..2], [[5, 5, 390, 7], [180, 16, 41, 9]]);
}

#[test]
fn taking_a_layout_off_gives_back_the_sizes() {
    let mut k = with(Layout::column());
    let label = k.scene.add(k.root, Text::new("word"));
    let bar = k.scene.add(k.root, Color::RED.size([0, 5]));
    k.settle();
    k.ui.set_layout(&mut k.scene, k.root, None);
    k.settle();
    assert_eq!(
        [k.properties(label).size(), k.properties(bar).size()],
        [None, Some([0, 5])]
    );
    assert_eq!(k.ui.work().records, 0);
}

#[test]
fn a_compound_that_layout_sizes_clips_only_if_asked() {
    let mut k = with(Layout::column().padding(20));
    let card = k.ui.add(
        &mut k.scene,
        k.root,
        Compound::new(),
        Item::new().height(50),
    );
    k.ui.add(&mut k.scene, card, Color::RED, Item::fill().margin(-5));
    assert_eq!(k.picture().color_at([17, 17]), Some(Color::RED));
    k.ui.set_item(&mut k.scene, card, Item::new().height(50).clip());
    assert_eq!(k.picture().color_at([17, 17]), Some(Color::BLACK));
}

#[test]
fn wild_numbers_do_no_harm() {
    for wild in [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        -1.0,
        1e-30,
    ] {
        for layout in [
            Layout::row(),
            Layout::column().wrap(),
            Layout::grid([Track::Share(wild), Track::Percent(wild)]),
        ] {
            let mut k = with(layout.padding(wild).gap_xy([wild; 2]));
            let item = Item::new()
                .grow(wild)
                .shrink(wild)
                .aspect(wild)
                .margin(wild)
                .offset([wild; 2]);
            for item in [
                item,
                item.width(Length::Percent(wild)),
                item.anchor(Anchor::Center),
                item.span(u16::MAX, 2),
            ] {
                let inner =
                    k.ui.add_layout(&mut k.scene, k.root, Layout::row().padding(wild), item);
                k.ui.add(
                    &mut k.scene,
                    inner,
                    Text::new("a b"),
                    item.max_size(wild, wild),
                );
            }
            k.picture();
            let work = k.ui.work();
            assert_eq!((k.settle(), k.ui.work()), (Flow::Rest, work), "with {wild}");
        }
    }
}

#[test]
fn a_grid_past_its_last_row_keeps_the_rows_before() {
    let mut k = with(Layout::grid([]).rows([Track::Pixels(2.0)]));
    let cells: Vec<_> = (0..10_050).map(|_| block(&mut k, Item::new())).collect();
    assert_eq!(k.area(cells[9_998]), [0, 19_996, 400, 2]);
    assert_eq!(k.area(cells[10_049])[1], 19_998);
}

#[test]
fn the_deepest_tree_is_laid_out_in_bounded_work() {
    let mut k = with(Layout::column());
    let mut parent = k.root;
    for depth in 0..MAX_DEPTH {
        let layout = [Layout::row(), Layout::column(), Layout::grid([])][depth % 3].clone();
        parent = k.ui.add_layout(&mut k.scene, parent, layout, Item::new());
    }
    let leaf = k.scene.add(parent, Text::new("deep down"));
    assert!(k.area(leaf)[2] > 50);
    assert!(
        k.ui.work().computed < 50 * MAX_DEPTH as u64,
        "{:?}",
        k.ui.work()
    );
}
