//! What floats over every screen: the connection's banner, invites, and a game that waits for the player.
//!
//! They float, and keep off the board, so that a race is neither shifted nor covered.

use gtk::{Align, prelude::*};

use super::{
    rows::{Row, RowButton, Rows},
    widgets::*,
    words,
};
use crate::{
    i18n::tr,
    intent::{HallIntent, Intents},
    model::{Link, Model, Visit},
};

/// More than this wait their turn, rather than bury the window.
const MOST_INVITES: usize = 3;

pub struct Notices {
    pub banner: gtk::Box,
    spinner: gtk::Spinner,
    text: gtk::Label,
    play_here: gtk::Button,
    pub invites: Rows<InviteCard>,
}

impl Notices {
    pub fn new(intents: &Intents) -> Self {
        let (spinner, text) = (gtk::Spinner::new().named(&tr!("loading")), label("", &["heading"]));
        let play_here = button(&tr!("play-here-again"), &[], intents, HallIntent::PlayHereAgain);
        let banner = stacked!(Horizontal, 10; spinner, text, play_here).classes(&["link-banner"]).centred();
        banner.set_valign(Align::Start);
        let invites = Rows::new("invites", intents);
        invites.root.set_halign(Align::End);
        Self { banner, spinner, text, play_here, invites }
    }

    pub fn show(&self, model: &Model) {
        let link = model.visit.as_ref().map_or(Link::Online, |visit| visit.link);
        let stopping = model.visit.as_ref().is_some_and(|visit| visit.stopping);
        self.banner.set_visible(link != Link::Online || stopping);
        self.spinner.set_visible(link == Link::Lost);
        self.spinner.set_spinning(link == Link::Lost);
        self.play_here.set_visible(link == Link::Replaced);
        self.text.set_text(&match link {
            Link::Replaced => tr!("link-replaced"),
            Link::Online => tr!("hall-stopping"),
            Link::Lost if stopping => tr!("hall-stopped"),
            Link::Lost => tr!("link-lost"),
        });

        let asks = model.visit.iter().filter(|visit| visit.is_online()).flat_map(asks);
        self.invites.show(asks.take(MOST_INVITES), |card, ask| {
            card.text.set_text(&ask.text);
            card.terms.set_text(&ask.terms);
            card.decline.aim(ask.no, &tr!("decline"));
            card.accept.aim(ask.yes, &tr!("accept"));
        });
        let is_play = model.screen().is_play();
        self.invites.root.set_valign(if is_play { Align::End } else { Align::Start });
        set_class(&self.invites.root, "beside-board", is_play);
        for card in self.invites.rows().iter() {
            card.fit(is_play);
        }
        self.invites.root.set_visible(!self.invites.rows().is_empty());
    }

    /// For a screen reader: a lost connection, or else the invite that the keys would answer.
    pub fn news(&self) -> Option<String> {
        let invite = self
            .invites
            .rows()
            .first()
            .map(|card| format!("{}\n{}\n{}", card.text.text(), card.terms.text(), tr!("keys-answer")));
        self.banner.get_visible().then(|| self.text.text().into()).or(invite)
    }
}

/// What one card asks.
struct Ask {
    text: String,
    terms: String,
    yes: HallIntent,
    no: HallIntent,
}

fn asks(visit: &Visit) -> impl Iterator<Item = Ask> {
    let challenge = visit.challenge.as_ref().and(visit.room.as_ref()).map(|room| Ask {
        text: tr!("challenged-by", name = room.host.as_str(), game = room.game.title()),
        terms: words::terms(room.game, &room.settings),
        yes: HallIntent::AnswerChallenge(true),
        no: HallIntent::AnswerChallenge(false),
    });
    let invites = visit.invites.iter().map(|invitation| Ask {
        text: tr!("invited-by", name = invitation.from.as_str(), game = invitation.game.title()),
        terms: words::terms(invitation.game, &invitation.settings),
        yes: HallIntent::AnswerInvite { invite: invitation.invite.clone(), accept: true },
        no: HallIntent::AnswerInvite { invite: invitation.invite.clone(), accept: false },
    });
    challenge.into_iter().chain(invites)
}

pub struct InviteCard {
    root: gtk::Box,
    text: gtk::Label,
    terms: gtk::Label,
    accept: RowButton,
    decline: RowButton,
}

impl InviteCard {
    /// Beside a board it is no wider than the column that it lies over.
    fn fit(&self, is_beside_board: bool) {
        for line in [&self.text, &self.terms] {
            line.set_max_width_chars(if is_beside_board { 14 } else { 24 });
        }
    }
}

impl Row for InviteCard {
    fn new(intents: &Intents) -> Self {
        let (text, terms) = (paragraph("", &["heading"]), paragraph("", &["faint"]));
        let accept =
            RowButton::new(gtk::Button::with_label(&tr!("accept")).classes(&["suggested-action"]).wide(), intents);
        let decline = RowButton::new(gtk::Button::with_label(&tr!("decline")).wide(), intents);
        let answers = stacked!(Horizontal, 8; decline.button, accept.button);
        let root = stacked!(Vertical, 10; stacked!(Vertical, 2; text, terms), answers).classes(&["invite"]);
        Self { root, text, terms, accept, decline }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
