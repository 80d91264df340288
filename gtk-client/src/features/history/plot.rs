//! A racer's times with one number of grains, oldest first. Higher is faster.

use std::{cell::RefCell, f64::consts::TAU, rc::Rc};

use gtk::{cairo, prelude::*};

use crate::{
    i18n::tr,
    ui::{
        widgets::{Styled, label, set_name, stacked},
        words,
    },
};

const MARGIN: f64 = 9.0;

pub struct TimePlot {
    pub root: gtk::Box,
    title: gtk::Label,
    fastest: gtk::Label,
    slowest: gtk::Label,
    area: gtk::DrawingArea,
    times: Rc<RefCell<Vec<u64>>>,
}

impl TimePlot {
    pub fn new() -> Self {
        let title = label("", &["heading"]);
        let [fastest, slowest] = [(); 2].map(|()| label("", &["faint", "caption", "numeric"]));
        let area = gtk::DrawingArea::builder().content_height(100).accessible_role(gtk::AccessibleRole::Img).build();
        let area = area.classes(&["accent"]).wide();
        let times = Rc::<RefCell<Vec<u64>>>::default();
        let drawn = times.clone();
        area.set_draw_func(move |area, cr, _, _| draw(area, cr, &drawn.borrow()).unwrap_or_default());
        let scale = stacked!(Vertical, 0; fastest, gtk::Box::default().tall(), slowest);
        let root = stacked!(Vertical, 4; title, stacked!(Horizontal, 4; scale, area)).classes(&["card", "padded"]);
        root.set_vexpand(false);
        Self { root, title, fastest, slowest, area, times }
    }

    pub fn show(&self, plot: Option<(u32, Vec<u64>)>) {
        let (grains, times) = plot.unwrap_or_default();
        self.root.set_visible(times.len() > 1);
        let Some((&fastest, &slowest)) = times.iter().min().zip(times.iter().max()) else { return };
        self.title.set_text(&tr!("plot-title", count = times.len(), grains = grains));
        self.fastest.set_text(&words::race_time(fastest));
        self.slowest.set_text(&words::race_time(slowest));
        set_name(&self.area, &Vec::from_iter(times.iter().map(|&ms| words::race_time(ms))).join("; "));
        self.times.replace(times);
        self.area.queue_draw();
    }
}

fn draw(area: &gtk::DrawingArea, cr: &cairo::Context, times: &[u64]) -> Result<(), cairo::Error> {
    let Some((&fastest, &slowest)) = times.iter().min().zip(times.iter().max()) else { return Ok(()) };
    let along =
        |part: f64, whole: f64, length: i32| MARGIN + (f64::from(length) - 2.0 * MARGIN) * part / whole.max(1.0);
    let point = |(nth, &ms): (usize, &u64)| {
        let x = along(nth as f64, (times.len() - 1) as f64, area.width());
        (x, along((ms - fastest) as f64, (slowest - fastest) as f64, area.height()), ms == fastest)
    };
    let points = Vec::from_iter(times.iter().enumerate().map(point));
    cr.set_source_color(&area.style_context().color());
    cr.set_line_join(cairo::LineJoin::Round);
    for &(x, y, _) in &points {
        cr.line_to(x, y);
    }
    cr.stroke()?;
    for (x, y, is_best) in points {
        cr.arc(x, y, if is_best { 7.0 } else { 3.5 }, 0.0, TAU);
        cr.fill()?;
    }
    Ok(())
}
