//! The race board: a tray of grains above two baskets.

mod basket;
mod caption;
mod companion;
mod dragging;
mod hand;
mod input;
mod keys;
mod layout;

use std::time::Instant;

use basket::Basket;
use caption::Caption;
use gtk::{glib, prelude::*, subclass::prelude::*};
use hand::Hand;
use hoilang_common::games::race::Grain;
use hoilang_model::{Race, RacePhase};
use layout::Layout;

use super::RaceIntent;
use crate::{
    client::Intents,
    features::race::tray::companion::Companion,
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        widgets::*,
    },
};

const KINDS: [Grain; 2] = [Grain::Paddy, Grain::Rice];

/// A grain on the tray. It is hidden before the start and once it has been sorted.
struct Piece {
    drawing: Drawing,
    kind: Grain,
    place: [f64; 2],
    /// It has landed here, which the model may not have heard yet.
    landed: bool,
}

impl Piece {
    fn is_waiting(&self) -> bool {
        !self.landed && self.drawing.get_visible()
    }
}

struct Parts {
    intents: Intents,
    tray: Drawing,
    baskets: [Basket; 2],
    done: gtk::Button,
    /// She gives her place up to "Đã xong".
    companion: Companion,
    caption: Caption,
    gesture: gtk::GestureDrag,
}

mod imp {
    use std::cell::{Cell, OnceCell, RefCell};

    use super::*;

    #[derive(Default)]
    pub struct RaceBoard {
        pub(super) parts: OnceCell<Parts>,
        pub(super) match_id: RefCell<String>,
        pub(super) pieces: RefCell<Vec<Piece>>,
        pub(super) spacing: Cell<f32>,
        pub(super) running: Cell<bool>,
        pub(super) hand: RefCell<Hand>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for RaceBoard {
        const NAME: &'static str = "HoilangRaceBoard";
        type Type = super::RaceBoard;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("raceboard");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for RaceBoard {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for RaceBoard {
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            if orientation == gtk::Orientation::Horizontal { (480, 960, -1, -1) } else { (340, 640, -1, -1) }
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let layout = Layout::new(width as f32, height as f32);
            let Some(parts) = self.parts.get() else { return };
            place(&parts.tray, layout.tray);
            place(&parts.caption.root, layout.tray);
            place(&parts.companion, layout.done);
            place(&parts.done, layout.done);
            for (basket, area) in parts.baskets.iter().zip(layout.baskets) {
                place(basket, area);
            }
            for piece in self.pieces.borrow().iter() {
                place(&piece.drawing, layout.grain(piece.place, self.spacing.get()));
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.parent_snapshot(snapshot);
            self.obj().draw_loose_grains(snapshot);
        }
    }
}

glib::wrapper! {
    pub struct RaceBoard(ObjectSubclass<imp::RaceBoard>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl RaceBoard {
    pub fn new(intents: &Intents) -> Self {
        let board: Self = glib::Object::builder().property("hexpand", true).property("vexpand", true).build();
        let done = button(&tr!("done"), &["pill", "suggested-action", "done"], intents, RaceIntent::Finish);
        done.set_valign(gtk::Align::Center);
        let parts = Parts {
            intents: intents.clone(),
            tray: Drawing::new(Art::Tray, 0, 0),
            baskets: KINDS.map(Basket::new),
            done,
            companion: Companion::new(),
            caption: Caption::new(),
            gesture: gtk::GestureDrag::new(),
        };
        parts.tray.set_parent(&board);
        for basket in &parts.baskets {
            basket.set_parent(&board);
        }
        parts.done.set_parent(&board);
        parts.companion.set_parent(&board);
        parts.caption.root.set_parent(&board);
        board.listen(&parts);
        board.listen_to_keys();
        board.imp().parts.get_or_init(|| parts);
        board.named(&tr!("tray"))
    }

    pub fn show(&self, race: &Race, waits_for_others: bool, now: Instant) {
        let imp = self.imp();
        let Some(parts) = self.imp().parts.get() else { return };
        if *imp.match_id.borrow() != race.id {
            self.deal(race, parts);
        }
        let phase = race.phase(now);
        let hidden = matches!(phase, RacePhase::Countdown { .. });
        // It holds the focus while there is no grain to.
        self.set_focusable(!race.still);
        let was_running = imp.running.replace(phase == RacePhase::Running && !race.still);
        if !imp.running.get() {
            self.change_hand(|hand| *hand = Hand::default());
        }
        for (grain, piece) in imp.pieces.borrow().iter().enumerate() {
            piece.drawing.set_visible(!hidden && !piece.landed && !race.sorting.contains(grain));
        }
        self.pass_focus(imp.running.get() && !was_running);
        for (basket, kind) in parts.baskets.iter().zip(KINDS) {
            let of_kind = |&grain: &usize| race.deal.grains.get(grain) == Some(&kind);
            basket.fill(
                race.sorting.grains().filter(of_kind).count(),
                (0..race.deal.grains.len()).filter(of_kind).count(),
            );
        }

        let complete = !race.still && race.sorting.is_complete(&race.deal);
        let newly_complete = complete && !parts.done.get_visible();
        parts.done.set_visible(complete);
        parts.done.set_sensitive(imp.running.get() && !race.finished);
        if newly_complete {
            parts.done.grab_focus();
        }
        parts.companion.set_visible(!complete);
        parts.companion.show(race.run(now), race.cheers(now), race.is_urgent(now));
        parts.caption.show(race, phase, waits_for_others);
    }

    /// The words across the tray, if there are any.
    pub fn caption(&self) -> Option<String> {
        self.imp().parts.get()?.caption.text()
    }

    pub fn take_focus(&self) {
        self.pass_focus(true);
        if self.focus_child().is_none() {
            self.grab_focus();
        }
    }

    fn deal(&self, race: &Race, parts: &Parts) {
        let imp = self.imp();
        self.change_hand(|hand| *hand = Hand::default());
        imp.match_id.replace(race.id.clone());
        imp.spacing.set(race.deal.spacing() as f32);
        let piece = |(grain, (&kind, &place)): (usize, (&Grain, &[f64; 2]))| {
            let number = grain + 1;
            let name = if kind == Grain::Paddy {
                tr!("grain-paddy", number = number)
            } else {
                tr!("grain-rice", number = number)
            };
            // Twelve turns look scattered, and keep the pictures to draw few.
            let drawing = Drawing::piece(Art::Grain(kind), (place[0] * 1e4) as u16 % 12 * 30, &name);
            drawing.add_css_class("grain");
            drawing.set_cursor_from_name(Some("grab"));
            drawing.add_controller(self.drag_source(grain));
            drawing.insert_before(self, Some(&parts.caption.root));
            Piece { drawing, kind, place, landed: false }
        };
        let pieces = race.deal.grains.iter().zip(&race.deal.places).enumerate().map(piece).collect();
        for old in imp.pieces.replace(pieces).iter() {
            old.drawing.unparent();
        }
    }
}
