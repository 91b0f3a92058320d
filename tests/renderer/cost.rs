//! A frame costs what changed, not what exists: by work counters, and by the allocator's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use fastrand::Rng;
use repaint::prelude::*;
use repaint::{Stats, TargetError, Threads};

use crate::screen::Screen;

thread_local! {
    /// This thread's allocations, and the bytes that it holds.
    static HEAP: Cell<(u64, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: it only counts, and leaves the allocating to the system's allocator.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP.set((HEAP.get().0 + 1, HEAP.get().1 + layout.size() as isize));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP.set((HEAP.get().0, HEAP.get().1 - layout.size() as isize));
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn started(scene: Scene) -> Frame {
    let mut frame = Frame::new(scene).threads(Threads::None);
    step(&mut frame, |_| {});
    frame
}

fn step(frame: &mut Frame, edit: impl FnOnce(&mut Scene)) -> Stats {
    edit(frame.scene_mut());
    frame.render().unwrap();
    frame.pull_updated_sections();
    frame.stats()
}

fn scatter(scene: &mut Scene, parent: Id<Compound>, count: usize, area: Rect) -> Vec<Id<Color>> {
    let mut rng = Rng::with_seed(1);
    let mut dot = || {
        Color::hex(rng.u32(..))
            .at([
                rng.i32(area.left..area.right),
                rng.i32(area.top..area.bottom),
            ])
            .size([24, 24])
    };
    (0..count).map(|_| scene.add(parent, dot())).collect()
}

#[test]
fn moving_a_sprite_costs_the_same_among_a_thousand_nodes_or_a_million() {
    let [few, many] = [1000, 1_000_000].map(|count| {
        let mut scene = Scene::new([640, 480], Color::BLACK);
        let root = scene.root();
        let sprite = scene.add(root, Color::RED.at([20, 20]).size([32, 32]));
        scatter(&mut scene, root, count, Rect::new(200, 0, 8000, 8000));
        step(&mut started(scene), |scene| {
            scene.edit(sprite).move_by([3, 0])
        })
    });
    assert_eq!(few, many);
    assert!(few.nodes_visited < 20 && few.painted == 35 * 32, "{few:?}");
}

#[test]
fn moving_a_compound_does_not_visit_children_off_the_screen() {
    let [few, many] = [1000, 100_000].map(|count| {
        let mut scene = Scene::new([640, 480], Color::BLACK);
        let world = scene.add(scene.root(), Compound::new());
        scatter(&mut scene, world, 30, Rect::new(0, 0, 600, 400));
        scatter(&mut scene, world, count, Rect::new(1000, 0, 8000, 8000));
        step(&mut started(scene), |scene| {
            scene.edit(world).move_by([-5, 0])
        })
    });
    assert_eq!(few, many);
    assert!(
        few.nodes_visited < 600 && few.painted < 640 * 480 / 4,
        "{few:?}"
    );
}

#[test]
fn a_pile_of_opaque_nodes_costs_only_its_top() {
    let mut scene = Scene::new([100, 100], Color::BLACK);
    let root = scene.root();
    let pile = scatter(&mut scene, root, 10_000, Rect::new(30, 30, 1, 1));
    let mut frame = started(scene);
    assert!(
        step(&mut frame, |scene| scene
            .edit(pile[9999])
            .set_color(Color::RED))
        .nodes_visited
            < 100
    );
    let buried = step(&mut frame, |scene| {
        scene.edit(pile[0]).set_color(Color::RED)
    });
    assert!(buried.nodes_visited < 200 && buried.sections == 0);
}

#[test]
fn scrolling_copies_pixels_and_paints_what_is_new() {
    let mut scene = Scene::new([400, 400], Color::BLACK);
    let view = scene.add(scene.root(), Compound::new().at([50, 50]).size([300, 300]));
    let stripe = Picture::from_fn([300, 28], |x, y| Color::hex(x * 7919 + y));
    for row in 0..100 {
        scene.add(view, Image::new(&stripe).at([0, row * 30]));
    }
    scene.add(scene.root(), Color::RED.at([200, 200]).size([10, 10]));
    let (sections, stats) = Screen::new(scene).step(|scene| scene.edit(view).set_scroll([0, 4]));
    assert_eq!(sections, [Rect::new(50, 50, 300, 300)]);
    assert_eq!(
        (stats.copied, stats.painted),
        (300 * 296, 300 * 4 + 10 * 14)
    );
}

#[test]
fn scrolling_flat_rows_copies_only_around_their_edges() {
    let mut scene = Scene::new([300, 300], Color::BLACK);
    let view = scene.add(scene.root(), Compound::new().size([300, 300]));
    for row in 0..100 {
        scene.add(
            view,
            Color::hex(row as u32 * 7919)
                .at([0, row * 30])
                .size([300, 30]),
        );
    }
    let (_, stats) = Screen::new(scene).step(|scene| scene.edit(view).set_scroll([0, 4]));
    assert_eq!((stats.copied, stats.painted), (9 * 300 * 4, 300 * 4));
}

#[test]
fn a_moved_flat_colour_repaints_only_its_edges() {
    let mut scene = Scene::new([400, 400], Color::BLACK);
    let card = scene.add(scene.root(), Compound::new().at([50, 50]).size([200, 200]));
    scene.add(card, Color::RED.with_alpha(200).size([200, 200]));
    let (sections, _) = Screen::new(scene).step(|scene| scene.edit(card).move_by([0, 4]));
    assert_eq!(
        sections,
        [Rect::new(50, 50, 200, 4), Rect::new(50, 250, 200, 4)]
    );
}

#[test]
fn a_tile_map_pans_over_a_picture_by_copying() {
    let sheet = Picture::from_fn([64, 16], |x, y| Color::rgb(x as u8 * 4, y as u8 * 16, 0));
    let mut scene = Scene::new([320, 240], Color::BLACK);
    scene.add(
        scene.root(),
        Image::new(&sheet).fit(Fit::Fill).size([320, 240]),
    );
    let map = scene.add(
        scene.root(),
        TileMap::new(&sheet, [16, 16], [500, 500])
            .tiles(|x, y| Tile::new((x ^ y) % 4))
            .at([-99, -99]),
    );
    let mut screen = Screen::new(Frame::new(scene).transformer(Palette::minecraft()));
    assert!(
        screen
            .step(|scene| scene.edit(map).move_by([-2, 0]))
            .1
            .painted
            <= 2 * 240
    );
    assert_eq!(
        screen
            .step(|scene| scene.edit(map).set_tile([10, 10], Tile::new(1)))
            .1
            .painted,
        16 * 16
    );
}

#[cfg(feature = "text")]
#[test]
fn changing_one_word_of_a_page_shapes_and_repaints_that_word() {
    let page = |word: &str| {
        format!(
            "{}A first line, and the {word}\n{}",
            "Other words.\n".repeat(9),
            "More of them.\n".repeat(9)
        )
    };
    let mut scene = Scene::new([400, 400], Color::BLACK);
    let text = scene.add(scene.root(), Text::new(page("cat")).size([400, 0]));
    let (_, stats) = Screen::new(scene).step(|scene| scene.edit(text).set_text(page("cot")));
    assert!(
        stats.runs_shaped == 1 && stats.painted < 20 * 16,
        "{stats:?}"
    );
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for count in [1, 100, 2000] {
        let mut scene = Scene::new([1920, 1080], Color::BLACK);
        let root = scene.root();
        let dots = scatter(
            &mut scene,
            root,
            count.max(1000),
            Rect::new(0, 0, 1900, 1060),
        );
        let (mut frame, mut rng) = (started(scene), Rng::with_seed(2));
        let mut shake = |scene: &mut Scene| {
            for &dot in &dots[..count] {
                scene
                    .edit(dot)
                    .set_position([rng.i32(0..1900), rng.i32(0..1060)]);
                scene.edit(dot).set_color(Color::hex(rng.u32(..)));
            }
        };
        (0..3).for_each(|_| _ = step(&mut frame, &mut shake));
        let before = HEAP.get().0;
        (0..60).for_each(|_| _ = step(&mut frame, &mut shake));
        assert_eq!(HEAP.get().0, before, "with {count} nodes moving");
    }
}

#[test]
fn a_colour_node_takes_at_most_200_bytes() {
    let mut frame = started(Scene::new([1920, 1080], Color::BLACK));
    let (before, root) = (HEAP.get().1, frame.scene().root());
    step(&mut frame, |scene| {
        _ = scatter(scene, root, 100_000, Rect::new(0, 0, 1900, 1060))
    });
    let bytes = (HEAP.get().1 - before) / 100_000;
    assert!(bytes <= 200, "{bytes} bytes");
}

#[test]
fn bands_need_under_64_kib() {
    let mut scene = Scene::new([320, 240], Color::BLACK);
    let root = scene.root();
    scatter(&mut scene, root, 20, Rect::new(0, 0, 300, 220));
    let (before, mut renderer, mut pixels) = (HEAP.get().1, Renderer::new(), 0);
    let count = |band: repaint::Viewport<'_>| {
        pixels += band.area().area();
        Ok::<(), TargetError>(())
    };
    renderer
        .render_bands(&mut scene, Format::Rgb565Be, 8, count)
        .unwrap();
    assert_eq!(pixels, 320 * 240);
    assert!(
        HEAP.get().1 - before < 64 * 1024,
        "{} bytes in all",
        HEAP.get().1 - before
    );
}

#[cfg(feature = "text")]
#[test]
fn memory_stays_flat_over_a_million_different_strings() {
    let mut scene = Scene::new([100, 20], Color::BLACK);
    let counter = scene.add(scene.root(), Text::new(""));
    let mut frame = started(scene);
    let mut count = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|number| {
            _ = step(&mut frame, |scene| {
                scene.edit(counter).set_text(format!("#{number}"))
            })
        });
        HEAP.get().1
    };
    let warm = count(900_000..1_000_000);
    assert!(count(0..900_000) - warm < 16 * 1024);
}

#[test]
fn a_scene_that_is_never_rendered_does_not_grow() {
    let mut scene = Scene::new([100, 100], Color::BLACK);
    let mut churn = || {
        for _ in 0..200_000 {
            let node = scene.add(scene.root(), Color::RED.size([4, 4]));
            scene.remove(node).unwrap();
        }
        HEAP.get().1
    };
    assert_eq!(churn(), churn());
}

#[cfg(feature = "threads")]
#[test]
fn a_small_frame_wakes_no_thread() {
    let pool = repaint::rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let mut scene = Scene::new([1920, 1080], Color::BLACK);
    let dot = scene.add(scene.root(), Color::RED.size([100, 100]));
    let mut frame = Frame::new(scene).threads(Threads::Pool(pool.into()));
    assert_eq!(step(&mut frame, |_| {}).threads, 2);
    assert_eq!(
        step(&mut frame, |scene| scene.edit(dot).move_by([1, 1])).threads,
        1
    );
}
