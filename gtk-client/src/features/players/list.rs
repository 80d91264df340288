//! The hall's players, live and searchable, in the lobby and in a room.

use gtk::prelude::*;
use hoilang_common::{
    Game,
    api::{Player, Status},
};
use hoilang_model::HallState;

use super::PlayersIntent;
use crate::{
    client::Intents,
    features::history::HistoryIntent,
    i18n::tr,
    ui::{
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct PlayerListView {
    pub root: gtk::Box,
    search: gtk::SearchEntry,
    rows: Rows<PlayerRow>,
    note: Placeholder,
    pager: gtk::Box,
    previous: gtk::Button,
    next: gtk::Button,
}

impl PlayerListView {
    pub fn new(intents: &Intents) -> Self {
        let search =
            gtk::SearchEntry::builder().placeholder_text(tr!("search-players")).build().named(&tr!("search-players"));
        let sender = intents.clone();
        search.connect_changed(move |search| sender.send(PlayersIntent::Search(search.text().into())));
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let previous = button(&tr!("previous-page"), &["flat"], intents, PlayersIntent::PreviousPage);
        let next = button(&tr!("next-page"), &["flat"], intents, PlayersIntent::NextPage);
        let pager = stacked!(Horizontal, 8; previous, next).centred();
        let list = scrolled(&stacked!(Vertical, 0; rows.root, note.root)).classes(&["card"]);
        list.set_overflow(gtk::Overflow::Hidden);
        let root = stacked!(Vertical, 10; label(&tr!("players"), &["title-4"]), search, list, pager).wide();
        Self { root, search, rows, note, pager, previous, next }
    }

    /// With the players' ratings in that game.
    pub fn show(&self, hall: &HallState, game: Game) {
        let list = &hall.players;
        // The lobby and the room each have a box for the one search.
        if !self.root.is_mapped() && self.search.text() != list.search {
            self.search.set_text(&list.search);
        }
        let players = list.page.as_ref().map(|page| page.players.as_slice());
        self.rows.show(players.unwrap_or_default(), |row, player| row.show(player, hall, game));
        self.note.show(match players {
            None => Some(Lack::Loading),
            Some([]) => Some(Lack::Empty(tr!("no-players-found"))),
            Some([_]) if list.search.trim().is_empty() && !list.has_previous() => Some(Lack::Empty(tr!("nobody-else"))),
            Some(_) => None,
        });
        self.previous.set_sensitive(list.has_previous());
        self.next.set_sensitive(list.next_cursor().is_some());
        self.pager.set_visible(list.has_previous() || list.next_cursor().is_some());
    }
}

struct PlayerRow {
    root: gtk::Box,
    dot: gtk::Box,
    name: PersonLabel,
    status: gtk::Label,
    points: gtk::Label,
    profile: RowButton,
    invite: RowButton,
}

impl Row for PlayerRow {
    fn new(intents: &Intents) -> Self {
        let dot = gtk::Box::default().classes(&["dot"]).middle();
        let name = PersonLabel::new(&["heading"]);
        let status = name_label(&["faint", "caption"]);
        let points = figure(0, &[]);
        let invite = RowButton::new(gtk::Button::new().middle(), intents);
        // A box of its own, which keeps the points in a column whether or not the button shows.
        let slot = stacked!(Vertical, 0; invite.button).classes(&["invite-slot"]).middle();
        let profile = gtk::Button::builder().child(&stacked!(Vertical, 0; name, status).middle()).build();
        let profile = RowButton::new(profile.classes(&["flat", "bare"]).wide(), intents);
        let root = stacked!(Horizontal, 10; dot, profile.button, points, slot);
        Self { root, dot, name, status, points, profile, invite }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl PlayerRow {
    fn show(&self, player: &Player, hall: &HallState, game: Game) {
        let name = player.name.as_str();
        let is_me = name == hall.me.name;
        let with_me = !is_me && hall.room.iter().flat_map(|room| &room.players).any(|seat| seat.name == name);
        let invited = hall.invited.contains(name);
        let (class, status) = match player.status {
            Status::Online if with_me => ("online", tr!("status-in-room")),
            Status::Online => ("online", tr!("status-online")),
            Status::Playing => ("playing", tr!("status-playing")),
            _ => ("offline", tr!("status-offline")),
        };
        for known in ["online", "playing", "offline"] {
            set_class(&self.dot, known, known == class);
        }
        set_class(&self.root, "mine", is_me);
        self.name.set_text(name);
        let rating = player.rating_in(game).map(|rating| format!("{} · ", words::rating(rating)));
        self.status.set_text(&(rating.unwrap_or_default() + &status));
        self.profile.aim(HistoryIntent::Show(Some(name.to_owned())), &tr!("profile-named", name = name));
        self.points.set_text(&tr!("points", count = player.totals.points));

        let button = &self.invite.button;
        button.set_visible(player.status == Status::Online && !is_me && !with_me && !hall.is_spectator());
        let full = hall.room.as_ref().is_some_and(|room| room.seats_taken() >= room.game.seats());
        button.set_sensitive(hall.is_online() && !invited && !full);
        button.set_label(&if invited { tr!("invited") } else { tr!("invite") });
        self.invite.aim(PlayersIntent::Invite { name: name.to_owned() }, &tr!("invite-named", name = name));
    }
}
