//! The offers that are open, each on a card.

use gtk::prelude::*;
use hoilang_common::protocol::{Offer, OfferKind};

use super::BoardIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct Offers {
    pub cards: Rows<OfferCard>,
}

impl Offers {
    pub fn new(intents: &Intents) -> Self {
        let cards = Rows::new("offers", intents);
        cards.root.set_spacing(6);
        Self { cards }
    }

    /// The other player's come first, and the player's own share one card.
    pub fn show(&self, offers: &[Offer], me: &str) {
        let theirs = offers.iter().filter(|offer| offer.from != me);
        self.cards.show(theirs.chain(offers.iter().find(|offer| offer.from == me)), |card, offer| card.show(offer, me));
        self.cards.root.set_visible(!offers.is_empty());
    }

    /// For a screen reader.
    pub fn news(&self) -> Option<String> {
        let cards = self.cards.rows();
        let keys = if cards.first()?.answers.get_visible() { tr!("keys-answer") } else { String::new() };
        Some(cards.iter().map(|card| format!("{}\n", card.text.text())).chain([keys]).collect())
    }
}

pub struct OfferCard {
    root: gtk::Box,
    text: gtk::Label,
    answers: gtk::Box,
    accept: RowButton,
    decline: RowButton,
}

impl Row for OfferCard {
    fn new(intents: &Intents) -> Self {
        let text = centred_text("", &["heading"]);
        let accept =
            RowButton::new(gtk::Button::with_label(&tr!("accept")).classes(&["suggested-action"]).wide(), intents);
        let decline = RowButton::new(gtk::Button::with_label(&tr!("decline")).wide(), intents);
        let answers = stacked!(Horizontal, 8; decline.button, accept.button);
        Self { root: stacked!(Vertical, 8; text, answers).classes(&["offer"]), text, answers, accept, decline }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl OfferCard {
    fn show(&self, offer: &Offer, me: &str) {
        let name = offer.from.as_str();
        self.text.set_text(&match offer.kind {
            _ if name == me => tr!("offer-sent"),
            OfferKind::Draw => tr!("offered-draw", name = name),
            OfferKind::Takeback => tr!("offered-takeback", name = name),
            OfferKind::Rematch => tr!("offered-rematch", name = name),
        });
        self.answers.set_visible(name != me);
        self.accept.aim(BoardIntent::AnswerOffer(offer.kind, true), &tr!("accept"));
        self.decline.aim(BoardIntent::AnswerOffer(offer.kind, false), &tr!("decline"));
    }
}
