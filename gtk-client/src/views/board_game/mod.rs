//! Any board game: its board, with the players, the moves and the choices beside it.

mod actions;
mod move_list;
mod throw;

use std::time::{Duration, Instant};

use gtk::prelude::*;
use hoilang_common::{Game, turn::Side};

use actions::Actions;
use move_list::MoveList;
use throw::ThrowPanel;

use super::{View, widgets::*, words};
use crate::{
    boards::{self, TurnBoard},
    i18n::tr,
    intent::Intents,
    model::{BoardGame, Model, Visit},
};

const SIDE_WIDTH: i32 = 270;
const HURRY: Duration = Duration::from_secs(10);

pub struct BoardGameView {
    root: gtk::Widget,
    board: Box<dyn TurnBoard>,
    throw: ThrowPanel,
    players: [PlayerCard; 2],
    status: gtk::Label,
    detail: gtk::Label,
    rules: gtk::Label,
    moves: MoveList,
    actions: Actions,
}

impl BoardGameView {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let (board, throw) = (boards::turn_board(game, intents), ThrowPanel::new(intents));
        let players = Side::BOTH.map(|side| PlayerCard::new(game, side));
        let (status, detail, rules) =
            (centred_text("", &["title-4"]), centred_text("", &["faint"]), centred_text("", &["faint", "caption"]));
        let (moves, actions) = (MoveList::new(intents), Actions::new(intents));
        let side = stacked!(Vertical, 8;
            stacked!(Vertical, 0; players[0].root, players[1].root).classes(&["card", "rows"]),
            stacked!(Vertical, 0; status, detail).classes(&["status"]),
            actions.offer,
            moves.root,
            rules,
            actions.root,
        );
        let side = clamped(&scrolled(&side), SIDE_WIDTH);
        side.set_width_request(SIDE_WIDTH);
        side.set_hexpand(false);
        let root = stacked!(Horizontal, 14; board.root(), throw.root, side).classes(&["race"]).upcast();
        Self { root, board, throw, players, status, detail, rules, moves, actions }
    }
}

impl View for BoardGameView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((visit, game)) = model.visit.as_ref().and_then(|visit| Some((visit, visit.game.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        let throwing = game.shows_throw(now);
        self.board.show(game, &model.profile);
        self.board.root().set_visible(!throwing);
        self.throw.root.set_visible(throwing);
        self.throw.show(visit, game, now);

        let (elapsed, clocks) = game.times(now);
        for (card, side) in self.players.iter().zip(Side::BOTH) {
            card.root.parent().inspect(|cards| cards.set_visible(game.has_begun() || game.throw.is_none()));
            card.show(game, side, clocks.map(|clocks| clocks[side.index()]));
            set_class(&card.root, "mine", !throwing && game.verdict().is_none() && Side::at(game.record.ply) == side);
        }
        let (status, detail) = status(visit, game, now, throwing, self.board.is_busy());
        self.status.set_text(&status);
        show_text(&self.detail, detail);
        self.rules.set_text(&words::rules(game.record.settings.options));
        self.moves.show(game, elapsed, visit.is_online());
        self.actions.show(visit, game, now);
    }
}

/// The headline beside the board, and the line below it.
fn status(visit: &Visit, game: &BoardGame, now: Instant, throwing: bool, sowing: bool) -> (String, Option<String>) {
    let mover = words::player(game, game.mover());
    let absence = visit.claim_at.map(|at| match at.saturating_duration_since(now).as_secs_f64().ceil() as u64 {
        0 => tr!("can-claim"),
        seconds => tr!("can-claim-in", count = seconds),
    });
    match game.verdict() {
        _ if throwing => (tr!("throw-title"), absence),
        _ if sowing => (tr!("step-sow"), None),
        Some(verdict) => {
            let points =
                game.points.filter(|&points| points > 0).map(|points| format!(" +{}", tr!("points", count = points)));
            (words::verdict(game, verdict), Some(words::ending(game, verdict) + &points.unwrap_or_default()))
        }
        None if !game.live && game.record.clocks.is_some_and(|clocks| clocks[game.mover().index()].is_zero()) => {
            (tr!("ending-timeout", name = mover), None)
        }
        None if game.pending.is_some() => (tr!("move-pending"), None),
        None if game.record.ply < game.made() => (tr!("looking-back"), absence),
        None if visit.result_delayed => (tr!("game-over"), Some(tr!("race-saving"))),
        None if !game.live && !game.is_local() => (tr!("game-over"), None),
        None if game.my_side() == Some(game.mover()) => (tr!("your-turn"), absence),
        None => (tr!("to-move", name = mover), absence),
    }
}

struct PlayerCard {
    root: gtk::Box,
    name: gtk::Label,
    badge: gtk::Label,
    clock: gtk::Label,
}

impl PlayerCard {
    fn new(game: Game, side: Side) -> Self {
        let (text, class) = match (game, side) {
            (Game::Caro, Side::First) => ("X", "x"),
            (Game::Caro, Side::Second) => ("O", "o"),
            (_, Side::First) => ("1", "faint"),
            (_, Side::Second) => ("2", "faint"),
        };
        let (name, clock) = (name_label(&["heading"]).wide(), figure(0, &["title-3"]));
        let badge = label(&tr!("computer"), &["badge"]).middle();
        Self {
            root: stacked!(Horizontal, 8; label(text, &["mark", class]), name, badge, clock).classes(&["slim"]),
            name,
            badge,
            clock,
        }
    }

    fn show(&self, game: &BoardGame, side: Side, left: Option<Duration>) {
        self.name.set_text(&words::player(game, side));
        self.badge.set_visible(game.record.computer == Some(side));
        show_text(&self.clock, left.map(|left| words::clock(left.as_secs_f64().ceil() as u64)));
        set_class(&self.clock, "error", left.is_some_and(|left| left <= HURRY));
    }
}
