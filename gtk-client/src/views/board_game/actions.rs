//! What a player can do besides moving. Each button shows only where it means something.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::{protocol::OfferKind, turn::Side};

use crate::{
    i18n::tr,
    intent::{BoardIntent, HallIntent, Intent, Intents},
    model::{BoardGame, Visit},
    views::{rows::RowButton, widgets::*},
};

pub struct Actions {
    pub root: gtk::Box,
    /// The card of an open offer.
    pub offer: gtk::Box,
    offer_text: gtk::Label,
    answers: gtk::Box,
    accept: RowButton,
    decline: RowButton,
    claim: gtk::Button,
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
    new_game: gtk::Button,
    open: gtk::Button,
}

impl Actions {
    pub fn new(intents: &Intents) -> Self {
        let action = |text: String, intent: BoardIntent| button(&text, &["compact"], intents, intent).wide();
        let leading = |text: String, intent: BoardIntent| button(&text, &["suggested-action"], intents, intent).wide();
        let (claim, play_on) =
            (leading(tr!("claim"), BoardIntent::Claim), leading(tr!("play-on"), BoardIntent::PlayOn));
        let against_computer = action(tr!("play-on-computer"), BoardIntent::PlayOnAgainstComputer);
        let draw = action(tr!("offer-draw"), BoardIntent::Offer(OfferKind::Draw));
        let takeback = action(tr!("offer-takeback"), BoardIntent::Offer(OfferKind::Takeback));
        let rematch = leading(tr!("rematch"), BoardIntent::Offer(OfferKind::Rematch));
        let (new_game, open) = (
            action(tr!("new-game"), BoardIntent::NewGame),
            button(&tr!("open"), &["compact"], intents, Intent::OpenFile).wide(),
        );
        let (hint, ask_again) =
            (action(tr!("hint"), BoardIntent::Hint), leading(tr!("engine-again"), BoardIntent::AskEngineAgain));
        let in_play = stacked!(Horizontal, 6; hint, draw, takeback, action(tr!("resign"), BoardIntent::Resign));
        let afterwards = stacked!(Horizontal, 6; new_game, action(tr!("save-as"), BoardIntent::Save), open);
        let watch_on = button(&tr!("back-to-room"), &["suggested-action"], intents, HallIntent::BackToRoom);
        let root = stacked!(Vertical, 6; claim, ask_again, play_on, against_computer, rematch, watch_on, in_play);

        let offer_text = centred_text("", &["heading"]);
        let accept =
            RowButton::new(gtk::Button::with_label(&tr!("accept")).classes(&["suggested-action"]).wide(), intents);
        let decline = RowButton::new(gtk::Button::with_label(&tr!("decline")).wide(), intents);
        let answers = stacked!(Horizontal, 8; decline.button, accept.button);
        let offer = stacked!(Vertical, 8; offer_text, answers).classes(&["offer"]);
        Self {
            root,
            offer,
            offer_text,
            answers,
            accept,
            decline,
            claim,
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
            new_game,
            open,
        }
    }

    /// The offer that is open, for a screen reader.
    pub fn news(&self) -> Option<String> {
        let keys = if self.answers.get_visible() { tr!("keys-answer") } else { String::new() };
        self.offer.get_visible().then(|| format!("{}\n{keys}", self.offer_text.text()))
    }

    pub fn show(&self, visit: &Visit, game: &BoardGame, now: Instant) {
        let (connected, bound) = (visit.is_online(), game.is_binding());
        let asked = |kind| game.offer.as_ref().is_some_and(|offer| offer.kind == kind);
        let has_moved = game.my_side().is_some_and(|side| (0..game.made()).any(|ply| Side::at(ply) == side));
        let show = |button: &gtk::Button, visible: bool, possible: bool| {
            button.set_visible(visible);
            button.set_sensitive(connected && possible);
        };
        show(&self.claim, bound && visit.claim_at.is_some_and(|at| at <= now), true);
        show(&self.play_on, game.is_local() && !game.live && game.verdict().is_none(), !game.continuing);
        show(&self.against_computer, self.play_on.get_visible() && game.record.computer.is_none(), !game.continuing);
        let present = visit.room.iter().flat_map(|room| &room.players).filter(|player| player.connected);
        let company_stayed = present.count() == 2 && !game.is_watched();
        show(
            &self.rematch,
            !game.live && game.has_begun() && game.verdict().is_some() && company_stayed,
            !asked(OfferKind::Rematch),
        );
        show(&self.watch_on, game.is_watched() && !game.live && visit.room.is_some(), true);
        show(&self.draw, game.record.computer.is_none(), game.has_begun() && !asked(OfferKind::Draw));
        show(&self.takeback, bound, has_moved && !asked(OfferKind::Takeback));
        show(&self.hint, game.is_local(), game.can_move());
        show(&self.ask_again, game.engine_fault.is_some(), true);
        show(&self.new_game, !bound && !game.is_watched(), true);
        self.open.set_visible(!bound);
        self.in_play.set_visible(game.live && !game.is_watched());
        self.in_play.set_sensitive(connected);
        self.afterwards.set_sensitive(!game.continuing);

        self.offer.set_visible(game.offer.is_some());
        if let Some(offer) = &game.offer {
            let (name, mine) = (offer.from.as_str(), offer.from == visit.me.name);
            self.offer_text.set_text(&match offer.kind {
                _ if mine => tr!("offer-sent"),
                OfferKind::Draw => tr!("offered-draw", name = name),
                OfferKind::Takeback => tr!("offered-takeback", name = name),
                _ => tr!("offered-rematch", name = name),
            });
            self.answers.set_visible(!mine);
            self.accept.aim(BoardIntent::AnswerOffer(offer.kind, true), &tr!("accept"));
            self.decline.aim(BoardIntent::AnswerOffer(offer.kind, false), &tr!("decline"));
        }
    }
}
