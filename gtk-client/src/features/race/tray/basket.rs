//! A basket, which lights up for its own kind of grain and fills with it.

use std::time::Duration;

use gtk::{
    glib,
    graphene::{Point, Rect},
    prelude::*,
    subclass::prelude::*,
};
use hoilang_common::games::race::Grain;

use super::layout::square;
use crate::{
    i18n::tr,
    ui::{art::Art, widgets::*},
};

/// The basket's picture is 200 by 120, with this much air above it for the heap.
const HEADROOM: f32 = 14.0;
/// The heap from the bottom up: each row's height in the picture, and its number of grains.
const HEAP: [(f32, u16); 5] = [(44.0, 7), (35.0, 9), (26.0, 8), (16.0, 6), (6.0, 3)];
/// As long as the style sheet's animations.
const CATCH: Duration = Duration::from_millis(200);
const REFUSAL: Duration = Duration::from_millis(350);

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    pub struct Basket {
        pub kind: Cell<Option<Grain>>,
        pub heaped: Cell<usize>,
        pub label: gtk::Label,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Basket {
        const NAME: &'static str = "HoilangBasket";
        type Type = super::Basket;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("basket");
            class.set_layout_manager_type::<gtk::BinLayout>();
            class.set_accessible_role(gtk::AccessibleRole::Button);
        }
    }

    impl ObjectImpl for Basket {
        fn dispose(&self) {
            self.label.unparent();
        }
    }

    impl WidgetImpl for Basket {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let Some(kind) = self.kind.get() else { return };
            // The count stands below the picture.
            let (width, height) = (widget.width() as f32, (widget.height() - self.label.allocated_height()) as f32);
            let scale = f32::min(width / 200.0, height / (120.0 + HEADROOM));
            let picture = Rect::new(width / 2.0 - 100.0 * scale, height - 120.0 * scale, 200.0 * scale, 120.0 * scale);
            // From the middle outwards, so that a few grains lie together.
            let places = HEAP.into_iter().flat_map(|(y, count)| {
                (0..count).map(move |nth| {
                    let side = if nth % 2 == 0 { -1.0 } else { 1.0 };
                    let across = side * f32::from(nth.div_ceil(2)) - if count % 2 == 0 { 0.5 } else { 0.0 };
                    (100.0 + 17.0 * across, y - across.abs(), 50 + (nth * 3 + count) % 5 * 20)
                })
            });

            Art::BasketBack.draw(&*widget, snapshot, picture, 0);
            for (x, y, turn) in places.take(self.heaped.get()).collect::<Vec<_>>().into_iter().rev() {
                let centre = Point::new(picture.x() + x * scale, picture.y() + y * scale);
                Art::Grain(kind).draw(&*widget, snapshot, square(centre, 32.0 * scale), turn);
            }
            Art::BasketFront(kind).draw(&*widget, snapshot, picture, 0);
            self.parent_snapshot(snapshot);
        }
    }
}

glib::wrapper! {
    pub struct Basket(ObjectSubclass<imp::Basket>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Basket {
    pub fn new(kind: Grain) -> Self {
        let basket: Self = glib::Object::new();
        let label = &basket.imp().label;
        label.set_halign(gtk::Align::Center);
        label.set_valign(gtk::Align::End);
        label.set_parent(&basket);
        basket.imp().kind.set(Some(kind));
        let name = if kind == Grain::Paddy { tr!("basket-paddy") } else { tr!("basket-rice") };
        basket.update_property(&[gtk::accessible::Property::Label(&name)]);
        basket
    }

    pub fn takes(&self, grain: Grain) -> bool {
        self.imp().kind.get() == Some(grain)
    }

    /// It holds `count` of the `total` grains of its kind, and is heaped when it holds them all.
    pub fn fill(&self, count: usize, total: usize) {
        let name = if self.takes(Grain::Paddy) { tr!("paddy") } else { tr!("rice") };
        self.imp().label.set_text(&format!("{name}  {count}/{total}"));
        let capacity: usize = HEAP.iter().map(|&(_, count)| usize::from(count)).sum();
        let heaped = (count * capacity).div_ceil(total.max(1));
        if self.imp().heaped.replace(heaped) != heaped {
            self.queue_draw();
        }
    }

    /// Glows while its kind of grain is in hand, and brighter when that is over it.
    pub fn light(&self, in_hand: Option<Grain>, under_pointer: bool) {
        let wanted = in_hand.is_some_and(|grain| self.takes(grain));
        set_class(self, "wanted", wanted);
        set_class(self, "aimed", wanted && under_pointer);
    }

    pub fn catch(&self) {
        flash(self, "catching", CATCH);
    }

    pub fn refuse(&self) {
        flash(self, "refusing", REFUSAL);
    }
}
