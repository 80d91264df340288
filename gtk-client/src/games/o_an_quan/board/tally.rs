//! One side's captures, loans and score, beside its row.

use std::{cell::Cell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::games::o_an_quan::{Holding, Options};

use super::courtyard::draw_holding;
use crate::{i18n::tr, ui::widgets::*};

pub struct Tally {
    pub root: gtk::Box,

    sum: gtk::Label,
    score: gtk::Label,
    pile: gtk::DrawingArea,
    holding: Rc<Cell<Holding>>,
}

impl Tally {
    pub fn new() -> Self {
        let sum = name_label(&["faint", "caption"]);
        sum.set_wrap(true);
        sum.set_lines(2);
        let score = figure(2, &["title-2", "accent"]);
        let pile = gtk::DrawingArea::builder().content_height(34).build();
        let holding = Rc::new(Cell::new(Holding::default()));
        let drawn = holding.clone();
        pile.set_draw_func(move |_, cr, width, height| {
            draw_holding(cr, drawn.get(), width.into(), height.into()).unwrap_or_default()
        });
        Self { root: stacked!(Horizontal, 8; pile.clone().wide(), sum, score).wide(), sum, score, pile, holding }
    }

    pub fn show(&self, holding: Holding, options: Options, over: bool) {
        let mut sum = tr!("tally-citizens", count = holding.citizens);
        if holding.mandarins > 0 {
            sum += &format!(" + {} × {}", tr!("tally-mandarins", count = holding.mandarins), options.mandarin_value());
        }
        if over || holding.gathered > 0 {
            sum += &format!(" + {}", tr!("tally-row", count = holding.gathered));
        }
        match holding.lent {
            1.. => sum += &format!(" + {}", tr!("tally-lent", count = holding.lent)),
            ..0 => sum += &format!(" − {}", tr!("tally-borrowed", count = holding.lent.abs())),
            0 => {}
        }
        let score = holding.score(options).to_string();
        self.sum.set_text(&if over { format!("{sum} = {score}") } else { sum });
        self.sum.set_tooltip_text(Some(&self.sum.text()));
        self.score.set_text(&score);
        if self.holding.replace(holding) != holding {
            self.pile.queue_draw();
        }
    }
}
