//! The moves so far, with Back and Next.

use std::{cell::RefCell, time::Duration};

use gtk::prelude::*;

use crate::{
    i18n::tr,
    intent::{BoardIntent, Intents},
    model::BoardGame,
    views::{
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct MoveList {
    pub root: gtk::Box,
    scroller: gtk::ScrolledWindow,
    rows: Rows<MoveRow>,
    back: gtk::Button,
    next: gtk::Button,
    elapsed: gtk::Label,
    /// The moves and the ply that the rows show.
    shown: RefCell<(Vec<String>, usize)>,
}

impl MoveList {
    pub fn new(intents: &Intents) -> Self {
        let rows = Rows::new("moves", intents);
        let scroller = scrolled(&rows.root).classes(&["card"]);
        scroller.set_min_content_height(70);
        let back = button(&tr!("move-back"), &[], intents, BoardIntent::Back).wide();
        let next = button(&tr!("move-next"), &[], intents, BoardIntent::Next).wide();
        let elapsed = centred_text("", &["faint", "numeric"]);
        elapsed.set_tooltip_text(Some(&tr!("elapsed")));
        let bar = stacked!(Horizontal, 6; back, elapsed, next);
        bar.set_homogeneous(true);
        Self {
            root: stacked!(Vertical, 6; scroller, bar),
            scroller,
            rows,
            back,
            next,
            elapsed,
            shown: RefCell::default(),
        }
    }

    pub fn show(&self, game: &BoardGame, elapsed: Duration, connected: bool) {
        // Undoing a live game is the hall's to do. Looking back needs nobody.
        let free = connected || !(game.live && game.is_local());
        self.back.set_sensitive(free && game.previous().is_some());
        self.next.set_sensitive(free && game.next().is_some());
        self.elapsed.set_text(&words::clock(elapsed.as_secs()));

        let (moves, ply) = (&game.record.moves, game.record.ply);
        if self.shown.replace((moves.clone(), ply)) == (moves.clone(), ply) {
            return;
        }
        self.rows.show(moves.chunks(2).enumerate(), |row, (index, pair)| {
            row.number.set_text(&format!("{}.", index + 1));
            for (nth, cell) in row.moves.iter().enumerate() {
                let (after, text) = (2 * index + nth + 1, pair.get(nth).map_or("", String::as_str));
                cell.button.set_label(text);
                cell.button.set_sensitive(!text.is_empty());
                cell.aim(BoardIntent::GoTo(after), &tr!("move-named", number = after, text = text));
                set_class(&cell.button, "current", after == ply);
                set_class(&cell.button, "faint", after > ply);
            }
        });
        centre_on(&self.scroller, self.rows.rows().get(ply.saturating_sub(1) / 2).map(|row| row.root.clone()));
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
