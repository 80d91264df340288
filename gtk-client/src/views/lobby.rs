//! The lobby: who I am, the ways into a game, and who else is here.

use gtk::{glib, prelude::*};
use hoilang_common::Game;

use super::{
    GAMES, View, player_list::PlayerListView, pointer, room_list::RoomList, share_card::ShareCard, widgets::*,
};
use crate::{
    art::{Art, Drawing, Fit},
    i18n::tr,
    intent::{CompanyIntent, HallIntent, HistoryIntent, Intent, Intents},
    model::{Aside, Model},
};

pub struct Lobby {
    root: gtk::Widget,
    avatar: adw::Avatar,
    name: gtk::Label,
    standing: gtk::Label,
    actions: gtk::Box,
    games: [gtk::ToggleButton; GAMES.len()],
    blurb: gtk::Label,
    one_screen: gtk::Button,
    code: gtk::Entry,
    share: ShareCard,
    rooms: RoomList,
    players: PlayerListView,
}

impl Lobby {
    pub fn new(intents: &Intents) -> Self {
        let (avatar, name, standing) =
            (adw::Avatar::new(48, None, true), name_label(&["title-3"]), paragraph("", &["faint"]));
        let leaderboard = button(&tr!("leaderboard"), &[], intents, Intent::Open(Aside::Leaderboard)).wide();
        let me = stacked!(Vertical, 10;
            stacked!(Horizontal, 12; avatar, stacked!(Vertical, 0; name, standing).wide().middle()),
            stacked!(Horizontal, 8; button(&tr!("my-profile"), &[], intents, HistoryIntent::Show(None)).wide(), leaderboard),
        );

        let code = entry(&tr!("room-code")).wide();
        code.set_tooltip_text(Some(&tr!("have-a-code")));
        code.set_input_purpose(gtk::InputPurpose::Digits);
        code.set_width_chars(8);
        let sender = intents.clone();
        code.connect_activate(move |code| sender.send(HallIntent::JoinRoom { code: code.text().into() }));
        let join = gtk::Button::with_label(&tr!("join-room"));
        join.connect_clicked(glib::clone!(
            #[weak]
            code,
            move |_| code.emit_activate()
        ));
        let (cards, games) = toggles(GAMES.map(|_| String::new()));
        cards.set_css_classes(&["games"]);
        cards.set_spacing(6);
        for (card, game) in games.iter().zip(GAMES) {
            card.set_child(Some(
                &stacked!(Vertical, 4; Drawing::new(Art::Card(game), 240, 140).fitted(Fit::Width), centred_text(game.title(), &[])),
            ));
            pointer::tick_on_hover(card, intents);
            set_name(card, game.title());
            send_on_click(card.upcast_ref(), intents, HallIntent::ChooseGame(game));
        }
        let blurb = centred_text("", &["faint"]);
        let computer = button(&tr!("play-computer"), &[], intents, HallIntent::PlayComputer).wide();
        let one_screen = button(&tr!("one-screen"), &[], intents, HallIntent::PlayAtOneScreen).wide();
        let quick = button(&tr!("quick-match"), &["suggested-action"], intents, CompanyIntent::QuickMatch).wide();
        let actions = stacked!(Vertical, 10;
            blurb,
            stacked!(Horizontal, 8; quick, button(&tr!("create-room"), &[], intents, HallIntent::CreateRoom).wide()),
            stacked!(Horizontal, 8; computer, one_screen),
            stacked!(Horizontal, 8; code, join),
        );

        let (share, rooms, players) = (ShareCard::new(intents), RoomList::new(intents), PlayerListView::new(intents));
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
        let Some(visit) = &model.visit else { return };
        self.avatar.set_text(Some(&visit.me.name));
        self.name.set_text(&visit.me.name);
        let rank = visit.me.rank.map_or_else(|| tr!("unranked"), |rank| tr!("rank", rank = rank));
        self.standing.set_text(&format!("{} · {rank}", tr!("points", count = visit.me.totals.points)));
        self.actions.set_sensitive(visit.is_online());
        let chosen = model.profile.game();
        self.games.iter().zip(GAMES).for_each(|(card, game)| card.set_active(game == chosen));
        self.blurb.set_text(&match chosen {
            Game::OAnQuan => tr!("o-an-quan-blurb"),
            Game::Caro => tr!("caro-blurb"),
            Game::CoTuong => tr!("co-tuong-blurb"),
            _ => tr!("race-blurb"),
        });
        self.one_screen.set_visible(chosen != Game::NhatThoc);
        self.share.show(visit);
        self.rooms.show(visit);
        self.players.show(visit);
    }

    fn enter(&self) {
        self.code.set_text("");
    }

    fn take_focus(&self) {
        self.games.iter().find(|card| card.is_active()).inspect(|card| _ = card.grab_focus());
    }
}
