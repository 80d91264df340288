//! A knockout's bracket, drawn from its first round to its winner.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use gtk::{cairo, pango};
use hoilang_common::{
    api::{Contest, Pairing},
    given_name::shortenings,
};

use super::telling;
use crate::{games::Drawn, i18n::tr, ui::widgets::*};

/// A name's box is this wide where there is room.
const WIDE_SLOT: f64 = 168.0;
/// It narrows to this where that lets a bracket of up to eight fit the smallest window. A larger one scrolls.
const NARROW_SLOT: f64 = 92.0;
const MOST_NARROWED_COLUMNS: usize = 4;
const SLOT_HEIGHT: f64 = 26.0;
/// The room between two rounds.
const GAP: f64 = 16.0;
/// The height that a first-round pairing takes.
const PITCH: f64 = 62.0;
const MARGIN: f64 = 10.0;
/// A projector leaves out the rounds that are over and have more pairings than this.
const MOST_PROJECTED: usize = 8;

pub struct Bracket {
    pub root: gtk::DrawingArea,
    tree: Rc<RefCell<Tree>>,
    /// Whether it is scaled to its room. Otherwise it asks for the room that it needs.
    fits: bool,
}

#[derive(Default)]
struct Tree {
    /// Two slots for each pairing of each round, and at last the winner's one.
    columns: Vec<Vec<Option<Slot>>>,
    slot_width: f64,
}

#[derive(Clone)]
struct Slot {
    name: String,
    is_out: bool,
    is_mine: bool,
}

fn winner(pairing: &Pairing) -> Option<&String> {
    let [first, second] = pairing.scores?;
    if first > second { Some(&pairing.first) } else { pairing.second.as_ref().filter(|_| second > first) }
}

impl Tree {
    fn of(contest: &Contest, me: &str) -> Self {
        let rounds = contest.summary.planned_rounds.min(16);
        let mut columns = Vec::from_iter((0..=rounds).rev().map(|left| vec![None; 1 << left]));
        let slot = |name: &String| Slot { name: name.clone(), is_out: false, is_mine: name == me };
        for (at, round) in contest.rounds.iter().enumerate().take(rounds) {
            for pairing in &round.pairings {
                let table = pairing.table.saturating_sub(1);
                let Some(two) = columns[at].get_mut(2 * table..2 * table + 2) else { continue };
                if at == 0 {
                    two.clone_from_slice(&[Some(slot(&pairing.first)), pairing.second.as_ref().map(slot)]);
                }
                for one in two.iter_mut().flatten() {
                    one.is_out = pairing.scores.is_some() && winner(pairing) != Some(&one.name);
                }
                columns[at + 1][table] = winner(pairing).map(slot);
            }
        }
        Self { columns, slot_width: WIDE_SLOT }
    }

    fn narrow_to(&mut self, width: f64) {
        if self.columns.len() <= MOST_NARROWED_COLUMNS {
            let column = (width - 2.0 * MARGIN + GAP) / self.columns.len().max(1) as f64;
            self.slot_width = (column - GAP).floor().clamp(NARROW_SLOT, WIDE_SLOT);
        }
    }

    fn size(&self) -> (f64, f64) {
        let pairings = self.columns.first().map_or(0, Vec::len) / 2;
        (
            self.columns.len() as f64 * (self.slot_width + GAP) - GAP + 2.0 * MARGIN,
            pairings as f64 * PITCH + 2.0 * MARGIN,
        )
    }

    /// The left edge of a column, and the height at which one of its pairings is centred.
    fn place(&self, column: usize, pairing: usize) -> (f64, f64) {
        let pairings = self.columns[column].len().div_ceil(2) as f64;
        let height = self.size().1 - 2.0 * MARGIN;
        (MARGIN + column as f64 * (self.slot_width + GAP), MARGIN + height * (pairing as f64 + 0.5) / pairings)
    }

