//! A waiting room: its code, its seats, the host's choices, and "Bắt đầu".

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::{Game, PlayerKind, given_name::class_order, protocol::OfferKind};
use hoilang_model::{Model, StartBlocker};

use super::{RoomIntent, company::RoomCompany, order::RoomOrder, seat_row::SeatRow, settings::RoomSettings};
use crate::{
    client::Intents,
    features::{board::BoardIntent, players::PlayerListView, seating::SeatingIntent},
    games,
    i18n::tr,
    ui::{
        View,
        art::Drawing,
        rows::{RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct RoomView {
    root: gtk::Widget,
    head: gtk::Box,
    code: gtk::Label,
    copy: gtk::Button,
    count: gtk::Label,
    seats: Rows<SeatRow>,
    company: RoomCompany,
    partner: gtk::Entry,
    order: RoomOrder,
    take_computer: gtk::Button,
    take_seat: RowButton,
    settings: RoomSettings,
    rematch: gtk::Button,
    start: gtk::Button,
    start_note: gtk::Label,
    warning: gtk::Label,
    unranked: gtk::Label,
    picture: Drawing,
    players: PlayerListView,
}

impl RoomView {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let (code, copy) = (label("", &["room-code", "numeric"]), icon_button("edit-copy-symbolic", &tr!("copy-code")));
        send_on_click(&copy, intents, RoomIntent::CopyCode);
        let head = stacked!(Horizontal, 8; label(&tr!("room-code"), &["title-4"]).wide(), code, copy)
            .classes(&["card", "code-card"]);

        let count = label("", &["heading"]);
        let seats = Rows::new("rows", intents);
        let company = RoomCompany::new(game, intents);
        let order = RoomOrder::new(intents);
        let partner = entry(&tr!("partner-name"));
        let sender = intents.clone();
        partner.connect_activate(move |partner| sender.send(RoomIntent::NamePartner(partner.text().into())));
        // Two seats always fit. Forty share their column with the hall's players, and scroll.
        let seat_list = scrolled(&seats.root).classes(&["card"]);
        seat_list.set_overflow(gtk::Overflow::Hidden);
        if game.seats() <= 2 {
            seat_list.set_vscrollbar_policy(gtk::PolicyType::Never);
            seat_list.set_vexpand(false);
        }
        let seating = stacked!(Vertical, 6; count, order.root, company.root, seat_list, partner);

        let settings = RoomSettings::new(game, intents);

        let start = gtk::Button::with_label(&tr!("start")).classes(&["pill", "suggested-action", "start"]);
        let sender = intents.clone();
        let typed = partner.clone();
        start
            .connect_clicked(move |_| sender.send(RoomIntent::Start(typed.get_visible().then(|| typed.text().into()))));
        let rematch =
            button(&tr!("rematch"), &["pill", "waiting"], intents, BoardIntent::AnswerOffer(OfferKind::Rematch, true));
        let take_computer = button(&tr!("play-computer"), &["pill", "waiting"], intents, RoomIntent::TakeComputer);
        let take_seat =
            RowButton::new(gtk::Button::with_label(&tr!("take-seat")).classes(&["pill", "suggested-action"]), intents);
        let start_note = centred_text("", &["faint"]);
        let players = PlayerListView::new(intents);
        let unranked = centred_text("", &["heading"]);
        let warning = centred_text("", &["caution"]);
        let picture = Drawing::new(games::of(game).card(), 420, 245);
        let details = stacked!(Vertical, 12; head, settings.root);
        let right = stacked!(Vertical, 12; seating, players.root, picture);
        let root = two_columns(
            &stacked!(Vertical, 8; scrolled(&details), warning, unranked, start_note, rematch, take_computer, take_seat.button, start),
            &right,
        );
        Self {
            root,
            head,
            code,
            copy,
            count,
            seats,
            company,
            partner,
            order,
            take_computer,
            take_seat,
            settings,
            rematch,
            start,
            start_note,
            warning,
            unranked,
            picture,
            players,
        }
    }
}

impl View for RoomView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((hall, room)) = model.hall.as_ref().and_then(|hall| Some((hall, hall.room.as_ref()?))) else {
            return;
        };
        let in_charge = hall.is_host() && hall.is_online();
        self.code.set_text(&room.code.grouped());
        set_name(&self.copy, &format!("{} {}", tr!("copy-code"), room.code.grouped()));
        self.count.set_text(&tr!("in-the-room", count = room.seats_taken(), seats = room.game.seats()));
        let mut seats = Vec::from_iter(&room.players);
        seats.sort_by_cached_key(|player| (player.name != room.host, class_order(&player.name)));
        self.seats.show(seats, |row, player| {
            row.show(player, room, in_charge);
            show_text(&row.rating, hall.rating_of(&player.name, room.game).0.map(words::rating));
        });
        self.company.show(room, in_charge);
        self.order.show(hall, room);
        let is_solitary = hall.is_solitary();
        self.head.set_visible(!is_solitary);
        self.players.root.set_visible(!is_solitary);
        self.picture.set_visible(is_solitary);
        if !self.partner.is_mapped() {
            self.partner.set_text(model.profile.partner.as_deref().unwrap_or_default());
        }
        self.partner.set_visible(in_charge && room.players.iter().any(|player| player.kind() == PlayerKind::Shared));
        show_text(&self.warning, words::hopeless(room));
        self.take_computer.set_visible(hall.has_waited(Instant::now()));
        self.take_seat.button.set_visible(hall.is_spectator() && room.seats_taken() < room.game.seats());
        self.take_seat.aim(SeatingIntent::JoinRoom { code: room.code.to_string() }, &tr!("take-seat"));
        self.start.set_visible(!hall.is_spectator() && !room.quick);
        self.settings.show(room, in_charge && !room.quick);

        let blocker = hall.start_blocker();
        let becomes_ready = blocker.is_none() && !self.start.get_sensitive();
        self.start.set_sensitive(blocker.is_none());
        if becomes_ready && (self.copy.is_focus() || is_solitary) {
            self.start.grab_focus();
        }
        let challenger = hall.rematch_from.as_deref().filter(|&name| name != hall.me.name);
        self.rematch.set_visible(challenger.is_some());
        show_text(&self.unranked, room.unranked.map(words::unranked));
        let readiness = words::readiness(hall);
        self.start_note.set_text(&match blocker {
            _ if challenger.is_some() => tr!("offered-rematch", name = challenger.unwrap_or_default()),
            Some(StartBlocker::Offline) => tr!("error-disconnected"),
            _ if hall.is_spectator() => tr!("you-are-watching"),
            _ if self.take_computer.get_visible() => tr!("quick-nobody"),
            _ if room.quick => tr!("quick-looking"),
            Some(StartBlocker::NotHost(name)) => tr!("start-needs-host", name = name),
            Some(StartBlocker::Players) => tr!("start-needs-players"),
            Some(StartBlocker::Grains) => tr!("start-needs-grains"),
            Some(StartBlocker::Time) => tr!("start-needs-time"),
            Some(StartBlocker::GrainsAndTime) => tr!("start-needs-settings"),
            None if readiness.is_some() => readiness.unwrap_or_default(),
            None if room.players.iter().any(|player| player.kind() != PlayerKind::Person) => {
                tr!("start-unranked")
            }
            None if room.unranked.is_some() => tr!("start-ready"),
            None => tr!("start-ranked"),
        });
        self.players.show(hall, room.game);
    }

    fn take_focus(&self) {
        if !(self.start.is_visible() && self.start.grab_focus()) {
            self.copy.grab_focus();
        }
    }

    fn news(&self, _: &Model) -> Option<String> {
        let shown = [&self.count, &self.warning, &self.unranked, &self.start_note]
            .into_iter()
            .filter(|line| line.get_visible());
        Some(shown.map(|line| line.text()).collect::<Vec<_>>().join("\n"))
    }
}
