//! A widget that shows one picture.

use gtk::{glib, graphene::Rect, prelude::*, subclass::prelude::*};

use super::Art;

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    pub struct Drawing {
        pub art: Cell<Art>,
        pub turn: Cell<u16>,
        pub natural: Cell<(i32, i32)>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Drawing {
        const NAME: &'static str = "HoilangDrawing";
        type Type = super::Drawing;
        type ParentType = gtk::Widget;
    }

    impl ObjectImpl for Drawing {}

    impl WidgetImpl for Drawing {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let (width, height) = self.natural.get();
            (0, if orientation == gtk::Orientation::Horizontal { width } else { height }, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let area = Rect::new(0.0, 0.0, widget.width() as f32, widget.height() as f32);
            self.art.get().draw(&*widget, snapshot, area, self.turn.get());
        }

        /// Round, because the square corners of grains that lie close together overlap.
        fn contains(&self, x: f64, y: f64) -> bool {
            let radius = f64::from(self.obj().width()) / 2.0;
            (x - radius).hypot(y - f64::from(self.obj().height()) / 2.0) <= radius
        }
    }
}

glib::wrapper! {
    pub struct Drawing(ObjectSubclass<imp::Drawing>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Drawing {
    /// A decoration, which shrinks from this size where room is short.
    pub fn new(art: Art, width: i32, height: i32) -> Self {
        let drawing = Self::with_role(art, gtk::AccessibleRole::Presentation);
        drawing.imp().natural.set((width, height));
        drawing.set_can_target(false);
        drawing
    }

    /// A square decoration that keeps its size.
    pub fn icon(art: Art, size: i32) -> Self {
        let drawing = Self::new(art, size, size);
        drawing.set_size_request(size, size);
        drawing
    }

    /// A game piece, which its board sizes.
    pub fn piece(art: Art, turn: u16, name: &str) -> Self {
        let drawing = Self::with_role(art, gtk::AccessibleRole::Button);
        drawing.imp().turn.set(turn);
        drawing.update_property(&[gtk::accessible::Property::Label(name)]);
        drawing
    }

    fn with_role(art: Art, role: gtk::AccessibleRole) -> Self {
        let drawing: Self = glib::Object::builder().property("accessible-role", role).build();
        drawing.imp().art.set(art);
        drawing
    }

    pub fn set_art(&self, art: Art) {
        if self.imp().art.replace(art) != art {
            self.queue_draw();
        }
    }

    /// Draws the same picture somewhere on another widget.
    pub fn draw_copy(&self, snapshot: &gtk::Snapshot, area: Rect) {
        self.imp().art.get().draw(self, snapshot, area, self.imp().turn.get());
    }
}
