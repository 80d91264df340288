//! Any board game: its board, with the players, the moves and the choices beside it.

use std::{rc::Rc, time::Instant};

use gtk::prelude::*;
use hoilang_common::rules::Side;
use hoilang_model::{BoardGame, HallState, Look, Model};

use super::{
    BoardIntent, actions::Actions, move_list::MoveList, offers::Offers, player_card::PlayerCard, throw::ThrowPanel,
};
use crate::{
    client::Intents,
    games,
    games::{BoardGameUi, TurnBoard, wording},
    i18n::tr,
    ui::{View, widgets::*, words},
};

const SIDE_WIDTH: i32 = 270;

pub struct BoardGameView {
    root: gtk::Widget,
    ui: &'static dyn BoardGameUi,
    board: Box<dyn TurnBoard>,
    throw: ThrowPanel,
    players: [PlayerCard; 2],
    status: gtk::Label,
    detail: gtk::Label,
    rules: gtk::Label,
    moves: MoveList,
    offers: Offers,
    actions: Actions,
}

impl BoardGameView {
    pub fn new(ui: &'static dyn BoardGameUi, intents: &Intents) -> Self {
        let sender = intents.clone();
        let board = ui.new_board(intents, Rc::new(move |text| sender.send(BoardIntent::Play(text))));
        let throw = ThrowPanel::new(intents);
        let players = Side::BOTH.map(|_| PlayerCard::new());
        let status = centred_text("", &["title-4"]);
        let detail = centred_text("", &["faint"]);
        let rules = centred_text("", &["faint", "caption"]);
        let moves = MoveList::new(!ui.shows_elapsed_time(), intents);
        let actions = Actions::new(intents);
        let offers = Offers::new(intents);
        let side = stacked!(Vertical, 8;
            stacked!(Vertical, 0; players[0].root, players[1].root).classes(&["card", "rows"]),
            stacked!(Vertical, 0; status, detail).classes(&["status"]),
            offers.cards.root,
            moves.scroller,
            rules,
            actions.root,
            // Below all that comes and goes, so that nothing else slides under a pointer that is stepping through.
            moves.bar,
            actions.afterwards,
        );
        let side = sidebar(&scrolled(&side), SIDE_WIDTH);
        let root = stacked!(Horizontal, 14; board.root(), throw.root, side).classes(&["race"]).upcast();
        Self { root, ui, board, throw, players, status, detail, rules, moves, offers, actions }
    }

    fn hint(&self, game: &BoardGame, look: Look) -> Option<String> {
        self.ui.hint(game, game.hint.as_ref()?, look)
    }

    fn last_move(&self, game: &BoardGame) -> Option<String> {
        let ply = game.record.ply.checked_sub(1)?;
        self.ui.last_move(game, &words::player(game, Side::at(ply)), game.record.moves.get(ply)?)
    }
}

