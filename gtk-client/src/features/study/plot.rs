//! The score through a game, with a dot for each mistake. A click goes to that move.

use std::{cell::RefCell, f64::consts::TAU, rc::Rc};

use gtk::{cairo, prelude::*};
use hoilang_common::{record::NodeId, rules::Side};
use hoilang_engines::review::Mark;
use hoilang_model::{GameReview, Study};

use super::{StudyIntent, analysis_panel::INKS, notation};
use crate::{
    client::Intents,
    games::{Drawn, set_colour},
    i18n::tr,
    ui::widgets::Styled,
};

const MARGIN: f64 = 6.0;

pub struct ScorePlot {
    pub root: gtk::DrawingArea,
    curve: Rc<RefCell<Curve>>,
}

#[derive(Default, PartialEq)]
struct Curve {
    /// From the start, the near side's chance after each move, and that move's mark.
    points: Vec<(f64, Option<Mark>)>,
    /// How many moves the whole game has.
    length: usize,
    nodes: Vec<NodeId>,
    at: Option<usize>,
    near_ink: usize,
}

impl ScorePlot {
    pub fn new(intents: &Intents) -> Self {
        let root = gtk::DrawingArea::builder()
            .content_height(56)
            .accessible_role(gtk::AccessibleRole::Img)
            .overflow(gtk::Overflow::Hidden);
        let root = root.build().classes(&["score-bar"]).named(&tr!("review-plot"));
        let curve = Rc::<RefCell<Curve>>::default();
        let drawn = curve.clone();
        root.set_draw_func(move |_, cr, width, height| {
            drawn.borrow().draw(cr, width.into(), height.into()).unwrap_or_default()
        });
        let click = gtk::GestureClick::new();
        let (clicked, intents) = (curve.clone(), intents.clone());
        click.connect_pressed(move |click, _, x, _| {
            let curve = clicked.borrow();
            let width = click.widget().map_or(1.0, |area| f64::from(area.width()) - 2.0 * MARGIN);
            if let Some(&node) = curve.nodes.get(((x - MARGIN) / width * curve.length as f64).round() as usize) {
                intents.send(StudyIntent::GoTo(node));
            }
        });
        root.add_controller(click);
        Self { root, curve }
    }

    pub fn show(&self, study: &Study, review: &GameReview) {
        let near = study.game.near_side();
        let chances = review.chances().into_iter().map(|first| if near == Side::First { first } else { 1.0 - first });
        let mut points = Vec::from_iter(chances.zip(review.found.iter().map(|found| found.mark)));
        points.splice(..0, points.first().map(|&(chance, _)| (chance, None)));
        let nodes = study.reviewed_nodes();
        let at = nodes.iter().position(|&node| node == study.at());
        let near_ink = study.game.record.settings.options.listed(near).index();
        let curve = Curve { points, length: review.moves.len(), nodes, at, near_ink };
        if *self.curve.borrow() != curve {
            self.curve.replace(curve);
            self.root.queue_draw();
        }
    }
}

impl Curve {
    fn draw(&self, cr: &cairo::Context, width: f64, height: f64) -> Drawn {
        let x = |ply: usize| MARGIN + (width - 2.0 * MARGIN) * ply as f64 / self.length.max(1) as f64;
        let y = |chance: f64| MARGIN + (height - 2.0 * MARGIN) * (1.0 - chance);
        let Some((last, (first, _))) = self.points.len().checked_sub(1).zip(self.points.first()) else { return Ok(()) };
        let end = if last == self.length { width } else { x(last) };
        for (ink, edge) in [(self.near_ink, height), (1 - self.near_ink, 0.0)] {
            cr.move_to(0.0, edge);
            cr.line_to(0.0, y(*first));
            self.points.iter().enumerate().for_each(|(ply, (chance, _))| cr.line_to(x(ply), y(*chance)));
            cr.line_to(end, y(self.points[last].0));
            cr.line_to(end, edge);
            set_colour(cr, INKS[ink], 1.0);
            cr.fill()?;
        }
        set_colour(cr, 0xffffff, 0.4);
        cr.rectangle(0.0, y(0.5), end, 1.0);
        cr.fill()?;
        set_colour(cr, 0x3a2a18, 1.0);
        self.at.iter().for_each(|&ply| cr.rectangle(x(ply) - 1.0, 0.0, 2.0, height));
        cr.fill()?;
        for (ply, chance, mark) in
            self.points.iter().enumerate().filter_map(|(ply, &(chance, mark))| Some((ply, chance, mark?)))
        {
            for (colour, radius) in [(0xffffff, 5.0), (notation::mark(mark).1, 3.6)] {
                set_colour(cr, colour, 1.0);
                cr.arc(x(ply), y(chance), radius, 0.0, TAU);
                cr.fill()?;
            }
        }
        Ok(())
    }
}
