//! Work follows what changed, and nothing is kept for what is gone.

use repaint::Animation;
use repaint::prelude::*;
use repaint::ui::{Field, Item, Layout, Listen, Marquee, Pages, Scroll, Track, Tween};

use crate::kiosk::{Kiosk, ms};

#[derive(Clone, Copy, Debug)]
enum Table {
    FixedCells,
    RowsSizedByContent,
    LabelsSizedByContent,
    OneGrid,
}

/// A scrolling table beside a side bar, and a label in its fourth row.
fn table(kind: Table, rows: usize) -> (Kiosk, Id<Text>) {
    let mut k = Kiosk::new();
    k.ui.set_layout(&mut k.scene, k.root, Layout::row());
    k.scene.add(k.root, Color::BLUE.size([40, 0]));
    let layout = match kind {
        Table::OneGrid => {
            Layout::grid([Track::Pixels(60.0), Track::Share(1.0), Track::Pixels(90.0)])
        }
        _ => Layout::column(),
    };
    let list =
        k.ui.add_layout(&mut k.scene, k.root, layout, Item::new().grow(1.0));
    k.ui.set_scroll(&mut k.scene, list, Scroll::vertical());
    let mut labels = Vec::new();
    for _ in 0..rows {
        let row = match kind {
            Table::OneGrid => list,
            _ => {
                k.ui.add_layout(&mut k.scene, list, Layout::row().gap(4), Item::new())
            }
        };
        let last = match kind {
            Table::FixedCells => Item::new().width(90).height(20),
            Table::RowsSizedByContent => Item::new().width(90),
            _ => Item::new(),
        };
        k.scene.add(row, Text::new("12:00"));
        k.ui.add(
            &mut k.scene,
            row,
            Text::new("Harbour"),
            Item::new().grow(1.0),
        );
        labels.push(k.ui.add(&mut k.scene, row, Text::new("On time"), last));
    }
    k.send(&[]);
    (k, labels[3])
}

/// How many nodes are asked, computed and placed after an edit.
fn cost(k: &mut Kiosk, edit: impl FnOnce(&mut Scene)) -> [u64; 3] {
    let before = k.ui.work();
    edit(&mut k.scene);
    k.after(16);
    let after = k.ui.work();
    [
        after.asked - before.asked,
        after.computed - before.computed,
        after.placed - before.placed,
    ]
}

#[test]
fn a_label_in_a_fixed_cell_lays_nothing_out() {
    let (mut k, label) = table(Table::FixedCells, 10);
    assert_eq!(
        cost(&mut k, |scene| scene
            .edit(label)
            .set_text("Late by an hour or more")),
        [0; 3]
    );
}

#[test]
fn a_changed_cell_costs_the_same_in_ten_rows_and_in_a_thousand() {
    for kind in [
        Table::RowsSizedByContent,
        Table::LabelsSizedByContent,
        Table::OneGrid,
    ] {
        let [few, many] = [10, 1000].map(|rows| {
            let (mut k, label) = table(kind, rows);
            ["Late", "Cancelled", "5 min"]
                .map(|text| cost(&mut k, |scene| scene.edit(label).set_text(text)))
        });
        assert_eq!(few, many, "{kind:?}");
        assert!(
            many.iter().all(|work| (1..40).contains(&work[1])),
            "{kind:?}: {many:?}"
        );
    }
}

#[test]
fn a_row_that_comes_or_goes_has_no_other_measured() {
    let [few, many] = [20, 1000].map(|rows| {
        let (mut k, label) = table(Table::LabelsSizedByContent, rows);
        let row = k.scene.parent(label).unwrap();
        let list = k.scene.parent(row).unwrap();
        let appended = cost(&mut k, |scene| _ = scene.add(list, Text::new("The end")));
        let [asked, computed, placed] = cost(&mut k, |scene| scene.remove(row).unwrap());
        assert!(placed >= rows as u64 - 3);
        (appended, asked, computed)
    });
    assert_eq!(few, many);
}

#[test]
fn recolouring_and_scrolling_lay_nothing_out() {
    let (mut k, label) = table(Table::LabelsSizedByContent, 100);
    let list = k.scene.parent(k.scene.parent(label).unwrap()).unwrap();
    assert_eq!(
        cost(&mut k, |scene| scene.edit(label).set_color(Color::RED)),
        [0; 3]
    );
    assert_eq!(
        cost(&mut k, |scene| scene.edit(list).set_scroll([0, 300])),
        [0; 3]
    );
    assert_eq!(k.offset(list), [0.0, 300.0]);
}

#[test]
fn only_what_is_due_is_stepped() {
    let mut k = Kiosk::new();
    for delay in 0..1000 {
        let dot = k.scene.add(k.root, Color::RED.size([2, 2]));
        k.ui.tween(
            &mut k.scene,
            dot,
            Tween::opacity(0.0).delay(ms(10_000 * delay)),
        );
    }
    k.send(&[]);
    let before = k.ui.work().stepped;
    k.after(16);
    assert_eq!(k.ui.work().stepped - before, 1);
}

#[test]
fn nothing_is_kept_for_removed_nodes() {
    let mut k = Kiosk::new();
    k.ui.set_layout(&mut k.scene, k.root, Layout::column());
    k.send(&[]);
    let empty = k.ui.work().records;
    let sheet = Picture::from_fn([8, 4], |_, _| Color::RED);
    for round in 0..6 {
        let Kiosk {
            scene, ui, root, ..
        } = &mut k;
        let book = ui.add_layout(scene, *root, Layout::column(), Item::new());
        let [page, hidden] =
            [0; 2].map(|_| ui.add_layout(scene, book, Layout::column(), Item::new()));
        ui.set_pages(scene, book, Pages::new());
        let field = ui.add_field(scene, page, Field::new("Name"), Item::new());
        ui.set_focus(scene, Some(field.into()));
        let button = ui.add_button(scene, page, "Go", Item::new());
        ui.set_listen(scene, button, Listen::new().hover());
        for parent in [page, hidden] {
            let [list, ticker] = [0; 2].map(|_| scene.add(parent, Compound::new().size([20, 20])));
            ui.set_scroll(scene, list, Scroll::vertical());
            ui.set_marquee(scene, ticker, Marquee::new());
            scene.add(ticker, Text::new("far too long to fit"));
            let image = scene.add(list, Image::new(&sheet));
            ui.set_animation(
                scene,
                image,
                Animation::from_sheet(&sheet, [4, 4], 0..2, ms(50)).unwrap(),
            );
            ui.tween(scene, image, Tween::rotation(360.0).forever());
        }
        // Some go before the `Ui` has ever seen them.
        if round % 2 == 0 {
            k.after(16);
            assert!(k.ui.work().records > empty + 20);
        }
        k.scene.remove(book).unwrap();
        k.after(16);
        assert_eq!(
            (k.settle(), k.ui.work().records, k.scene.len()),
            (Flow::Rest, empty, 0)
        );
    }
}
