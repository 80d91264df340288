//! A board as large as fits, with a bar of its own width above it and another below.

use gtk::{glib, graphene::Rect, prelude::*, subclass::prelude::*};

use crate::ui::widgets::place;

const GAP: f32 = 4.0;
/// The bars are no narrower, even beside a small board.
const LEAST_WIDTH: i32 = 400;
/// The chat lies over the side panel rather than leave the board less than this.
const USABLE_WIDTH: i32 = 540;

mod imp {
    use std::cell::{Cell, RefCell};

    use super::*;

    #[derive(Default)]
    pub struct BoardFrame {
        /// From the top.
        pub parts: RefCell<Option<[gtk::Widget; 3]>>,
        pub ratio: Cell<f32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardFrame {
        const NAME: &'static str = "HoilangBoardFrame";
        type Type = super::BoardFrame;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("boardframe");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for BoardFrame {
        fn dispose(&self) {
            for part in self.parts.take().into_iter().flatten() {
                part.unparent();
            }
        }
    }

    impl WidgetImpl for BoardFrame {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            if orientation == gtk::Orientation::Horizontal {
                (LEAST_WIDTH, USABLE_WIDTH, -1, -1)
            } else {
                (360, 600, -1, -1)
            }
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let Some([above, board, below]) = &*self.parts.borrow() else { return };
            let [top, bottom] = [above, below].map(|bar| bar.measure(gtk::Orientation::Vertical, width).1 as f32 + GAP);
            let (width, height) = (width as f32, height as f32);
            let down = (height - top - bottom).min(width / self.ratio.get()).floor().max(1.0);
            let across = (down * self.ratio.get()).round();
            let bar = across.max(LEAST_WIDTH as f32);
            let y = ((height - top - down - bottom) / 2.0).round();
            place(above, Rect::new((width - bar) / 2.0, y, bar, top - GAP));
            place(board, Rect::new((width - across) / 2.0, y + top, across, down));
            place(below, Rect::new((width - bar) / 2.0, y + top + down + GAP, bar, bottom - GAP));
        }
    }
}

glib::wrapper! {
    pub struct BoardFrame(ObjectSubclass<imp::BoardFrame>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl BoardFrame {
    /// `ratio` is the board's width to its height.
    pub fn new(above: &gtk::Box, board: gtk::Widget, below: &gtk::Box, ratio: f64) -> Self {
        let frame: Self = glib::Object::builder().property("hexpand", true).property("vexpand", true).build();
        let parts = [above.clone().upcast(), board, below.clone().upcast()];
        for part in &parts {
            part.set_parent(&frame);
        }
        frame.imp().parts.replace(Some(parts));
        frame.imp().ratio.set(ratio as f32);
        frame
    }
}
