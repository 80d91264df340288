//! The lobby: who I am, the ways into a race, and who else is here.

use gtk::{glib, prelude::*};

use super::{View, player_list::PlayerListView, widgets::*};
use crate::{
    art::{Art, Drawing},
    i18n::tr,
    intent::{HallIntent, Intent, Intents},
    model::{Aside, Model},
};

pub struct Lobby {
    root: gtk::Widget,
    avatar: adw::Avatar,
    name: gtk::Label,
    standing: gtk::Label,
    actions: gtk::Box,
    code: gtk::Entry,
    players: PlayerListView,
}

impl Lobby {
    pub fn new(intents: &Intents) -> Self {
        let (avatar, name, standing) =
            (adw::Avatar::new(48, None, true), name_label(&["title-3"]), paragraph("", &["faint"]));
        let me = stacked!(Vertical, 10;
            stacked!(Horizontal, 12; avatar, stacked!(Vertical, 0; name, standing).wide().middle()),
            button(&tr!("leaderboard"), &[], intents, Intent::Open(Aside::Leaderboard)),
        );

        let code = entry(&tr!("room-code")).wide();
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
        let title =
            stacked!(Vertical, 0; label("Tấm nhặt thóc", &["title-3"]), paragraph(&tr!("race-blurb"), &["faint"]));
        let actions = stacked!(Vertical, 10;
            stacked!(Horizontal, 12; Drawing::icon(Art::Icon, 64), title.wide().middle()),
            button(&tr!("create-room"), &["pill", "suggested-action"], intents, HallIntent::CreateRoom),
            button(&tr!("race-computer"), &["pill"], intents, HallIntent::RaceComputer),
            centred_text(&tr!("have-a-code"), &["faint", "caption", "spaced"]),
            stacked!(Horizontal, 8; code, join),
        );

        let players = PlayerListView::new(intents);
        let side =
            stacked!(Vertical, 14; me.classes(&["card", "padded"]), actions.clone().classes(&["card", "padded"]));
        Self { root: two_columns(&side, &players.root), avatar, name, standing, actions, code, players }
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
        self.players.show(visit);
    }

    fn enter(&self) {
        self.code.set_text("");
    }
}
