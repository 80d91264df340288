//! The first screen.

use gtk::prelude::*;
use hoilang_model::{Aside, LocalRival, Model, Profile};

use super::EntryIntent;
use crate::{
    client::{Intents, OpenPage},
    features::{daily::DailyCard, settings::SettingsIntent},
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing},
        pointer,
        widgets::*,
    },
};

pub struct Home {
    root: gtk::Widget,
    name: gtk::Entry,
    play: gtk::Button,
    resume: gtk::Button,
    rejoin: gtk::Button,
    repeat: gtk::Button,
    daily: DailyCard,
    status: FormStatus,
    sound: Switch,
    /// The name box is filled once. After that the model follows the box.
    filled: std::cell::Cell<bool>,
}

impl Home {
    pub fn new(intents: &Intents) -> Self {
        let name = entry(&tr!("your-name")).wide();
        let typed = intents.clone();
        let entered = intents.clone();
        name.connect_changed(move |name| typed.send(EntryIntent::TypeName(name.text().into())));
        name.connect_activate(move |_| entered.send(EntryIntent::PlayHere));
        let play = button(&tr!("play-here"), &["pill", "suggested-action"], intents, EntryIntent::PlayHere);
        let status = FormStatus::new();
        let resume = button(&tr!("continue"), &["pill"], intents, EntryIntent::Continue).wide();
        let rejoin = button(&tr!("rejoin"), &["pill", "waiting"], intents, EntryIntent::Rejoin);
        let repeat = button("", &["pill"], intents, EntryIntent::Repeat);
        let daily = DailyCard::new(intents, EntryIntent::Daily);
        let join = button(&tr!("join-hall"), &["pill"], intents, EntryIntent::ChooseHall);
        let action = |text: String, action: &str| action_button(&text, &["pill"], action).wide();
        let documents = stacked!(Horizontal, 10; resume, action(tr!("open"), "win.open"));
        let study = stacked!(Horizontal, 10; action(tr!("puzzles"), "win.puzzles"), action(tr!("study"), "win.study"));
        let form = stacked!(Vertical, 10;
            stacked!(Horizontal, 10; label(&tr!("your-name"), &["heading"]), name),
                        rejoin,
            play,
            repeat,
            stacked!(Horizontal, 10; join.wide(), button(&tr!("share"), &["pill"], intents, EntryIntent::ShareHere).wide()),
                        documents,
            study,
        );
        let sound = Switch::new(&tr!("sound"), intents, SettingsIntent::SetSound);
        let links = stacked!(Horizontal, 4;
            stacked!(Horizontal, 8; label(&tr!("sound"), &["heading"]), sound.root).classes(&["beside"]),
            button(&tr!("settings"), &["flat"], intents, OpenPage(Aside::Settings)),
            button(&tr!("how-to-play"), &["flat"], intents, OpenPage(Aside::Help)),
            button(&tr!("about"), &["flat"], intents, OpenPage(Aside::About)),
            button(&tr!("other-language"), &["flat"], intents, SettingsIntent::SwitchLanguage),
            action_button(&tr!("quit"), &["flat"], "win.quit"),
        );
        let banner = Drawing::new(Art::Banner, 560, 245);
        banner.set_height_request(90);
        let content = stacked!(Vertical, 6;
            banner,
            centred_text("Hội Làng", &["brand"]),
            centred_text(&tr!("tagline"), &["faint", "tagline"]),
                        stacked!(Horizontal, 16; form.wide(), sidebar(&daily.root, 250)),
            status.root,
            links.centred(),
        );
        for item in descendants(&content).iter().filter(|widget| widget.is::<gtk::Button>()) {
            pointer::tick_on_hover(item, intents);
        }
        Self {
            root: page(content.classes(&["home"]), 760),
            name,
            play,
            resume,
            rejoin,
            repeat,
            daily,
            status,
            sound,
            filled: false.into(),
        }
    }
}

impl View for Home {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        if !self.filled.replace(true) {
            self.name.set_text(&model.name);
        }
        self.sound.show(model.profile.sound.on);
        self.resume.set_visible(model.kept.is_some());
        self.rejoin.set_visible(model.profile.playing_at.is_some());
        self.rejoin.set_label(&if model.profile.room.is_some() { tr!("rejoin-room") } else { tr!("rejoin") });
        let again = last_local_game(&model.profile);
        self.repeat.set_visible(again.is_some());
        self.repeat.set_label(&again.unwrap_or_default());
        self.daily.show(model);
        self.status.show(model.busy, model.failure.as_ref());
    }

    fn take_focus(&self) {
        if self.rejoin.get_visible() { &self.rejoin } else { &self.play }.grab_focus();
    }

    fn enter(&self) {
        self.daily.refresh();
    }
}

fn last_local_game(profile: &Profile) -> Option<String> {
    let last = profile.last_local.as_ref()?;
    let game = last.game()?.title();
    Some(match last.rival {
        LocalRival::SameScreen => tr!("repeat-one-screen", game = game),
        LocalRival::Computer | LocalRival::Engine => tr!("repeat-computer", game = game),
    })
}
