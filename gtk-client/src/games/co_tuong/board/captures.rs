//! The pieces that one player has taken, in a row.

use std::{cell::RefCell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::games::co_tuong::{Colour, Kind, Layout, Piece};
use hoilang_model::Look;

use super::{lettering::Pen, scene::draw_piece};
use crate::{
    games::co_tuong::words,
    i18n::tr,
    ui::widgets::{Styled, set_name},
};

const SIDE: i32 = 30;
const BY_WORTH: [Kind; 6] = [Kind::Chariot, Kind::Cannon, Kind::Horse, Kind::Elephant, Kind::Advisor, Kind::Soldier];

pub struct Captures {
    pub root: gtk::DrawingArea,
    shown: Rc<RefCell<Option<Shown>>>,
}

#[derive(Clone, PartialEq)]
struct Shown {
    pieces: Vec<Piece>,
    look: Look,
}

impl Captures {
    pub fn new() -> Self {
        let root = gtk::DrawingArea::builder().content_height(SIDE).accessible_role(gtk::AccessibleRole::Img).build();
        let shown = Rc::<RefCell<Option<Shown>>>::default();
        let drawn = shown.clone();
        root.set_draw_func(move |area, cr, width, _| {
            let Some(Shown { pieces, look }) = &*drawn.borrow() else { return };
            let side = f64::from(SIDE);
            // They overlap where room is short.
            let step = ((f64::from(width) - side) / pieces.len().max(1) as f64).min(side);
            let pen = Pen::new(area);
            for (nth, &piece) in pieces.iter().enumerate().rev() {
                draw_piece(cr, &pen, piece, *look, (side / 2.0 + step * nth as f64, side / 2.0), side)
                    .unwrap_or_default();
            }
        });
        Self { root: root.wide().middle(), shown }
    }

    /// The pieces of that colour which were on the board at the `start`, and are not `now`.
    pub fn show(&self, colour: Colour, start: &Layout, now: &Layout, look: Look) {
        let lost = |kind| {
            let count = start.all(colour, kind).len().saturating_sub(now.all(colour, kind).len());
            std::iter::repeat_n(Piece { colour, kind }, count)
        };
        let pieces = Vec::from_iter(BY_WORTH.into_iter().flat_map(lost));
        let shown = Some(Shown { pieces: pieces.clone(), look });
        if self.shown.replace(shown.clone()) != shown {
            let names = Vec::from_iter(pieces.into_iter().map(|piece| words::coloured(piece, look)));
            let name = if names.is_empty() { tr!("captured-none") } else { tr!("captured", pieces = names.join(", ")) };
            set_name(&self.root, &name);
            self.root.queue_draw();
        }
    }
}
