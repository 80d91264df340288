//! How a game has ended: on a card beside the board, and for a moment across it.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use gtk::{glib, prelude::*};
use hoilang_common::rules::Verdict;
use hoilang_model::BoardGame;

use crate::{
    games::wording,
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        widgets::{Styled, paragraph, set_class, show_text, stacked},
        words,
    },
};

/// As long as the style sheet's animation.
const ACROSS_FOR: Duration = Duration::from_millis(2600);

pub struct EndingView {
    pub card: Card,
    pub banner: Card,
    /// The match that was last seen being played, whose ending is news.
    followed: RefCell<Option<String>>,
    hiding: Cell<Option<glib::JoinHandle<()>>>,
}

pub struct Card {
    pub root: gtk::Box,
    picture: Drawing,
    headline: gtk::Label,
    reason: gtk::Label,
}

impl EndingView {
    pub fn new() -> Self {
        let banner = Card::new(80);
        banner.root.add_css_class("across-board");
        banner.root.set_halign(gtk::Align::Center);
        banner.root.set_valign(gtk::Align::Center);
        banner.reason.set_width_chars(17);
        banner.root.set_can_target(false);
        banner.root.set_visible(false);
        Self { card: Card::new(56), banner, followed: RefCell::default(), hiding: Cell::default() }
    }

    /// `verdict` is `None` while the game goes on, or its last move is still being shown.
    pub fn show(&self, game: &BoardGame, verdict: Option<Verdict>) {
        self.card.root.set_visible(verdict.is_some());
        let Some(verdict) = verdict else {
            self.banner.root.set_visible(false);
            self.followed.borrow_mut().take_if(|id| Some(&*id) != game.id.as_ref());
            if game.live {
                self.followed.replace(game.id.clone());
            }
            return;
        };
        self.card.show(game, verdict);
        self.banner.show(game, verdict);
        if self.followed.take().is_some_and(|id| Some(id) == game.id) {
            self.proclaim();
        }
    }

    fn proclaim(&self) {
        let banner = self.banner.root.clone();
        banner.set_visible(true);
        let hiding = glib::spawn_future_local(async move {
            glib::timeout_future(ACROSS_FOR).await;
            banner.set_visible(false);
        });
        self.hiding.replace(Some(hiding)).inspect(glib::JoinHandle::abort);
    }
}

impl Card {
    fn new(size: i32) -> Self {
        let picture = Drawing::icon(Art::Medal, size).middle();
        let headline = paragraph("", &["headline"]);
        let reason = paragraph("", &[]);
        let root = stacked!(Horizontal, 10; picture, stacked!(Vertical, 0; headline, reason).middle());
        Self { root: root.classes(&["ending"]), picture, headline, reason }
    }

    fn show(&self, game: &BoardGame, verdict: Verdict) {
        let is_victory =
            matches!(verdict, Verdict::Win(side) if game.my_side() != Some(side.other())) && !game.never_began;
        set_class(&self.root, "victory", is_victory);
        self.picture.set_art(if is_victory { Art::Medal } else { Art::Sparrow });
        let points =
            game.points.filter(|&points| points > 0).map(|points| format!(" +{}", tr!("points", count = points)));
        let (headline, reason) = match game.never_began {
            true => (tr!("never-began"), tr!("never-began-detail")),
            false => (words::verdict(game, verdict), wording::ending(game, verdict) + &points.unwrap_or_default()),
        };
        self.headline.set_text(&headline);
        show_text(&self.reason, Some(reason).filter(|reason| !reason.is_empty()));
    }

    pub fn text(&self) -> String {
        format!("{}\n{}", self.headline.text(), self.reason.text())
    }
}