impl View for BoardGameView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((hall, game)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.game.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        let throwing = game.shows_throw(now);
        self.board.show(game, &model.profile);
        let swapped = self.throw.root.get_visible() != throwing;
        self.board.root().set_visible(!throwing);
        self.throw.root.set_visible(throwing);
        self.throw.show(hall, game, now);
        if swapped && self.root.is_mapped() {
            self.take_focus();
        }

        let (elapsed, clocks) = game.times(now);
        let look = games::look(&model.profile);
        for (card, side) in self.players.iter().zip(Side::BOTH) {
            if let Some(cards) = card.root.parent() {
                cards.set_visible(game.has_begun() || game.throw.is_none());
            }
            card.show(
                game,
                side,
                self.ui.mark(game.record.settings.options, side, look),
                clocks.map(|clocks| clocks[side.index()]),
            );
            set_class(&card.root, "mine", !throwing && game.verdict().is_none() && Side::at(game.record.ply) == side);
        }
        let (status, detail) = status(hall, game, now, throwing, self.board.is_busy());
        self.status.set_text(&status);
        let caution = self.ui.caution(game);
        set_class(&self.detail, "caution", caution.is_some());
        show_text(&self.detail, joined([caution, self.hint(game, look), detail, words::next_unranked(hall)]));
        let rules = self.ui.rules(game.record.settings.options);
        show_text(
            &self.rules,
            joined([rules, words::occasion(&game.record), words::lost(game.lost), words::audience(hall)]),
        );
        self.moves.show(game, look.notation(), elapsed, hall.is_online());
        self.offers.show(&game.offers, &hall.me.name);
        self.actions.show(hall, game, now);
    }

    fn take_focus(&self) {
        if self.throw.root.get_visible() { self.throw.take_focus() } else { self.board.take_focus() }
    }

    fn news(&self, model: &Model) -> Option<String> {
        let game = model.hall.as_ref()?.game.as_ref()?;
        if self.throw.root.get_visible() {
            return Some(self.throw.news());
        }
        // The move is told once it has been stored and shown.
        if game.pending.is_some() || self.board.is_busy() {
            return None;
        }
        let ending = game.verdict().map(|verdict| wording::ending(game, verdict));
        let hint = self.hint(game, games::look(&model.profile));
        let state = || joined([self.last_move(game), self.ui.caution(game), Some(self.status.text().into()), ending]);
        self.offers.news().or(self.ui.caution(game).filter(|_| game.refusal.is_some())).or(hint).or_else(state)
    }

    fn is_acting(&self) -> bool {
        self.board.is_busy()
    }
}

fn joined<const N: usize>(lines: [Option<String>; N]) -> Option<String> {
    lines.into_iter().flatten().reduce(|all, line| format!("{all}\n{line}"))
}

/// The countdown that both players see while one with no clock is slow to move.
fn stall(game: &BoardGame, now: Instant) -> Option<String> {
    let seconds = game.stall_countdown(now).filter(|_| game.is_binding())?.as_secs_f64().ceil() as u64;
    let time = words::clock(seconds);
    Some(match (game.my_side() == Some(game.mover()), seconds) {
        (true, 0) => tr!("stall-mine-now"),
        (true, _) => tr!("stall-mine", time = time),
        (false, 0) => tr!("stall-theirs-now"),
        (false, _) => tr!("stall-theirs", time = time),
    })
}

/// The headline beside the board, and the line below it.
fn status(hall: &HallState, game: &BoardGame, now: Instant, throwing: bool, sowing: bool) -> (String, Option<String>) {
    let mover = words::player(game, game.mover());
    let absence = hall.claim_at.filter(|_| game.is_binding()).map(|at| {
        match at.saturating_duration_since(now).as_secs_f64().ceil() as u64 {
            0 => tr!("can-claim"),
            seconds => tr!("can-claim-in", count = seconds),
        }
    });
    let absence = absence.or_else(|| stall(game, now));
    match game.verdict() {
        _ if throwing => (tr!("throw-title"), absence),
        _ if sowing => (tr!("step-sow"), None),
        Some(_) if game.never_began => (tr!("never-began"), Some(tr!("never-began-detail"))),
        Some(verdict) => {
            let points =
                game.points.filter(|&points| points > 0).map(|points| format!(" +{}", tr!("points", count = points)));
            (words::verdict(game, verdict), Some(wording::ending(game, verdict) + &points.unwrap_or_default()))
        }
        None if !game.live && game.record.clocks.is_some_and(|clocks| clocks[game.mover().index()].is_zero()) => {
            (tr!("ending-timeout", name = mover), None)
        }
        None if game.paused => (tr!("paused"), None),
        None if game.pending.is_some() => (tr!("move-pending"), None),
        None if game.record.ply < game.made() => (tr!("looking-back"), absence),
        None if hall.result_delayed => (tr!("game-over"), Some(tr!("race-saving"))),
        None if !game.live && !game.is_local() => (tr!("game-over"), None),
        None if game.my_side() == Some(game.mover()) => (tr!("your-turn"), absence),
        None => (tr!("to-move", name = mover), absence),
    }
}