    fn draw(&self, area: &gtk::DrawingArea, cr: &cairo::Context) -> Drawn {
        let ink = area.style_context().color();
        cr.set_line_width(1.5);
        for (column, slots) in self.columns.iter().enumerate() {
            for (pairing, two) in slots.chunks(2).enumerate() {
                let (x, y) = self.place(column, pairing);
                if column + 1 < self.columns.len() {
                    let (next_x, next_y) = self.place(column + 1, pairing / 2);
                    for (x, y) in [
                        (x + self.slot_width, y),
                        (next_x - GAP / 2.0, y),
                        (next_x - GAP / 2.0, next_y),
                        (next_x, next_y),
                    ] {
                        cr.line_to(x, y);
                    }
                    cr.set_source_color(&ink.with_alpha(0.45));
                    cr.stroke()?;
                }
                for (nth, slot) in two.iter().enumerate() {
                    let top = y + SLOT_HEIGHT * (nth as f64 - two.len() as f64 / 2.0);
                    draw_slot(area, cr, slot.as_ref(), (x, top, self.slot_width), two.len() == 1)?;
                }
            }
        }
        Ok(())
    }
}

fn draw_slot(
    area: &gtk::DrawingArea,
    cr: &cairo::Context,
    slot: Option<&Slot>,
    (x, y, width): (f64, f64, f64),
    is_last: bool,
) -> Drawn {
    let ink = area.style_context().color();
    cr.rectangle(x, y + 0.5, width, SLOT_HEIGHT - 1.0);
    match slot {
        Some(_) if is_last => cr.set_source_rgba(0.95, 0.72, 0.18, 0.7),
        Some(slot) if slot.is_mine => cr.set_source_rgba(0.95, 0.72, 0.18, 0.3),
        _ => cr.set_source_color(&ink.with_alpha(0.09)),
    }
    cr.fill()?;
    let Some(slot) = slot else { return Ok(()) };
    let layout = area.create_pango_layout(None);
    let mut font = pango::FontDescription::new();
    font.set_absolute_size(15.0 * f64::from(pango::SCALE));
    font.set_weight(if slot.is_out { pango::Weight::Normal } else { pango::Weight::Bold });
    layout.set_font_description(Some(&font));
    let room = width as i32 - 12;
    for way in shortenings(&slot.name) {
        layout.set_text(&way);
        if layout.pixel_size().0 <= room {
            break;
        }
    }
    layout.set_width(room * pango::SCALE);
    layout.set_ellipsize(pango::EllipsizeMode::End);
    cr.set_source_color(&ink.with_alpha(if slot.is_out { 0.6 } else { 1.0 }));
    cr.move_to(x + 6.0, y + (SLOT_HEIGHT - f64::from(layout.pixel_size().1)) / 2.0);
    pangocairo::functions::show_layout(cr, &layout);
    cr.new_path();
    Ok(())
}

impl Bracket {
    pub fn new(fits: bool) -> Self {
        let root =
            gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).focusable(!fits).build().tall();
        let tree = Rc::<RefCell<Tree>>::default();
        let drawn = tree.clone();
        root.set_draw_func(move |area, cr, width, _| {
            if fits {
                crate::games::fit(cr, area, drawn.borrow().size());
            } else {
                drawn.borrow_mut().narrow_to(width.into());
            }
            drawn.borrow().draw(area, cr).unwrap_or_default();
        });
        Self { root, tree, fits }
    }

    pub fn show(&self, contest: &Contest, me: &str) {
        let mut tree = Tree::of(contest, me);
        if self.fits {
            let crowded = tree.columns.iter().take_while(|slots| slots.len() > 2 * MOST_PROJECTED).count();
            tree.columns.drain(..crowded.min(contest.rounds.len().saturating_sub(1)));
        } else {
            tree.narrow_to(0.0);
            self.root.set_content_width(tree.size().0 as i32);
            self.root.set_content_height(tree.size().1 as i32);
        }
        let spoken = contest.rounds.last().into_iter().flat_map(|round| &round.pairings).take(32).map(|pairing| {
            format!(
                "{} {} {}",
                pairing.first,
                telling::result(pairing),
                pairing.second.clone().unwrap_or_else(|| tr!("bye"))
            )
        });
        set_name(&self.root, &Vec::from_iter([tr!("tab-bracket")].into_iter().chain(spoken)).join("; "));
        self.tree.replace(tree);
        self.root.queue_draw();
    }
}
