//! The chat beside the lobby or a room.

use std::{cell::Cell, rc::Rc};

use gtk::{glib, prelude::*};
use hoilang_common::protocol::{Channel, Chat, LONGEST_CHAT, Phase, Room};
use hoilang_model::HallState;

use super::ChatIntent;
use crate::{
    client::Intents,
    features::hosting::HostIntent,
    i18n::tr,
    ui::{
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct ChatPanel {
    pub root: gtk::Box,
    pub entry: gtk::Entry,
    title: gtk::Label,
    aside: gtk::Label,
    lines: Rows<LineRow>,
    empty: Placeholder,
}

impl ChatPanel {
    pub fn new(intents: &Intents) -> Self {
        let title = label("", &["title-4"]);
        let lines = Rows::new("lines", intents);
        let empty = Placeholder::new();
        let scroller = scrolled(&stacked!(Vertical, 0; lines.root, empty.root));
        stay_at_the_end(&scroller.vadjustment());
        let entry = entry(&tr!("chat-say"));
        entry.set_max_length(LONGEST_CHAT as i32);
        send_on_enter(&entry, intents);
        let aside = paragraph(&tr!("chat-spectators"), &["faint", "caption"]);
        aside.set_max_width_chars(24);
        let root = stacked!(Vertical, 8; title, aside, scroller, entry).classes(&["chat", "background"]);
        root.set_width_request(250);
        root.set_hexpand(false);
        Self { root, entry, title, aside, lines, empty }
    }

    pub fn show(&self, hall: &HallState) {
        let channel = hall.channel();
        self.title.set_text(&if channel == Channel::Room { tr!("chat-room") } else { tr!("chat-lobby") });
        // This is how a host can name a spectator.
        let is_waiting = hall.room.as_ref().is_some_and(|room| room.phase == Phase::Waiting);
        let room = hall.room.as_ref().filter(|_| channel == Channel::Room);
        self.lines.show(hall.chat.lines(channel), |row, line| {
            let is_mine = line.from == hall.me.name;
            row.show(line, is_mine);
            row.show_measures(&line.from, room.filter(|_| hall.is_host() && !is_mine), is_waiting);
        });
        let silence = room.and_then(|room| match room.chat_off {
            true => Some(tr!("chat-is-off")),
            false => room.muted.contains(&hall.me.name).then(|| tr!("chat-muted")),
        });
        self.entry.set_sensitive(silence.is_none());
        self.entry.set_placeholder_text(Some(&silence.unwrap_or_else(|| tr!("chat-say"))));
        self.empty.show(self.lines.rows().is_empty().then(|| Lack::Empty(tr!("chat-empty"))));
        self.aside.set_visible(
            hall.is_spectator() && (hall.race.is_some() || hall.game.as_ref().is_some_and(|game| game.live)),
        );
    }
}

/// Follows new lines, unless the player has scrolled back.
fn stay_at_the_end(scroll: &gtk::Adjustment) {
    let end = Cell::new(0.0);
    scroll.connect_changed(move |scroll| {
        if scroll.value() + 1.0 >= end.replace(scroll.upper() - scroll.page_size()) {
            // A value set while the rows are being placed would not be shown.
            glib::idle_add_local_once(glib::clone!(
                #[weak]
                scroll,
                move || scroll.set_value(scroll.upper())
            ));
        }
    });
}

/// Some input methods pass Enter on before they commit the word being composed. The line then waits for that word.
fn send_on_enter(entry: &gtk::Entry, intents: &Intents) {
    let composing = Rc::new(Cell::new(false));
    let intents = intents.clone();
    let awaited = Rc::new(Cell::new(false));
    if let Some(text) = entry.delegate().and_downcast::<gtk::Text>() {
        text.connect_preedit_changed(glib::clone!(
            #[strong]
            composing,
            #[strong]
            awaited,
            #[weak]
            entry,
            move |_, preedit| {
                composing.set(!preedit.is_empty());
                if awaited.take() && preedit.is_empty() {
                    glib::idle_add_local_once(move || entry.emit_activate());
                }
            }
        ));
    }
    entry.connect_activate(move |entry| {
        awaited.set(composing.get());
        if !composing.get() && !entry.text().trim().is_empty() {
            intents.send(ChatIntent::Say(entry.text().into()));
            entry.set_text("");
        }
    });
}

struct LineRow {
    root: gtk::Box,
    name: PersonLabel,
    text: gtk::Label,
    mute: RowButton,
    kick: RowButton,
    block: RowButton,
}

impl Row for LineRow {
    fn new(intents: &Intents) -> Self {
        let name = PersonLabel::new(&["caption-heading", "accent"]).wide();
        let text = paragraph("", &[]);
        text.set_max_width_chars(24);
        let mute = RowButton::new(icon_button("audio-volume-muted-symbolic", &tr!("mute")), intents);
        let block = RowButton::new(icon_button("action-unavailable-symbolic", &tr!("block")), intents);
        let kick = RowButton::new(icon_button("list-remove-symbolic", &tr!("kick")), intents);
        let root = stacked!(Vertical, 0; stacked!(Horizontal, 4; name, mute.button, kick.button, block.button), text);
        Self { root, name, text, mute, kick, block }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl LineRow {
    fn show(&self, line: &Chat, mine: bool) {
        let name = line.from.as_str();
        self.name.set_text(name);
        self.text.set_text(&line.text);
        self.block.button.set_visible(!mine);
        self.block.aim(ChatIntent::Block { name: name.to_owned(), blocked: true }, &tr!("block-named", name = name));
    }

    /// What a host can do about the speaker, in the room that they `run`.
    fn show_measures(&self, name: &str, run: Option<&Room>, is_waiting: bool) {
        self.mute.button.set_visible(run.is_some());
        self.kick.button.set_visible(run.is_some() && is_waiting);
        let Some(room) = run else { return };
        let is_muted = room.muted.iter().any(|muted| muted == name);
        let switch = if is_muted { tr!("unmute-named", name = name) } else { tr!("mute-named", name = name) };
        self.mute.aim(HostIntent::Mute { name: name.to_owned(), muted: !is_muted }, &switch);
        set_class(&self.mute.button, "waiting", is_muted);
        self.kick.aim(HostIntent::Kick(name.to_owned()), &tr!("remove-named", name = name));
    }
}
