//! A person's name on one line. Where room is short it is shortened word by word, and the given name stays.

use gtk::{glib, graphene::Point, pango, prelude::*, subclass::prelude::*};
use hoilang_common::given_name::{distinct_shortenings, shortenings};

/// In pixels. A given name that is longer still loses its end.
const LEAST_WIDTH: i32 = 40;

mod imp {
    use std::cell::{Cell, RefCell};

    use super::*;

    #[derive(Default)]
    pub struct PersonLabel {
        pub name: RefCell<String>,
        /// The ways to write it, from the longest.
        pub ways: RefCell<Vec<String>>,
        pub xalign: Cell<f32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PersonLabel {
        const NAME: &'static str = "HoilangPersonLabel";
        type Type = super::PersonLabel;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("label");
            class.set_accessible_role(gtk::AccessibleRole::Label);
        }
    }

    impl ObjectImpl for PersonLabel {}

    impl WidgetImpl for PersonLabel {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let (width, height) = self.layout(self.ways.borrow().first().map_or("", |way| way)).pixel_size();
            match orientation {
                gtk::Orientation::Horizontal => (width.min(LEAST_WIDTH), width, -1, -1),
                _ => (height, height, -1, -1),
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let layout = self.layout("");
            for way in self.ways.borrow().iter() {
                layout.set_text(way);
                if layout.pixel_size().0 <= widget.width() {
                    break;
                }
            }
            if layout.pixel_size().0 > widget.width() {
                layout.set_width(widget.width() * pango::SCALE);
                layout.set_ellipsize(pango::EllipsizeMode::End);
            }
            let (width, height) = layout.pixel_size();
            let left = (widget.width() - width) as f32 * self.xalign.get();
            snapshot.translate(&Point::new(left.round(), ((widget.height() - height) / 2) as f32));
            snapshot.append_layout(&layout, &widget.style_context().color());
        }
    }

    impl PersonLabel {
        fn layout(&self, text: &str) -> pango::Layout {
            let layout = self.obj().create_pango_layout(Some(text));
            layout.set_single_paragraph_mode(true);
            layout
        }
    }
}

glib::wrapper! {
    pub struct PersonLabel(ObjectSubclass<imp::PersonLabel>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl PersonLabel {
    pub fn new(classes: &[&str]) -> Self {
        let label: Self = glib::Object::new();
        label.set_css_classes(classes);
        label
    }

    /// 0 keeps the name to the left, and 1 to the right.
    pub fn aligned(self, xalign: f32) -> Self {
        self.imp().xalign.set(xalign);
        self
    }

    /// A screen reader and the tooltip have the whole of it.
    pub fn set_text(&self, name: &str) {
        if *self.imp().name.borrow() != name {
            self.set_ways(name, shortenings(name));
        }
    }

    /// The same, never shortened to what could be one of these others.
    pub fn set_text_among<'a>(&self, name: &str, company: impl Iterator<Item = &'a str>) {
        self.set_ways(name, distinct_shortenings(name, company));
    }

    pub fn set_ways(&self, name: &str, ways: Vec<String>) {
        if *self.imp().name.borrow() != name || *self.imp().ways.borrow() != ways {
            self.imp().name.replace(name.to_owned());
            self.imp().ways.replace(ways);
            self.update_property(&[gtk::accessible::Property::Label(name)]);
            self.set_tooltip_text(Some(name).filter(|name| shortenings(name).len() > 1));
            self.queue_resize();
            self.queue_draw();
        }
    }
}
