//! Any board game: its board between the two players, with the moves and the choices beside it.

use std::{rc::Rc, time::Instant};

use gtk::prelude::*;
use hoilang_common::rules::Side;
use hoilang_model::{BoardGame, HallState, Look, Model};

use super::{
    BoardIntent, Step, actions::Actions, ending::EndingView, frame::BoardFrame, move_list::MoveList, offers::Offers,
    player_bar::PlayerBar, stepping, throw::ThrowPanel,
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
    board: Rc<dyn TurnBoard>,
    table: gtk::Overlay,
    throw: ThrowPanel,
    /// The far one, and the near one.
    players: [PlayerBar; 2],
    ending: EndingView,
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
        let board: Rc<dyn TurnBoard> =
            ui.new_board(intents, Rc::new(move |text| sender.send(BoardIntent::Play(text)))).into();
        let throw = ThrowPanel::new(intents);
        let players = board.captures().map_or([None, None], |both| both.map(Some)).map(PlayerBar::new);
        let below = stacked!(Vertical, 6; players[1].root);
        if let Some(footer) = board.footer() {
            below.append(&footer);
        }
        let ending = EndingView::new();
        let table = gtk::Overlay::builder()
            .child(&BoardFrame::new(&players[0].root, board.root(), &below, board.ratio()))
            .build();
        table.add_overlay(&ending.banner.root);
        let status = centred_text("", &["title-4"]);
        let detail = centred_text("", &["faint"]);
        let rules = centred_text("", &["faint", "caption"]);
        let moves = MoveList::new(ui, intents);
        let actions = Actions::new(intents);
        let offers = Offers::new(intents);
        let side = stacked!(Vertical, 8;
                        board.tools(),
            stacked!(Vertical, 2; ending.card.root, status, detail).classes(&["status"]),
            offers.cards.root,
            moves.scroller,
            rules,
            actions.root,
            // Below all that comes and goes, so that nothing else slides under a pointer that is stepping through.
            moves.bar,
            actions.afterwards,
        );
        let side = sidebar(&scrolled(&side), SIDE_WIDTH);
        let root = stacked!(Horizontal, 14; table, throw.root, side).classes(&["race"]);
        let sender = intents.clone();
        stepping::listen_for_steps(&root, &board, move |step| {
            sender.send(match step {
                Step::First => BoardIntent::First,
                Step::Back => BoardIntent::Back,
                Step::Next => BoardIntent::Next,
                Step::Last => BoardIntent::Last,
            });
        });
        Self {
            root: root.upcast(),
            ui,
            board,
            table,
            throw,
            players,
            ending,
            status,
            detail,
            rules,
            moves,
            offers,
            actions,
        }
    }

    fn hint(&self, game: &BoardGame, look: Look) -> Option<String> {
        let hint = game.hint.as_ref()?;
        joined([self.ui.hint(game, hint.best(), look), wording::certainty(hint)])
    }

    fn premove(&self, game: &BoardGame, look: Look) -> Option<String> {
        Some(tr!("premove", text = self.ui.spell(game, game.premove.as_deref()?, look)?))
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
        self.table.set_visible(!throwing);
        self.throw.root.set_visible(throwing);
        self.throw.show(hall, game, now);
        if swapped && self.root.is_mapped() {
            self.take_focus();
        }

        let (elapsed, clocks) = game.times_in_sight(now);
        let look = games::look(&model.profile);
        let acting = self.board.acting_side();
        let verdict = game.verdict().filter(|_| !throwing && acting.is_none());
        // In a live game it is the side whose clock runs, wherever the player is looking.
        let to_move = if game.live { game.mover() } else { Side::at(game.record.ply) };
        let at_work = acting.or(verdict.is_none().then_some(to_move));
        for (bar, side) in self.players.iter().zip([game.near_side().other(), game.near_side()]) {
            let mark = self.ui.mark(game.record.settings.options, side, look);
            bar.show(game, side, mark, clocks.map(|clocks| clocks[side.index()]));
            let rated = hall.rating_of(&game.record.names[side.index()], game.record.settings.game());
            bar.show_rating(if game.is_local() { (None, None) } else { rated });
            set_class(&bar.root, "at-work", at_work == Some(side));
        }
        self.ending.show(game, verdict);
        let (status, detail) = status(hall, game, now, throwing, acting);
        show_text(&self.status, verdict.is_none().then_some(status));
        let caution = self.ui.caution(game);
        set_class(&self.detail, "caution", caution.is_some());
        show_text(
            &self.detail,
            joined([caution, self.hint(game, look), self.premove(game, look), detail, words::next_unranked(hall)]),
        );
        let rules = self.ui.rules(game.record.settings.options);
        show_text(&self.rules, joined([rules, words::occasion(&game.record), words::audience(hall)]));
        // A child should not read the end of a turn that is still being explained.
        if !(game.is_guided && acting.is_some()) {
            self.moves.show(game, look, elapsed, hall.is_online());
        }
        self.offers.show(&game.offers, &hall.me.name);
        self.actions.show(hall, game, now);
    }

    fn enter(&self) {
        let by_keys = self.root.root().is_some_and(|window| window.has_css_class(BY_KEYS));
        set_class(&self.root, stepping::BY_POINTER, !by_keys && self.moves.has_moves());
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
        if game.pending.is_some() || self.is_acting() {
            return None;
        }
        let status = if game.verdict().is_some() { self.ending.card.text() } else { self.status.text().into() };
        let hint = self.hint(game, games::look(&model.profile));
        let state = || joined([self.last_move(game), self.ui.caution(game), Some(status)]);
        self.offers
            .news()
            .or(self.ui.caution(game).filter(|_| game.refusal.is_some()))
            .or(hint)
            .or(self.premove(game, games::look(&model.profile)))
            .or_else(state)
    }

    fn is_acting(&self) -> bool {
        self.board.acting_side().is_some()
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
fn status(
    hall: &HallState,
    game: &BoardGame,
    now: Instant,
    throwing: bool,
    acting: Option<Side>,
) -> (String, Option<String>) {
    let mover = words::player(game, game.mover());
    let absence = hall.claim_at.filter(|_| game.is_binding()).map(|at| {
        match at.saturating_duration_since(now).as_secs_f64().ceil() as u64 {
            0 => tr!("can-claim"),
            seconds => tr!("can-claim-in", count = seconds),
        }
    });
    let absence = absence.or_else(|| stall(game, now));
    match acting {
        _ if throwing => (tr!("throw-title"), absence),
        Some(side) => (tr!("is-sowing", name = words::player(game, side)), None),
        None if game.verdict().is_some() => (tr!("game-over"), None),
        None if !game.live && game.record.clocks.is_some_and(|clocks| clocks[game.mover().index()].is_zero()) => {
            (tr!("ending-timeout", name = mover), None)
        }
        None if game.paused => (tr!("paused"), None),
        None if game.pending.is_some() => (tr!("move-pending"), None),
        None if game.record.ply < game.made() && game.live && game.my_side() == Some(game.mover()) => {
            (tr!("your-turn"), Some(tr!("looking-back-in-turn")))
        }
        None if game.record.ply < game.made() || game.review.is_some() => (tr!("looking-back"), absence),
        None if hall.result_delayed => (tr!("game-over"), Some(tr!("race-saving"))),
        None if !game.live && !game.is_local() => (tr!("game-over"), None),
        None if game.my_side() == Some(game.mover()) => (tr!("your-turn"), absence),
        None => (tr!("to-move", name = mover), absence),
    }
}
