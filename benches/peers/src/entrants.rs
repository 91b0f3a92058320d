//! Who takes part in which contest. A new contestant needs an entry here and nowhere else.

use crate::contestant::{KernelEntrant, Role, SceneEntrant};
use crate::kernel::Kernel;
use crate::linear_search::LinearSearch;
use crate::lvgl::{Lvgl, Tuning};
use crate::ours::{self, Mode, Repaint};
use crate::pillow::Pillow;
use crate::pixman::Pixman;
use crate::workload::Scenario::{Cursor1k, Cursor10k, Cursor100k, Dashboard, Full, Sprites2000};

pub const SCENE_ENTRANTS: &[SceneEntrant] = &[
    SceneEntrant {
        name: "repaint",
        role: Role::Repaint,
        enters: |_| true,
        build: |workload| Box::new(Repaint::new(workload, Mode::Incremental)),
    },
    SceneEntrant {
        name: "repaint, full redraw",
        role: Role::RepaintFullRedraw,
        enters: |scenario| scenario == Sprites2000,
        build: |workload| Box::new(Repaint::new(workload, Mode::FullRedraw)),
    },
    SceneEntrant {
        name: "repaint, two threads",
        role: Role::RepaintTwoThreads,
        enters: |scenario| matches!(scenario, Cursor1k | Dashboard | Sprites2000 | Full),
        build: |workload| Box::new(Repaint::new(workload, Mode::TwoThreads)),
    },
    SceneEntrant {
        name: "LVGL, 512 areas",
        role: Role::Lvgl,
        enters: |_| true,
        build: |workload| Box::new(Lvgl::new(workload, Tuning::ManyAreas)),
    },
    SceneEntrant {
        name: "LVGL, 32 areas",
        role: Role::Lvgl,
        enters: |_| true,
        build: |workload| Box::new(Lvgl::new(workload, Tuning::FewAreas)),
    },
    SceneEntrant {
        name: "LVGL, full redraw",
        role: Role::Lvgl,
        enters: |scenario| scenario == Sprites2000,
        build: |workload| Box::new(Lvgl::new(workload, Tuning::FullRedraw)),
    },
    SceneEntrant {
        name: "LVGL, grouped",
        role: Role::LvglGrouped,
        enters: |scenario| matches!(scenario, Cursor1k | Cursor10k | Cursor100k),
        build: |workload| Box::new(Lvgl::new(workload, Tuning::Grouped)),
    },
    #[cfg(feature = "slint")]
    SceneEntrant {
        name: "Slint",
        role: Role::Slint,
        enters: |scenario| !scenario.has_shapes(),
        build: |workload| Box::new(crate::slint::Slint::new(workload)),
    },
];

pub const KERNEL_ENTRANTS: &[KernelEntrant] = &[
    KernelEntrant {
        name: "repaint",
        role: Role::Repaint,
        enters: |_| true,
        build: |input| Ok(Box::new(ours::Kernels::new(input)?)),
    },
    KernelEntrant {
        name: "pixman",
        role: Role::Pixman,
        enters: |kernel| !kernel.needs_palette(),
        build: |input| Ok(Box::new(Pixman::new(input)?)),
    },
    KernelEntrant {
        name: "Pillow",
        role: Role::Pillow,
        enters: |kernel| matches!(kernel, Kernel::PaletteInterface | Kernel::PalettePhoto),
        build: |input| Ok(Box::new(Pillow::new(&input.palette, &input.source)?)),
    },
    KernelEntrant {
        name: "linear search",
        role: Role::LinearSearch,
        enters: |kernel| kernel == Kernel::PaletteCold,
        build: |input| Ok(Box::new(LinearSearch::new(&input.palette, &input.source))),
    },
];
