//! What floats over every screen: the connection's banner, invites, and a game that waits for the player.
//!
//! They float, and keep off the board, so that a race is neither shifted nor covered.

use std::time::Instant;

use gtk::{Align, prelude::*};
use hoilang_model::{ConnectionState, HallState, Model};

use super::InviteIntent;
use crate::{
    client::{AnyIntent, Intents},
    features::contests::ContestIntent,
    games::wording,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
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
        let spinner = gtk::Spinner::new().named(&tr!("loading"));
        let text = label("", &["heading"]);
        let play_here = button(&tr!("play-here-again"), &[], intents, InviteIntent::PlayHereAgain);
        let banner = stacked!(Horizontal, 10; spinner, text, play_here).classes(&["link-banner"]).centred();
        banner.set_valign(Align::Start);
        let invites = Rows::new("invites", intents);
        invites.root.set_halign(Align::End);
        Self { banner, spinner, text, play_here, invites }
    }

    pub fn show(&self, model: &Model) {
        let link = model.hall.as_ref().map_or(ConnectionState::Online, |hall| hall.connection);
        let stopping = model.hall.as_ref().is_some_and(|hall| hall.stopping);
        self.banner.set_visible(link != ConnectionState::Online || stopping);
        self.spinner.set_visible(link == ConnectionState::Lost);
        self.spinner.set_spinning(link == ConnectionState::Lost);
        self.play_here.set_visible(link == ConnectionState::Replaced);
        self.text.set_text(&match link {
            ConnectionState::Replaced => tr!("link-replaced"),
            ConnectionState::Online => tr!("hall-stopping"),
            ConnectionState::Lost if stopping => tr!("hall-stopped"),
            ConnectionState::Lost => tr!("link-lost"),
        });

        let asks = model.hall.iter().filter(|hall| hall.is_online()).flat_map(asks);
        self.invites.show(asks.take(MOST_INVITES), |card, ask| {
            card.text.set_text(&ask.text);
            card.terms.set_text(&ask.terms);
            card.decline.button.set_visible(ask.no.is_some());
            if let Some((text, intent)) = ask.no {
                card.decline.label(intent, &text);
            }
            card.accept.label(ask.yes.1, &ask.yes.0);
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
    /// Each button's words, and what it does.
    yes: (String, AnyIntent),
    no: Option<(String, AnyIntent)>,
}

impl Ask {
    fn invitation(text: String, terms: String, answer: impl Fn(bool) -> InviteIntent) -> Self {
        Self {
            text,
            terms,
            yes: (tr!("accept"), answer(true).into()),
            no: Some((tr!("decline"), answer(false).into())),
        }
    }
}

/// What the keys for yes and no do.
pub fn first_answer(hall: &HallState, accept: bool) -> Option<AnyIntent> {
    let Ask { yes, no, .. } = asks(hall).next()?;
    Some(no.filter(|_| !accept).unwrap_or(yes).1)
}

fn asks(hall: &HallState) -> impl Iterator<Item = Ask> {
    let call = hall.contests.current_call(Instant::now()).filter(|(call, _)| call.busy).map(|(call, seconds)| Ask {
        text: tr!("contest-calls", name = call.name.as_str()),
        terms: tr!("contest-calls-within", minutes = seconds.div_ceil(60)),
        yes: (tr!("go-to-my-match"), ContestIntent::GoToMatch.into()),
        no: Some((tr!("later"), ContestIntent::IgnoreCall.into())),
    });
    let challenge = hall.challenge.as_ref().and(hall.room.as_ref()).map(|room| {
        let text = tr!("challenged-by", name = room.host.as_str(), game = room.game.title());
        Ask::invitation(text, wording::offered_terms(room.game, &room.settings), InviteIntent::AnswerChallenge)
    });
    let notice = hall.notice.as_ref().map(|(from, text)| Ask {
        text: text.clone(),
        terms: tr!("notice-from", name = from.as_str()),
        yes: (tr!("ok"), InviteIntent::DismissNotice.into()),
        no: None,
    });
    let invites = hall.invites.iter().map(|invitation| {
        let text = tr!("invited-by", name = invitation.from.as_str(), game = invitation.game.title());
        let answer = |accept| InviteIntent::Answer { invite: invitation.invite.clone(), accept };
        Ask::invitation(text, wording::offered_terms(invitation.game, &invitation.settings), answer)
    });
    [call, challenge, notice].into_iter().flatten().chain(invites)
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
        let text = paragraph("", &["heading"]);
        let terms = paragraph("", &["faint"]);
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
