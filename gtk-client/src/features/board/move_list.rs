//! The moves so far, and the buttons that step through them.

use std::{cell::RefCell, time::Duration};

use gtk::prelude::*;
use hoilang_common::{games::Options, rules::Side};
use hoilang_model::{BoardGame, Look};

use super::BoardIntent;
use crate::{
    client::Intents,
    games::BoardGameUi,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct MoveList {
    pub scroller: gtk::ScrolledWindow,
    pub bar: gtk::Box,
    ui: &'static dyn BoardGameUi,
    rows: Rows<MoveRow>,
    /// To the start, back, next, and to the end.
    steps: [gtk::Button; 4],
    elapsed: gtk::Label,
    shown: RefCell<Option<Shown>>,
}

/// All that the rows depend on.
#[derive(Clone, PartialEq)]
struct Shown {
    options: Options,
    moves: Vec<String>,
    ply: usize,
    look: Look,
    near: Side,
}

impl MoveList {
    pub fn new(ui: &'static dyn BoardGameUi, intents: &Intents) -> Self {
        let rows = Rows::new("moves", intents);
        let scroller = scrolled(&rows.root).classes(&["card"]);
        scroller.set_min_content_height(70);
        let leap = |icon: &str, name: String, intent: BoardIntent| {
            let button = icon_button(icon, &name);
            send_on_click(&button, intents, intent);
            button
        };
        let steps = [
            leap("media-skip-backward-symbolic", tr!("move-first"), BoardIntent::First),
            button(&tr!("move-back"), &["compact"], intents, BoardIntent::Back).wide(),
            button(&tr!("move-next"), &["compact"], intents, BoardIntent::Next).wide(),
            leap("media-skip-forward-symbolic", tr!("move-last"), BoardIntent::Last),
        ];
        let elapsed = figure(0, &["faint"]);
        elapsed.set_tooltip_text(Some(&tr!("elapsed")));
        elapsed.set_visible(!ui.shows_elapsed_time());
        let bar = stacked!(Horizontal, 4; steps[0], steps[1], elapsed, steps[2], steps[3]);
        Self { scroller, bar, ui, rows, steps, elapsed, shown: RefCell::default() }
    }

    pub fn has_moves(&self) -> bool {
        !self.rows.rows().is_empty()
    }

    pub fn show(&self, game: &BoardGame, look: Look, elapsed: Duration, connected: bool) {
        // Undoing a live game is the hall's to do. Looking back needs nobody.
        let free = connected || !(game.live && game.is_local());
        // With the focus, they only look dead. A dead button would hand the focus to the board, where one Enter more is a move.
        let targets = [game.earliest(), game.previous(), game.next(), game.latest()];
        for (button, live) in self.steps.iter().zip(targets.map(|ply| ply.is_some())) {
            button.set_sensitive(free && (live || button.is_focus()));
            set_class(button, "dim-label", !live && button.is_focus());
            button.update_state(&[gtk::accessible::State::Disabled(!(free && live))]);
        }
        self.elapsed.set_text(&words::clock(elapsed.as_secs()));

        let options = game.record.settings.options;
        let ply = game.record.ply;
        let shown = Some(Shown { options, moves: game.record.moves.clone(), ply, look, near: game.near_side() });
        if self.shown.replace(shown.clone()) == shown {
            return;
        }
        // Red's column stays on the left when Black moves first.
        let moves = self.ui.moves(game, look);
        let a_line = if self.ui.has_long_moves() { 1 } else { 2 };
        let skipped = options.listed(Side::First).index();
        let lines = if moves.is_empty() { 0 } else { (moves.len() + skipped).div_ceil(a_line) };
        self.rows.show(0..lines, |row, index| {
            row.number.set_text(&format!("{}.", index + 1));
            row.moves[1].button.set_visible(a_line > 1);
            set_class(&row.root, "theirs", a_line == 1 && Side::at(index) != game.near_side());
            for (nth, cell) in row.moves.iter().enumerate().take(a_line) {
                let after = a_line * index + nth + 1 - skipped;
                let text = after.checked_sub(1).and_then(|at| moves.get(at)).map_or("", String::as_str);
                cell.button.set_label(text);
                if let Some(label) = cell.button.child().and_downcast::<gtk::Label>().filter(|_| a_line == 1) {
                    label.set_xalign(0.0);
                    label.set_wrap(true);
                }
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
        let current = (ply + skipped).saturating_sub(1) / a_line;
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
