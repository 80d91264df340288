//! The host's choices for each game.

use std::{cell::RefCell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::{
    Game, PlayerKind, SettingsMap,
    games::{HostSide, Options},
    protocol::Room,
};
use serde_json::Value;

use super::{
    RoomIntent,
    number_choice::{Configure, NumberChoice},
};
use crate::{client::Intents, games, games::Setting, i18n::tr, ui::widgets::*};

pub struct RoomSettings {
    pub root: gtk::Box,
    choices: Choices,
    side: Option<SideChoice>,
}

impl RoomSettings {
    pub fn new(game: Game, intents: &Intents) -> Self {
        let sender = intents.clone();
        let choices =
            Choices::new(games::of(game).settings(), move |settings| sender.send(RoomIntent::Configure(settings)));
        let side = games::board(game).map(|ui| SideChoice::new(ui.sides(), intents));
        if let Some(side) = &side {
            choices.root.prepend(&side.root);
        }
        Self { root: choices.root.clone(), choices, side }
    }

    pub fn show(&self, room: &Room, editable: bool) {
        // A ghost races on its own deal.
        let has_ghost = room.players.iter().any(|player| player.kind() == PlayerKind::Ghost);
        self.choices.show(&room.settings, |key| editable && !(has_ghost && key == "grains"));
        if let Some(side) = &self.side {
            side.show(room, editable);
        }
    }
}

/// A card with a control for each setting.
pub struct Choices {
    pub root: gtk::Box,
    numbers: Vec<Rc<NumberChoice>>,
    picks: Vec<Pick>,
}

impl Choices {
    pub fn new(settings: Vec<Setting>, configure: impl Fn(SettingsMap) + 'static) -> Self {
        let configure: Configure = Rc::new(configure);
        let root = gtk::Box::new(gtk::Orientation::Vertical, 10).classes(&["card", "padded"]);
        let mut numbers = Vec::new();
        let mut picks = Vec::new();
        for setting in settings {
            match setting {
                Setting::Number { key, title, range, presets } => {
                    let choice = NumberChoice::new(key, &title, range, presets, &configure);
                    root.append(&choice.root);
                    numbers.push(choice);
                }
                Setting::Pick { key, options } => {
                    let pick = Pick::new(key, options, &configure);
                    root.append(&pick.root);
                    picks.push(pick);
                }
            }
        }
        Self { root, numbers, picks }
    }

    pub fn show(&self, settings: &SettingsMap, is_editable: impl Fn(&str) -> bool) {
        for choice in &self.numbers {
            choice.show(settings, is_editable(choice.key));
        }
        for pick in &self.picks {
            pick.show(settings, is_editable(pick.key));
        }
    }
}

struct SideChoice {
    root: gtk::Box,
    title: gtk::Label,
    buttons: [(HostSide, gtk::Button); 3],
}

impl SideChoice {
    fn new([first, second]: [String; 2], intents: &Intents) -> Self {
        let bar = gtk::Box::default().classes(&["linked", "toggles"]);
        let choices = [(HostSide::First, first), (HostSide::Random, tr!("side-random")), (HostSide::Second, second)];
        let buttons = choices.map(|(side, text)| {
            let button = preset_button(&text).wide();
            if let Some(label) = button.child().and_downcast::<gtk::Label>() {
                label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            }
            let mut settings = SettingsMap::new();
            side.write(&mut settings);
            send_on_click(&button, intents, RoomIntent::Configure(settings));
            bar.append(&button);
            (side, button)
        });
        let title = name_label(&["heading"]);
        Self { root: stacked!(Vertical, 6; title, bar), title, buttons }
    }

    fn show(&self, room: &Room, editable: bool) {
        // With no choice made, the hall lets a host who has no person to play start.
        let is_hosts_own = room.players.iter().any(|player| player.kind() != PlayerKind::Person);
        let has_throw = Options::of(room.game).is_some_and(Options::starts_with_throw);
        let usual = if is_hosts_own && !has_throw { HostSide::First } else { HostSide::Random };
        let chosen = HostSide::read(&room.settings).ok().flatten().unwrap_or(usual);
        self.title.set_text(&tr!("side-of", name = room.host.as_str()));
        for (side, button) in &self.buttons {
            set_chosen(button, *side == chosen);
            button.set_visible(editable || *side == chosen);
            button.set_can_target(editable);
            button.set_focusable(editable);
        }
    }
}

/// One of a few alternatives, each explained in a line.
struct Pick {
    root: gtk::Box,
    key: &'static str,
    options: Vec<(Value, gtk::CheckButton)>,
    /// The room's value, so that showing it is not taken for choosing it.
    shown: Rc<RefCell<Value>>,
}

impl Pick {
    fn new(key: &'static str, options: impl IntoIterator<Item = (Value, String)>, configure: &Configure) -> Self {
        let mut pick =
            Self { root: gtk::Box::new(gtk::Orientation::Vertical, 0), key, options: Vec::new(), shown: Rc::default() };
        for (value, text) in options {
            let radio = gtk::CheckButton::builder().child(&paragraph(&text, &[]).wide()).build().named(&text);
            radio.set_group(pick.options.first().map(|(_, first)| first));
            let configure = configure.clone();
            let shown = pick.shown.clone();
            let chosen = value.clone();
            radio.connect_toggled(move |radio| {
                if radio.is_active() && *shown.borrow() != chosen {
                    configure(SettingsMap::from_iter([(key.to_owned(), chosen.clone())]));
                }
            });
            pick.root.append(&radio);
            pick.options.push((value, radio));
        }
        pick
    }

    fn show(&self, settings: &SettingsMap, editable: bool) {
        let usual = self.options.first().map(|(value, _)| value);
        let current = settings.get(self.key).or(usual).cloned().unwrap_or_default();
        self.shown.replace(current.clone());
        for (value, radio) in &self.options {
            radio.set_active(*value == current);
            radio.set_visible(editable || *value == current);
        }
    }
}
