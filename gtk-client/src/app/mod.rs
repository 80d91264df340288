//! The shell: start-up, the window around the features' views, and running each intent that they send.

mod announcer;
mod content;
mod focus;
mod frames;
mod header;
mod keys;
mod menu;
mod navigation;
mod shortcuts;
mod window;

use std::{cell::RefCell, path::PathBuf, rc::Rc};

use gtk::{glib, prelude::*};
use hoilang_common::Name;
use hoilang_model::{Kept, Model};
use hoilang_sound::Speaker;
use window::Window;

use crate::{
    client::{Client, Intents},
    features::{documents::DocumentIntent, entry::EntryIntent, settings},
    i18n::{activate, system_language},
    net::LocalHall,
    storage::{DEFAULT_PROFILE, ProfileFile, Writer, files::Source},
};

pub fn launch(
    application: &adw::Application,
    file: &ProfileFile,
    writer: Writer,
    local_hall: LocalHall,
    server: Option<String>,
    game: Option<PathBuf>,
) {
    let loaded = file.load();
    let profile = loaded.clone().unwrap_or_default();
    activate(profile.language.unwrap_or_else(system_language));
    let name = profile.name.clone().unwrap_or_else(|| suggested_name(&file.name));
    let kept = file.kept_game().map(|record| Kept { record, is_expendable: false, is_guided: profile.is_kept_guided });
    let model = Model { profile, name, failure: loaded.err(), kept, ..Model::default() };

    let (intents, received) = Intents::channel();
    if let Some(address) = server {
        intents.send(EntryIntent::ChooseAddress);
        intents.send(EntryIntent::FindHall { address, player: None });
    }
    if let Some(path) = game {
        intents.send(DocumentIntent::OpenFrom(Source::File(path)));
    }
    let window = Window::new(application, intents.clone());
    let (reporter, reports) = async_channel::unbounded();
    let client = Rc::new(Client {
        window: window.root.clone(),
        dialogs: window.dialogs.clone(),
        shell: Box::new(window),
        model: model.into(),
        profile_name: file.name.clone(),
        writer,
        intents,
        local_hall,
        session: None.into(),
        attempt: 0.into(),
        exposed_anyway: RefCell::default(),
        waiting: None.into(),
        clock: None.into(),
        frames: None.into(),
        polling: None.into(),
        engine: Default::default(),
        speaker: Speaker::new(move |report| drop(reporter.try_send(report))),
        cues: RefCell::default(),
    });
    client.change(|_| {});
    client.window.present();
    // The sound waits for the first frame, with which it would compete.
    glib::idle_add_local_once(glib::clone!(
        #[strong]
        client,
        move || settings::follow_speaker(&client, reports)
    ));
    glib::spawn_future_local(async move {
        while let Ok(intent) = received.recv().await {
            intent.start(&client);
        }
    });
}

/// A name to play under at once: the profile's, or else the desktop user's.
fn suggested_name(profile: &str) -> String {
    let own = [glib::real_name(), glib::user_name()].map(|name| name.to_string_lossy().into_owned());
    let mut names = if profile == DEFAULT_PROFILE { own.to_vec() } else { vec![profile.to_owned()] };
    // glib's word for a user with no real name.
    names.retain(|name| name != "Unknown" && name.parse::<Name>().is_ok());
    names.into_iter().next().unwrap_or_else(|| "Tấm".to_owned())
}
