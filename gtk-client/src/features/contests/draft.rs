//! Drawing up a new contest.

use std::rc::Rc;

use adw::prelude::*;
use hoilang_common::{ContestFormat, Game, SettingsMap};
use hoilang_model::{ContestDraft, Model};

use super::{open, telling};
use crate::{
    client::{Client, Done, Intent, Intents},
    features::choices::Choices,
    games::{self, Setting},
    i18n::tr,
    ui::{View, art::Drawing, widgets::*},
};

const FORMATS: [ContestFormat; 3] = [ContestFormat::Swiss, ContestFormat::RoundRobin, ContestFormat::Knockout];

#[derive(Clone)]
enum DraftIntent {
    Game(Game),
    Format(ContestFormat),
    Configure(SettingsMap),
    Create(String),
}

impl Intent for DraftIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Game(game) => client.change_hall(|hall| hall.contests.draft = ContestDraft::of(game)),
            Self::Format(format) => client.change_hall(|hall| hall.contests.draft.format = format),
            Self::Configure(changes) => client.change_hall(|hall| hall.contests.draft.settings.extend(changes)),
            Self::Create(name) => return create(client, name).await,
        };
        Ok(())
    }
}

async fn create(client: &Client, name: String) -> Done {
    let Some(mut new) = client.hall(|hall| hall.contests.draft.request(name)) else { return Ok(()) };
    if client.change(|model| std::mem::replace(&mut model.busy, true)) {
        return Ok(());
    }
    if new.name.trim().is_empty() {
        new.name = tr!("contest-of", game = new.game.title());
    }
    let made = client.call(move |api, token| api.create_contest(token, &new)).await;
    client.change(|model| model.busy = false);
    open(client, made?.summary.id);
    Ok(())
}

pub struct DraftView {
    root: gtk::Widget,
    name: gtk::Entry,
    games: [gtk::ToggleButton; Game::ALL.len()],
    format_bar: gtk::Box,
    formats: [gtk::ToggleButton; FORMATS.len()],
    about: gtk::Label,
    /// A series', and a Swiss's.
    rounds: [Choices; 2],
    terms: [Choices; Game::ALL.len()],
}

impl DraftView {
    pub fn new(intents: &Intents) -> Self {
        let name = entry(&tr!("contest-name"));
        name.set_max_length(80);
        let (game_bar, games) = toggles(Game::ALL.map(|_| String::new()));
        for (toggle, game) in games.iter().zip(Game::ALL) {
            let face = stacked!(Vertical, 2; Drawing::icon(games::of(game).emblem(), 36), centred_text(game.title(), &["caption"]));
            toggle.set_child(Some(&face));
            set_name(toggle, game.title());
            send_on_click(toggle.upcast_ref(), intents, DraftIntent::Game(game));
        }
        let (format_bar, formats) = toggles(FORMATS.map(telling::format));
        for (toggle, format) in formats.iter().zip(FORMATS) {
            send_on_click(toggle.upcast_ref(), intents, DraftIntent::Format(format));
        }
        wrap_labels(&format_bar);
        let choices = |settings| {
            let intents = intents.clone();
            Choices::new(settings, move |changes| intents.send(DraftIntent::Configure(changes)))
        };
        let rounds = [(1, [1, 2, 3, 4, 5]), (0, [0, 3, 4, 5, 7])].map(|(least, presets)| {
            let presets = presets.map(|count| (count, if count == 0 { tr!("rounds-auto") } else { count.to_string() }));
            choices(vec![Setting::Number {
                key: ContestDraft::ROUNDS,
                title: tr!("rounds"),
                range: least..=20,
                presets,
            }])
        });
        // A contest's race always lasts until everyone has finished.
        let is_open = |setting: &Setting| !matches!(setting, Setting::Pick { key: "until", .. });
        let terms = Game::ALL.map(|game| choices(games::of(game).settings().into_iter().filter(is_open).collect()));

        let create = gtk::Button::with_label(&tr!("create-contest")).classes(&["pill", "suggested-action"]);
        let sender = intents.clone();
        let typed = name.clone();
        create.connect_clicked(move |_| sender.send(DraftIntent::Create(typed.text().into())));
        let about = paragraph("", &["faint"]);
        let left = stacked!(Vertical, 10; name, game_bar, format_bar, about, rounds[0].root, rounds[1].root);
        let right = gtk::Box::new(gtk::Orientation::Vertical, 0);
        for choices in &terms {
            right.append(&choices.root);
        }
        let root = two_columns(&scrolled(&left), &stacked!(Vertical, 10; scrolled(&right), create));
        Self { root, name, games, format_bar, formats, about, rounds, terms }
    }
}

impl View for DraftView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(draft) = model.hall.as_ref().map(|hall| &hall.contests.draft) else { return };
        let show = |choices: &Choices, is_wanted: bool| {
            choices.root.set_visible(is_wanted);
            if is_wanted {
                choices.show(&draft.settings, |_| true);
            }
        };
        for ((toggle, terms), game) in self.games.iter().zip(&self.terms).zip(Game::ALL) {
            toggle.set_active(game == draft.game);
            show(terms, game == draft.game);
        }
        for (toggle, format) in self.formats.iter().zip(FORMATS) {
            toggle.set_active(format == draft.format);
        }
        self.format_bar.set_visible(draft.format() != ContestFormat::Series);
        for (rounds, format) in self.rounds.iter().zip([ContestFormat::Series, ContestFormat::Swiss]) {
            show(rounds, format == draft.format());
        }
        self.about.set_text(&match draft.format() {
            ContestFormat::Swiss => tr!("about-swiss"),
            ContestFormat::RoundRobin => tr!("about-round-robin"),
            ContestFormat::Knockout => tr!("about-knockout"),
            ContestFormat::Series => tr!("about-series"),
        });
    }

    fn enter(&self) {
        self.name.set_text("");
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(self.about.text().into())
    }
}
