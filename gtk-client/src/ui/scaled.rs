//! A widget that shows its child at whatever scale fills it, so that all of a screen grows together.

use gtk::{glib, gsk, prelude::*, subclass::prelude::*};

/// The child is laid out with at least this much room, and with exactly this much one way.
const CANVAS: (i32, i32) = (1024, 700);

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    pub struct Scaled {
        pub factor: Cell<f32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Scaled {
        const NAME: &'static str = "HoilangScaled";
        type Type = super::Scaled;
        type ParentType = gtk::Widget;
    }

    impl ObjectImpl for Scaled {
        fn dispose(&self) {
            if let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for Scaled {
        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let Some(child) = self.obj().first_child() else { return };
            let across = CANVAS.0.max(child.measure(gtk::Orientation::Horizontal, -1).0);
            let down = CANVAS.1.max(child.measure(gtk::Orientation::Vertical, across).0);
            let factor = f32::min(width as f32 / across as f32, height as f32 / down as f32).max(0.1);
            let unscaled = |length: i32| (length as f32 / factor).round() as i32;
            let scaling = gsk::Transform::new().scale(factor, factor);
            child.allocate(unscaled(width).max(across), unscaled(height).max(down), -1, Some(scaling));
            if self.factor.replace(factor) != factor {
                redraw_all(&child);
            }
        }
    }

    /// Pictures are drawn afresh for the new scale.
    fn redraw_all(widget: &gtk::Widget) {
        widget.queue_draw();
        for child in std::iter::successors(widget.first_child(), gtk::Widget::next_sibling) {
            redraw_all(&child);
        }
    }
}

glib::wrapper! {
    pub struct Scaled(ObjectSubclass<imp::Scaled>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Scaled {
    pub fn new(child: &impl IsA<gtk::Widget>) -> Self {
        let scaled: Self = glib::Object::builder().property("accessible-role", gtk::AccessibleRole::Group).build();
        child.set_parent(&scaled);
        scaled
    }

    /// By how much a widget is enlarged. It is 1 outside one of these.
    pub fn factor_around(widget: &impl IsA<gtk::Widget>) -> f32 {
        widget.ancestor(Self::static_type()).and_downcast::<Self>().map_or(1.0, |scaled| scaled.imp().factor.get())
    }
}
