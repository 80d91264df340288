//! The lobby: who I am, the ways into a game, and who else is here.

use gtk::{glib, prelude::*};
use hoilang_common::Game;
use hoilang_model::Model;

use super::{ChooseGame, room_list::RoomList};
use crate::{
    client::Intents,
    features::{
        history::HistoryIntent, leaderboard::LeaderboardIntent, players::PlayerListView, seating::SeatingIntent,
        sharing::ShareCard,
    },
    games,
    i18n::tr,
    ui::{
        View,
        art::{Drawing, Fit},
        pointer,
        widgets::*,
    },
};

pub struct Lobby {
    root: gtk::Widget,
    avatar: adw::Avatar,
    name: gtk::Label,
    standing: gtk::Label,
    actions: gtk::Box,
    games: [gtk::ToggleButton; Game::ALL.len()],
    blurb: gtk::Label,
    one_screen: gtk::Button,
    code: gtk::Entry,
    share: ShareCard,
    rooms: RoomList,
    players: PlayerListView,
}

impl Lobby {
    pub fn new(intents: &Intents) -> Self {
        let avatar = adw::Avatar::new(48, None, true);
        let name = name_label(&["title-3"]);
        let standing = paragraph("", &["faint"]);
        let leaderboard = button(&tr!("leaderboard"), &[], intents, LeaderboardIntent::Open).wide();
        let me = stacked!(Vertical, 10;
            stacked!(Horizontal, 12; avatar, stacked!(Vertical, 0; name, standing).wide().middle()),
            stacked!(Horizontal, 8; button(&tr!("my-profile"), &[], intents, HistoryIntent::Show(None)).wide(), leaderboard),
        );

        let code = entry(&tr!("room-code")).wide();
        code.set_tooltip_text(Some(&tr!("have-a-code")));
        code.set_input_purpose(gtk::InputPurpose::Digits);
        code.set_width_chars(8);
        let sender = intents.clone();
        code.connect_activate(move |code| sender.send(SeatingIntent::JoinRoom { code: code.text().into() }));
        let join = gtk::Button::with_label(&tr!("join-room"));
        join.connect_clicked(glib::clone!(
            #[weak]
            code,
            move |_| code.emit_activate()
        ));
        let (cards, games) = toggles(Game::ALL.map(|_| String::new()));
        cards.set_css_classes(&["games"]);
        cards.set_spacing(6);
        for (card, game) in games.iter().zip(Game::ALL) {
            card.set_child(Some(
                &stacked!(Vertical, 4; Drawing::new(games::of(game).card(), 240, 140).fitted(Fit::Width), centred_text(game.title(), &[])),
            ));
            pointer::tick_on_hover(card, intents);
            set_name(card, game.title());
            send_on_click(card.upcast_ref(), intents, ChooseGame(game));
        }
        let blurb = centred_text("", &["faint"]);
        let computer = button(&tr!("play-computer"), &[], intents, SeatingIntent::PlayComputer).wide();
        let one_screen = button(&tr!("one-screen"), &[], intents, SeatingIntent::PlayAtOneScreen).wide();
        let quick = button(&tr!("quick-match"), &["suggested-action"], intents, SeatingIntent::QuickMatch).wide();
        let actions = stacked!(Vertical, 10;
            blurb,
            stacked!(Horizontal, 8; quick, button(&tr!("create-room"), &[], intents, SeatingIntent::CreateRoom).wide()),
            stacked!(Horizontal, 8; computer, one_screen),
            stacked!(Horizontal, 8; code, join),
        );

        let share = ShareCard::new(intents);
        let rooms = RoomList::new(intents);
        let players = PlayerListView::new(intents);
        let side =
            stacked!(Vertical, 12; actions.clone().classes(&["card", "padded"]), me.classes(&["card", "padded"]));
        let columns = two_columns(&scrolled(&side), &stacked!(Vertical, 12; share.root, rooms.root, players.root));
        Self {
            root: stacked!(Vertical, 0; clamped(&cards, 1000), columns).upcast(),
            avatar,
            name,
            standing,
            actions,
            games,
            blurb,
            one_screen,
            code,
            share,
            rooms,
            players,
        }
    }
}

impl View for Lobby {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        self.avatar.set_text(Some(&hall.me.name));
        self.name.set_text(&hall.me.name);
        let rank = hall.me.rank.map_or_else(|| tr!("unranked"), |rank| tr!("rank", rank = rank));
        self.standing.set_text(&format!("{} · {rank}", tr!("points", count = hall.me.totals.points)));
        self.actions.set_sensitive(hall.is_online());
        let chosen = model.profile.game();
        for (card, game) in self.games.iter().zip(Game::ALL) {
            card.set_active(game == chosen);
        }
        self.blurb.set_text(&games::of(chosen).blurb());
        self.one_screen.set_visible(chosen != Game::NhatThoc);
        self.share.show(hall);
        self.rooms.show(hall);
        self.players.show(hall);
    }

    fn enter(&self) {
        self.code.set_text("");
    }

    fn take_focus(&self) {
        if let Some(card) = self.games.iter().find(|card| card.is_active()) {
            card.grab_focus();
        }
    }
}
