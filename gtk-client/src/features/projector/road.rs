//! The racers as figures on their way to the festival. Each keeps a lane, and runs to where their grains put them.

use std::{cell::Cell, time::Instant};

use gtk::{gdk, glib, graphene::Rect, prelude::*, subclass::prelude::*};
use hoilang_common::{
    PlayerKind,
    given_name::{call_name, distinct_shortenings},
    protocol::RoomPlayer,
};
use hoilang_model::Standing;

use super::lanes::Lanes;
use crate::{
    i18n::tr,
    ui::{
        art::{Art, Pose},
        widgets::{PersonLabel, Styled, place, rank_label, set_class, set_name, show_rank, stacked},
    },
};

/// A figure covers about two thirds of what is left of its run in this many seconds.
const EASING: f32 = 0.45;
/// Nearer than this much of the way, it has arrived.
const ARRIVED: f32 = 0.002;
const STRIDE_SECONDS: f32 = 0.14;
const EARTH: [gdk::RGBA; 2] = [gdk::RGBA::new(0.79, 0.6, 0.29, 0.3), gdk::RGBA::new(0.79, 0.6, 0.29, 0.16)];
const GRASS: gdk::RGBA = gdk::RGBA::new(0.36, 0.6, 0.33, 0.55);
const TRAIL: gdk::RGBA = gdk::RGBA::new(0.95, 0.72, 0.18, 0.5);

struct Runner {
    tag: gtk::Box,
    rank: gtk::Label,
    label: PersonLabel,
    name: String,
    kind: PlayerKind,
    /// How much of the way they have come, and how much is shown so far.
    way: f32,
    shown: f32,
    has_finished: bool,
}

mod imp {
    use std::cell::RefCell;

    use super::*;

