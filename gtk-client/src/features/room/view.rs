//! A waiting room: its code, its seats, the host's choices, and "Bắt đầu".

use std::{cell::Cell, rc::Rc, time::Instant};

use gtk::prelude::*;
use hoilang_common::{
    Game, PlayerKind,
    protocol::{OfferKind, Room, RoomPlayer},
};
use hoilang_model::{Model, StartBlocker};

use super::{RoomIntent, company::RoomCompany, settings::RoomSettings};
use crate::{
    client::{AnyIntent, Intents},
    features::{board::BoardIntent, players::PlayerListView, seating::SeatingIntent},
    games,
    i18n::tr,
    ui::{
        View,
        art::Drawing,
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct RoomView {
    root: gtk::Widget,
    code: gtk::Label,
    copy: gtk::Button,
    count: gtk::Label,
    seats: Rows<SeatRow>,
    company: RoomCompany,
    private: HostsTick,
    sit_out: HostsTick,
    take_computer: gtk::Button,
    take_seat: RowButton,
    settings: RoomSettings,
    rematch: gtk::Button,
    start: gtk::Button,
    start_note: gtk::Label,
    unranked: gtk::Label,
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
        let private = HostsTick::new(&tr!("private-room"), &tr!("private-hint"), intents, RoomIntent::SetPrivate);
        let sit_out = HostsTick::new(&tr!("sit-out"), &tr!("sit-out-hint"), intents, RoomIntent::SitOut);
        // Two seats always fit. Forty share their column with the hall's players, and scroll.
        let seat_list = scrolled(&seats.root).classes(&["card"]);
        seat_list.set_overflow(gtk::Overflow::Hidden);
        if game.seats() <= 2 {
            seat_list.set_vscrollbar_policy(gtk::PolicyType::Never);
            seat_list.set_vexpand(false);
        }
        let seating = stacked!(Vertical, 6; stacked!(Horizontal, 6; count.clone().wide(), private.button), sit_out.button, company.root, seat_list);

        let settings = RoomSettings::new(game, intents);

        let start = button(&tr!("start"), &["pill", "suggested-action", "start"], intents, RoomIntent::Start);
        let rematch =
            button(&tr!("rematch"), &["pill", "waiting"], intents, BoardIntent::AnswerOffer(OfferKind::Rematch, true));
        let take_computer = button(&tr!("play-computer"), &["pill", "waiting"], intents, RoomIntent::TakeComputer);
        let take_seat =
            RowButton::new(gtk::Button::with_label(&tr!("take-seat")).classes(&["pill", "suggested-action"]), intents);
        let start_note = centred_text("", &["faint"]);
        let players = PlayerListView::new(intents);
        let unranked = centred_text("", &["heading"]);
        let details = stacked!(Vertical, 12; head, settings.root, Drawing::new(games::of(game).card(), 360, 210));
        let right = stacked!(Vertical, 12; seating, players.root);
        let root = two_columns(
            &stacked!(Vertical, 8; scrolled(&details), unranked, start_note, rematch, take_computer, take_seat.button, start),
            &right,
        );
        Self {
            root,
            code,
            copy,
            count,
            seats,
            company,
            private,
            sit_out,
            take_computer,
            take_seat,
            settings,
            rematch,
            start,
            start_note,
            unranked,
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
        self.count.set_text(&tr!("in-the-room", count = room.players.len(), seats = room.game.seats()));
        self.seats.show(&room.players, |row, player| row.show(player, room, in_charge));
        self.company.show(room, in_charge);
        self.private.show(room.private, in_charge);
        self.private.button.set_visible(!room.quick);
        self.sit_out.show(room.players.iter().any(|player| player.sits_out), in_charge);
        self.sit_out.button.set_visible(hall.is_host() && room.game == Game::NhatThoc && !room.quick);
        self.take_computer.set_visible(hall.has_waited(Instant::now()));
        self.take_seat.button.set_visible(hall.is_spectator() && room.players.len() < room.game.seats());
        self.take_seat.aim(SeatingIntent::JoinRoom { code: room.code.to_string() }, &tr!("take-seat"));
        self.start.set_visible(!hall.is_spectator() && !room.quick);
        self.settings.show(room, in_charge && !room.quick);

        let blocker = hall.start_blocker();
        let becomes_ready = blocker.is_none() && !self.start.get_sensitive();
        self.start.set_sensitive(blocker.is_none());
        if becomes_ready && self.copy.is_focus() {
            self.start.grab_focus();
        }
        let challenger = hall.rematch_from.as_deref().filter(|&name| name != hall.me.name);
        self.rematch.set_visible(challenger.is_some());
        show_text(&self.unranked, room.unranked.map(words::unranked));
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
            None if room.players.iter().any(|player| player.kind() != PlayerKind::Person) => {
                tr!("start-unranked")
            }
            None if room.unranked.is_some() => tr!("start-ready"),
            None => tr!("start-ranked"),
        });
        self.players.show(hall);
    }

    fn take_focus(&self) {
        if !(self.start.is_visible() && self.start.grab_focus()) {
            self.copy.grab_focus();
        }
    }

    fn news(&self, _: &Model) -> Option<String> {
        let shown = [&self.count, &self.unranked, &self.start_note].into_iter().filter(|line| line.get_visible());
        Some(shown.map(|line| line.text()).collect::<Vec<_>>().join("\n"))
    }
}

