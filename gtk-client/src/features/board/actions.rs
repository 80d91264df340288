//! What a player can do besides moving. Each button shows only where it means something.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::{protocol::OfferKind, rules::Side};
use hoilang_model::{BoardGame, HallState};

use super::BoardIntent;
use crate::{
    client::Intents,
    features::{contests::ContestIntent, seating::SeatingIntent},
    i18n::tr,
    ui::{rows::RowButton, widgets::*},
};

pub struct Actions {
    pub root: gtk::Box,
    claim: gtk::Button,
    pause: gtk::Button,
    resume: gtk::Button,
    play_on: gtk::Button,
    against_computer: gtk::Button,
    in_play: gtk::Box,
    hint: gtk::Button,
    ask_again: gtk::Button,
    draw: gtk::Button,
    takeback: gtk::Button,
    pub afterwards: gtk::Box,
    rematch: gtk::Button,
    watch_on: gtk::Button,
    standings: gtk::Button,
    step_up: RowButton,
    new_game: gtk::Button,
    restart: gtk::Button,
    studying: gtk::Box,
    open: gtk::Button,
}

impl Actions {
    pub fn new(intents: &Intents) -> Self {
        let action = |text: String, intent: BoardIntent| button(&text, &["compact"], intents, intent).wide();
        let leading = |text: String, intent: BoardIntent| button(&text, &["suggested-action"], intents, intent).wide();
        let claim = leading(tr!("claim"), BoardIntent::Claim);
        let play_on = leading(tr!("play-on"), BoardIntent::PlayOn);
        let against_computer = action(tr!("play-on-computer"), BoardIntent::PlayOnAgainstComputer);
        let draw = action(tr!("offer-draw"), BoardIntent::Offer(OfferKind::Draw));
        let takeback = action(tr!("offer-takeback"), BoardIntent::Offer(OfferKind::Takeback));
        let rematch = leading(tr!("rematch"), BoardIntent::Offer(OfferKind::Rematch));
        let new_game = action(tr!("new-game"), BoardIntent::NewGame);
        let open = action_button(&tr!("open"), &["compact"], "win.open").wide();
        let hint = action(tr!("hint"), BoardIntent::Hint);
        let ask_again = leading(tr!("engine-again"), BoardIntent::AskEngineAgain);
        let in_play = stacked!(Horizontal, 6; hint, draw, takeback, action(tr!("resign"), BoardIntent::Resign));
        let restart = action(tr!("restart"), BoardIntent::Restart);
        let step_up = RowButton::new(gtk::Button::with_label("").classes(&["suggested-action"]), intents);
        let review = action_button(&tr!("review"), &["compact"], "win.review").wide();
        let studying = stacked!(Horizontal, 6; review, action_button(&tr!("study"), &["compact"], "win.study").wide());
        let afterwards = stacked!(Vertical, 6;
            studying,
            stacked!(Horizontal, 6; restart, new_game),
            stacked!(Horizontal, 6; action(tr!("save-as"), BoardIntent::SaveAs), open),
        );
        let watch_on = button(&tr!("back-to-room"), &["suggested-action"], intents, SeatingIntent::BackToRoom);
        let standings = button(&tr!("back-to-contest"), &["suggested-action"], intents, ContestIntent::Return);
        let pause = action(tr!("pause-game"), BoardIntent::Pause(true));
        let resume = leading(tr!("resume-game"), BoardIntent::Pause(false));
        let root = stacked!(Vertical, 6; claim, ask_again, play_on, against_computer, step_up.button, rematch, watch_on, standings, pause, resume, in_play);
        Self {
            root,
            claim,
            pause,
            resume,
            play_on,
            against_computer,
            in_play,
            hint,
            ask_again,
            draw,
            takeback,
            afterwards,
            rematch,
            watch_on,
            standings,
            step_up,
            new_game,
            restart,
            studying,
            open,
        }
    }

    pub fn show(&self, hall: &HallState, game: &BoardGame, now: Instant) {
        let connected = hall.is_online();
        let bound = game.is_binding();
        let asked = |kind| game.offers.iter().any(|offer| offer.kind == kind);
        let has_moved = game.my_side().is_some_and(|side| (0..game.made()).any(|ply| Side::at(ply) == side));
        let show = |button: &gtk::Button, visible: bool, possible: bool| {
            button.set_visible(visible);
            button.set_sensitive(connected && possible);
        };
        show(&self.claim, hall.can_claim(now), true);
        show(&self.pause, game.can_pause() && !game.paused, true);
        show(&self.resume, game.paused, true);
        show(&self.play_on, game.is_local() && !game.live && game.verdict().is_none(), !game.continuing);
        show(&self.against_computer, self.play_on.get_visible() && game.record.computer.is_none(), !game.continuing);
        let present = hall.room.iter().flat_map(|room| &room.players).filter(|player| player.connected);
        let company_stayed = present.count() == 2 && !game.is_watched() && hall.challenge.is_none();
        show(
            &self.rematch,
            !game.live && game.has_begun() && game.verdict().is_some() && company_stayed,
            !asked(OfferKind::Rematch),
        );
        let level = game.level_earned().filter(|_| !game.live && company_stayed);
        show(&self.step_up.button, level.is_some(), true);
        if let Some(level) = level {
            self.step_up.label(SeatingIntent::StepUp(level), &tr!("next-level", level = level));
        }
        set_class(&self.rematch, "suggested-action", level.is_none());
        show(&self.restart, game.is_local() && game.review.is_none(), true);
        show(&self.watch_on, game.is_watched() && !game.live && hall.room.is_some(), true);
        show(&self.standings, hall.contests.returns_to.is_some() && !bound, true);
        show(&self.draw, game.record.computer.is_none(), game.has_begun() && !asked(OfferKind::Draw));
        show(&self.takeback, bound, has_moved && !asked(OfferKind::Takeback));
        show(&self.hint, game.is_local(), game.can_move());
        show(&self.ask_again, game.engine_fault.is_some(), true);
        show(&self.new_game, !bound && !game.is_watched() && hall.contests.returns_to.is_none(), true);
        self.open.set_visible(!bound);
        self.studying.set_visible(!game.live && !game.record.moves.is_empty());
        self.in_play.set_visible(game.live && !game.is_watched());
        self.in_play.set_sensitive(connected);
        self.afterwards.set_sensitive(!game.continuing);
    }
}
