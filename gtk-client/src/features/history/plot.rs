//! A racer's times, or a player's ratings, oldest first. Higher is better.

use std::{cell::RefCell, f64::consts::TAU, rc::Rc};

use gtk::{cairo, prelude::*};
use hoilang_common::Game;

use crate::{
    i18n::tr,
    ui::{
        widgets::{Styled, label, paragraph, set_name, stacked},
        words,
    },
};

const MARGIN: f64 = 9.0;

pub struct Plot {
    pub root: gtk::Box,
    title: gtk::Label,
    best: gtk::Label,
    worst: gtk::Label,
    area: gtk::DrawingArea,
    merits: Rc<RefCell<Vec<i64>>>,
}

impl Plot {
    pub fn new() -> Self {
        let title = paragraph("", &["heading"]);
        let [best, worst] = [(); 2].map(|()| label("", &["faint", "caption", "numeric"]));
        let area = gtk::DrawingArea::builder().content_height(100).accessible_role(gtk::AccessibleRole::Img).build();
        let area = area.classes(&["accent"]).wide();
        let merits = Rc::<RefCell<Vec<i64>>>::default();
        let drawn = merits.clone();
        area.set_draw_func(move |area, cr, _, _| draw(area, cr, &drawn.borrow()).unwrap_or_default());
        let scale = stacked!(Vertical, 0; best, gtk::Box::default().tall(), worst);
        let root = stacked!(Vertical, 4; title, stacked!(Horizontal, 4; scale, area)).classes(&["card", "padded"]);
        root.set_vexpand(false);
        Self { root, title, best, worst, area, merits }
    }

    pub fn show_times(&self, plot: Option<(u32, Vec<u64>)>) {
        let (grains, times) = plot.unwrap_or_default();
        let title = tr!("plot-title", count = times.len(), grains = grains);
        self.show(&title, times.iter().map(|ms| -ms.cast_signed()).collect(), |merit| {
            words::race_time(merit.unsigned_abs())
        });
    }

    pub fn show_ratings(&self, game: Game, ratings: &[i32]) {
        let title = tr!("rating-plot", game = game.title());
        self.show(&title, ratings.iter().copied().map(i64::from).collect(), |rating| rating.to_string());
    }

    fn show(&self, title: &str, merits: Vec<i64>, text: impl Fn(i64) -> String) {
        self.root.set_visible(merits.len() > 1);
        let Some((&best, &worst)) = merits.iter().max().zip(merits.iter().min()) else { return };
        self.title.set_text(title);
        self.best.set_text(&text(best));
        self.worst.set_text(&text(worst));
        set_name(&self.area, &Vec::from_iter(merits.iter().map(|&merit| text(merit))).join("; "));
        self.merits.replace(merits);
        self.area.queue_draw();
    }
}

fn draw(area: &gtk::DrawingArea, cr: &cairo::Context, merits: &[i64]) -> Result<(), cairo::Error> {
    let Some((&best, &worst)) = merits.iter().max().zip(merits.iter().min()) else { return Ok(()) };
    let along =
        |part: f64, whole: f64, length: i32| MARGIN + (f64::from(length) - 2.0 * MARGIN) * part / whole.max(1.0);
    let point = |(nth, &merit): (usize, &i64)| {
        let x = along(nth as f64, (merits.len() - 1) as f64, area.width());
        (x, along((best - merit) as f64, (best - worst) as f64, area.height()), merit == best)
    };
    let points = Vec::from_iter(merits.iter().enumerate().map(point));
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
