//! What floats over every screen: the connection's banner, and invites.
//!
//! They float, and keep off the board, so that a race is neither shifted nor covered.

use gtk::{Align, prelude::*};

use super::{
    rows::{Row, RowButton, Rows},
    widgets::*,
};
use crate::{
    i18n::tr,
    intent::{HallIntent, Intents},
    model::{Link, Model, Screen},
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

        let invites = model.visit.iter().filter(|visit| visit.is_online()).flat_map(|visit| &visit.invites);
        self.invites.show(invites.take(MOST_INVITES), |card, invitation| {
            let (name, invite) = (invitation.from.as_str(), &invitation.invite);
            card.text.set_text(&tr!("invited-by", name = name, game = invitation.game.title()));
            card.accept.aim(HallIntent::AnswerInvite { invite: invite.clone(), accept: true }, &tr!("accept"));
            card.decline.aim(HallIntent::AnswerInvite { invite: invite.clone(), accept: false }, &tr!("decline"));
        });
        self.invites.root.set_valign(if matches!(model.screen(), Screen::Race | Screen::Arena | Screen::Board(_)) {
            Align::End
        } else {
            Align::Start
        });
        self.invites.root.set_visible(!self.invites.rows().is_empty());
    }

    /// For a screen reader: a lost connection, or else the invite that the keys would answer.
    pub fn news(&self) -> Option<String> {
        let invite = self.invites.rows().first().map(|card| format!("{}\n{}", card.text.text(), tr!("keys-answer")));
        self.banner.get_visible().then(|| self.text.text().into()).or(invite)
    }
}

pub struct InviteCard {
    root: gtk::Box,
    text: gtk::Label,
    accept: RowButton,
    decline: RowButton,
}

impl Row for InviteCard {
    fn new(intents: &Intents) -> Self {
        let text = paragraph("", &["heading"]);
        text.set_max_width_chars(22);
        let accept =
            RowButton::new(gtk::Button::with_label(&tr!("accept")).classes(&["suggested-action"]).wide(), intents);
        let decline = RowButton::new(gtk::Button::with_label(&tr!("decline")).wide(), intents);
        let root =
            stacked!(Vertical, 10; text, stacked!(Horizontal, 8; decline.button, accept.button)).classes(&["invite"]);
        Self { root, text, accept, decline }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