    #[derive(Default)]
    pub struct Road {
        pub(super) runners: RefCell<Vec<Runner>>,
        pub is_moving: Cell<bool>,
        pub seconds_run: Cell<f32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Road {
        const NAME: &'static str = "HoilangRoad";
        type Type = super::Road;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("road");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Road {
        fn dispose(&self) {
            for runner in self.runners.take() {
                runner.tag.unparent();
            }
        }
    }

    impl WidgetImpl for Road {
        fn size_allocate(&self, _: i32, _: i32, _: i32) {
            let lanes = self.obj().lanes();
            for (nth, runner) in self.runners.borrow().iter().enumerate() {
                let spot = lanes.spot(nth, runner.shown);
                runner.tag.set_halign(if spot.faces_left { gtk::Align::Start } else { gtk::Align::End });
                place(&runner.tag, spot.tag);
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.obj().draw_ground(snapshot);
            self.parent_snapshot(snapshot);
            self.obj().draw_runners(snapshot);
        }
    }
}

glib::wrapper! {
    pub struct Road(ObjectSubclass<imp::Road>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Road {
    pub fn new() -> Self {
        glib::Object::builder::<Self>()
            .property("overflow", gtk::Overflow::Hidden)
            .property("can-target", false)
            .build()
            .tall()
            .named(&tr!("road"))
    }

    /// `racers` is in the order of the lanes.
    pub fn show(&self, racers: &[&RoomPlayer], standings: &[Standing], grains: usize) {
        self.set_css_classes(&[Lanes::size_class(racers.len())]);
        let mut runners = self.imp().runners.borrow_mut();
        if !runners.iter().map(|runner| &runner.name).eq(racers.iter().map(|racer| &racer.name)) {
            for gone in
                std::mem::replace(&mut *runners, racers.iter().map(|racer| self.runner(racer, racers)).collect())
            {
                gone.tag.unparent();
            }
        }
        for (runner, racer) in runners.iter_mut().zip(racers) {
            let Some(standing) = standings.iter().find(|standing| standing.name == racer.name) else { continue };
            runner.show(standing, grains, racer.connected);
            if !self.settings().is_gtk_enable_animations() || !runner.tag.is_mapped() || runner.way < runner.shown {
                runner.shown = runner.way;
            }
        }
        drop(runners);
        self.run();
    }

    fn runner(&self, racer: &RoomPlayer, field: &[&RoomPlayer]) -> Runner {
        let rank = rank_label();
        let label = PersonLabel::new(&["heading"]);
        let company = field.iter().map(|other| other.name.as_str());
        let called = call_name(&racer.name, company.clone());
        let mut ways = distinct_shortenings(&racer.name, company);
        ways.drain(..ways.iter().position(|way| *way == called).unwrap_or(0));
        label.set_ways(&called, ways);
        let tag = stacked!(Horizontal, 4; rank, label).classes(&["tag"]).middle();
        tag.set_parent(self);
        Runner {
            tag,
            rank,
            label,
            name: racer.name.clone(),
            kind: racer.kind(),
            way: 0.0,
            shown: 0.0,
            has_finished: false,
        }
    }

    /// Moves the figures at each frame, for as long as any has further to go.
    fn run(&self) {
        if self.imp().is_moving.replace(true) {
            return;
        }
        let last = Cell::new(Instant::now());
        self.add_tick_callback(move |road, _| {
            let seconds = last.replace(Instant::now()).elapsed().as_secs_f32();
            let imp = road.imp();
            imp.seconds_run.set(imp.seconds_run.get() + seconds);
            for runner in imp.runners.borrow_mut().iter_mut() {
                runner.shown += (runner.way - runner.shown) * (1.0 - (-seconds / EASING).exp());
            }
            road.queue_allocate();
            road.queue_draw();
            imp.is_moving.set(imp.runners.borrow().iter().any(Runner::is_running));
            imp.is_moving.get().into()
        });
    }

    fn lanes(&self) -> Lanes {
        Lanes::new(self.imp().runners.borrow().len(), self.width() as f32, self.height() as f32)
    }

    fn draw_ground(&self, snapshot: &gtk::Snapshot) {
        let lanes = self.lanes();
        for (nth, runner) in self.imp().runners.borrow().iter().enumerate() {
            let lane = lanes.lane(nth);
            snapshot.append_color(&EARTH[nth % 2], &lane);
            let trail = lanes.spot(nth, 0.0).tag.union(&lanes.spot(nth, runner.shown).tag);
            snapshot.append_color(&TRAIL, &trail.inset_r(0.0, lane.height() * 0.38));
        }
        let green = lanes.green;
        snapshot.append_color(&GRASS, &green);
        for verge in lanes.verges() {
            snapshot.append_color(&GRASS, &verge);
        }
        let side = green.width() * 0.9;
        let at = |down: f32| {
            Rect::new(green.center().x() - side / 2.0, green.height() * down - side * 0.6, side, side * 1.2)
        };
        Art::Gate.draw(self, snapshot, at(0.5), 0);
        for (down, mirrored) in [(0.2, false), (0.8, true)] {
            Art::Sparrow.draw_facing(self, snapshot, at(down).inset_r(side * 0.28, side * 0.38), mirrored);
        }
    }

    fn draw_runners(&self, snapshot: &gtk::Snapshot) {
        let lanes = self.lanes();
        let strides = (self.imp().seconds_run.get() / STRIDE_SECONDS) as usize;
        for (nth, runner) in self.imp().runners.borrow().iter().enumerate() {
            let pose = match runner.is_running() {
                true => [Pose::Leaping, Pose::Landing][(strides + nth) % 2],
                false if runner.has_finished => Pose::Cheering,
                false => Pose::Standing,
            };
            let spot = lanes.spot(nth, runner.shown);
            Art::figure(&runner.name, runner.kind, pose).draw_facing(self, snapshot, spot.figure, spot.faces_left);
        }
    }
}

impl Runner {
    /// "Đã xong" is the last step of the way.
    fn show(&mut self, standing: &Standing, grains: usize, is_connected: bool) {
        self.has_finished = standing.time_ms.is_some();
        self.way = (standing.sorted + u32::from(self.has_finished)) as f32 / (grains + 1) as f32;
        show_rank(&self.rank, (standing.sorted > 0).then_some(standing.rank as u64));
        set_name(&self.label, &format!("{} {}/{grains}", self.name, standing.sorted));
        set_class(&self.tag, "finished", self.has_finished);
        set_class(&self.tag, "absent", !is_connected);
    }

    fn is_running(&self) -> bool {
        self.way - self.shown > ARRIVED
    }
}
