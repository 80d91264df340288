//! A widget that shows one picture.

use gtk::{glib, graphene::Rect, prelude::*, subclass::prelude::*};

use super::Art;

/// How a picture takes up its widget.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Fit {
    /// As large as fits.
    #[default]
    Inside,
    /// The widget asks for the height that suits its width.
    Width,
    /// At its natural size, side by side along the bottom.
    Tiled,
}

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    pub struct Drawing {
        pub art: Cell<Art>,
        pub fit: Cell<Fit>,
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
        fn request_mode(&self) -> gtk::SizeRequestMode {
            if self.fit.get() == Fit::Width {
                gtk::SizeRequestMode::HeightForWidth
            } else {
                gtk::SizeRequestMode::ConstantSize
            }
        }

        fn measure(&self, orientation: gtk::Orientation, across: i32) -> (i32, i32, i32, i32) {
            let (width, height) = self.natural.get();
            let natural = match orientation {
                gtk::Orientation::Horizontal => width,
                _ if self.fit.get() == Fit::Width && across > 0 => across * height / width,
                _ => height,
            };
            (0, natural, -1, -1)
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let (width, height) = (widget.width() as f32, widget.height() as f32);
            let draw = |area: Rect| self.art.get().draw(&*widget, snapshot, area, self.turn.get());
            // A decoration that has been squeezed to a speck is better left out.
            if height < self.natural.get().1 as f32 / 3.0 {
                return;
            }
            if self.fit.get() != Fit::Tiled {
                return draw(Rect::new(0.0, 0.0, width, height));
            }
            let (across, down) = (self.natural.get().0 as f32, self.natural.get().1 as f32);
            let beside = ((width / across - 1.0) / 2.0).ceil() as i16;
            for nth in -beside..=beside {
                draw(Rect::new(
                    ((width - across) / 2.0).round() + f32::from(nth) * across,
                    height - down,
                    across,
                    down,
                ));
            }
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

    pub fn fitted(self, fit: Fit) -> Self {
        self.imp().fit.set(fit);
        self.set_overflow(gtk::Overflow::Hidden);
        self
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