/// A choice about the room that only its host can change.
struct HostsTick {
    button: gtk::CheckButton,
    /// What the hall last said, so that showing it is not taken for choosing it.
    known: Rc<Cell<bool>>,
}

impl HostsTick {
    fn new(text: &str, hint: &str, intents: &Intents, intent: fn(bool) -> RoomIntent) -> Self {
        let button = gtk::CheckButton::with_label(text);
        let known = Rc::new(Cell::new(false));
        button.set_tooltip_text(Some(hint));
        let intents = intents.clone();
        let shown = known.clone();
        button.connect_toggled(move |button| {
            if button.is_active() != shown.get() {
                intents.send(intent(button.is_active()));
            }
        });
        Self { button, known }
    }

    fn show(&self, ticked: bool, in_charge: bool) {
        if self.known.replace(ticked) != ticked || !self.button.is_mapped() {
            self.button.set_active(ticked);
        }
        self.button.set_sensitive(in_charge);
    }
}

struct SeatRow {
    root: gtk::Box,
    name: gtk::Label,
    badge: gtk::Label,
    remove: RowButton,
}

impl Row for SeatRow {
    fn new(intents: &Intents) -> Self {
        let name = person_label(&["heading"]).wide();
        let badge = label("", &["badge"]).middle();
        let remove = RowButton::new(icon_button("list-remove-symbolic", &tr!("remove")), intents);
        Self { root: stacked!(Horizontal, 8; name, badge, remove.button).classes(&["slim"]), name, badge, remove }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl SeatRow {
    fn show(&self, player: &RoomPlayer, room: &Room, in_charge: bool) {
        let name = player.name.as_str();
        self.name.set_text(name);
        set_class(&self.name, "faint", !player.connected);
        show_text(
            &self.badge,
            match words::badge(room.game, player.kind()) {
                Some(badge) => Some(badge),
                None if !player.connected => Some(tr!("connection-lost")),
                None if player.sits_out => Some(tr!("host-watching")),
                None => (name == room.host).then(|| tr!("host")),
            },
        );
        let is_person = player.kind() == PlayerKind::Person;
        let removal: AnyIntent = match is_person {
            true => SeatingIntent::Kick(name.to_owned()).into(),
            false => RoomIntent::RemoveComputer { name: name.to_owned() }.into(),
        };
        self.remove.button.set_visible(in_charge && name != room.host);
        self.remove.aim(removal, &tr!("remove-named", name = name));
    }
}
