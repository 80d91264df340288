//! Tấm between the baskets. A sparrow comes to her for each cheered run of sorts, and a slip sends them away.

use gtk::{glib, graphene::Rect, prelude::*, subclass::prelude::*};

use crate::{
    i18n::tr,
    ui::{
        art::{Art, Mood},
        widgets::{Styled, show_text},
    },
};

/// Where each sparrow perches, across and down from the middle of Tấm's feet, in her height. The first is always there.
const PERCHES: [(f32, f32); 4] = [(0.42, -0.69), (-0.5, -0.12), (0.54, -0.12), (-0.48, -0.6)];
const SPARROW: f32 = 0.3;
/// A shorter run is not worth a word.
const NAMED_RUN: u32 = 3;

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    pub struct Companion {
        /// With how many cheers the run has had.
        pub shown: Cell<(Mood, u32)>,
        pub run: gtk::Label,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Companion {
        const NAME: &'static str = "HoilangCompanion";
        type Type = super::Companion;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("companion");
            class.set_layout_manager_type::<gtk::BinLayout>();
            class.set_accessible_role(gtk::AccessibleRole::Presentation);
        }
    }

    impl ObjectImpl for Companion {
        fn dispose(&self) {
            self.run.unparent();
        }
    }

    impl WidgetImpl for Companion {
        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            let widget = self.obj();
            let (mood, cheers) = self.shown.get();
            let (middle, feet) = (widget.width() as f32 / 2.0, widget.height() as f32);
            let height = feet.min(middle * 1.45);
            Art::Tam(mood).draw(&*widget, snapshot, Rect::new(middle - height / 2.0, feet - height, height, height), 0);
            for (across, down) in PERCHES.into_iter().take(1 + cheers as usize) {
                let side = height * SPARROW;
                let perch =
                    Rect::new(middle + across * height - side / 2.0, feet + down * height - side / 2.0, side, side);
                Art::Sparrow.draw_facing(&*widget, snapshot, perch, across > 0.0);
            }
            self.parent_snapshot(snapshot);
        }
    }
}

glib::wrapper! {
    pub struct Companion(ObjectSubclass<imp::Companion>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Companion {
    pub fn new() -> Self {
        let companion: Self = glib::Object::builder().property("can-target", false).build();
        let run = companion.imp().run.clone().classes(&["streak"]).centred();
        run.set_valign(gtk::Align::End);
        run.set_parent(&companion);
        companion
    }

    pub fn show(&self, run: u32, cheers: u32, is_urgent: bool) {
        let mood = match run {
            _ if is_urgent => Mood::Anxious,
            0 => Mood::Calm,
            _ => Mood::Glad,
        };
        show_text(&self.imp().run, (run >= NAMED_RUN).then(|| tr!("run-of", count = run)));
        if self.imp().shown.replace((mood, cheers)) != (mood, cheers) {
            self.queue_draw();
        }
    }
}
