//! The moves so far, with Back and Next.

use std::{cell::RefCell, time::Duration};

use gtk::prelude::*;
use hoilang_common::{
    games::{Options, co_tuong::Notation},
    rules::Side,
};
use hoilang_model::BoardGame;

use super::BoardIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct MoveList {
    pub scroller: gtk::ScrolledWindow,
    /// Back and Next.
    pub bar: gtk::Box,
    rows: Rows<MoveRow>,
    back: gtk::Button,
    next: gtk::Button,
    elapsed: gtk::Label,
    shown: RefCell<Option<Shown>>,
}

/// The start, the moves, the ply and the notation that the rows show.
type Shown = (Options, Vec<String>, usize, Notation);

impl MoveList {
    pub fn new(shows_elapsed_time: bool, intents: &Intents) -> Self {
        let rows = Rows::new("moves", intents);
        let scroller = scrolled(&rows.root).classes(&["card"]);
        scroller.set_min_content_height(70);
        let back = button(&tr!("move-back"), &[], intents, BoardIntent::Back).wide();
        let next = button(&tr!("move-next"), &[], intents, BoardIntent::Next).wide();
        let elapsed = centred_text("", &["faint", "numeric"]);
        elapsed.set_tooltip_text(Some(&tr!("elapsed")));
        elapsed.set_visible(shows_elapsed_time);
        let bar = stacked!(Horizontal, 6; back, elapsed, next);
        bar.set_homogeneous(true);
        Self { scroller, bar, rows, back, next, elapsed, shown: RefCell::default() }
    }

    pub fn show(&self, game: &BoardGame, notation: Notation, elapsed: Duration, connected: bool) {
        // Undoing a live game is the hall's to do. Looking back needs nobody.
        let free = connected || !(game.live && game.is_local());
        // With the focus, they only look dead. A dead button would hand the focus to the board, where one Enter more is a move.
        for (button, live) in [(&self.back, game.previous().is_some()), (&self.next, game.next().is_some())] {
            button.set_sensitive(free && (live || button.is_focus()));
            set_class(button, "dim-label", !live && button.is_focus());
            button.update_state(&[gtk::accessible::State::Disabled(!(free && live))]);
        }
        self.elapsed.set_text(&words::clock(elapsed.as_secs()));

        let options = game.record.settings.options;
        let ply = game.record.ply;
        let shown = Some((options, game.record.moves.clone(), ply, notation));
        if self.shown.replace(shown.clone()) == shown {
            return;
        }
        // Red's column stays on the left when Black moves first.
        let moves = game.record.moves_in(notation);
        let skipped = options.listed(Side::First).index();
        let lines = if moves.is_empty() { 0 } else { (moves.len() + skipped).div_ceil(2) };
        self.rows.show(0..lines, |row, index| {
            row.number.set_text(&format!("{}.", index + 1));
            for (nth, cell) in row.moves.iter().enumerate() {
                let after = 2 * index + nth + 1 - skipped;
                let text = after.checked_sub(1).and_then(|at| moves.get(at)).map_or("", String::as_str);
                cell.button.set_label(text);
                cell.button.set_sensitive(!text.is_empty());
                // Tab would otherwise stop at every move. Back and Next lead to them all.
                cell.button.set_focusable(false);
                let name =
                    if text.is_empty() { tr!("move-none") } else { tr!("move-named", number = after, text = text) };
                cell.aim(BoardIntent::GoTo(after), &name);
                set_class(&cell.button, "current", after == ply && ply > 0);
                set_class(&cell.button, "faint", after > ply);
            }
        });
        let current = (ply + skipped).saturating_sub(1) / 2;
        centre_on(&self.scroller, self.rows.rows().get(current).map(|row| row.root.clone()));
    }
}

struct MoveRow {
    root: gtk::Box,
    number: gtk::Label,
    moves: [RowButton; 2],
}

impl Row for MoveRow {
    fn new(intents: &Intents) -> Self {
        let number = figure(4, &["faint"]);
        let moves = [(); 2].map(|()| RowButton::new(gtk::Button::new().classes(&["flat", "numeric"]), intents));
        let pair = stacked!(Horizontal, 2; moves[0].button, moves[1].button).wide();
        pair.set_homogeneous(true);
        Self { root: stacked!(Horizontal, 8; number, pair), number, moves }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
