//! The language, the look and the sound.

mod music;
mod view;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use gtk::{FileChooserAction, gio, prelude::*};
use hoilang_model::{Language, Sound, Theme, Volume};
use hoilang_sound::{Effect, Report};
use music::Tune;
pub use view::Settings;

use crate::{
    client::{Client, Dialogs, Done, Intent, file_filter},
    features::settings::music::{choose_tune, mix},
    i18n::{activate, system_language, tr},
};

#[derive(Clone)]
pub enum SettingsIntent {
    SwitchLanguage,
    /// `None` follows the desktop.
    SetLanguage(Option<Language>),
    SetTheme(Theme),
    SwitchSound,
    SetSound(bool),
    PlayMusic(bool),
    SetVolume(Volume, u8),
    ChooseTune(Tune),
    ChooseFiles,
}

impl Intent for SettingsIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let profile = client.model.borrow().profile.clone();
        match self {
            Self::SwitchLanguage => {
                set_language(client, Some(profile.language.unwrap_or_else(system_language).other()))
            }
            Self::SetLanguage(language) if language == profile.language => {}
            Self::SetLanguage(language) => set_language(client, language),
            Self::SetTheme(theme) => client.save(move |profile| profile.theme = theme),
            Self::SwitchSound => {
                let on = !profile.sound.on;
                change_sound(client, move |sound| sound.on = on);
                client.toast(&if profile.sound.on { tr!("sound-is-off") } else { tr!("sound-is-on") });
            }
            Self::SetSound(on) => change_sound(client, move |sound| sound.on = on),
            Self::PlayMusic(playing) => change_sound(client, move |sound| sound.play(playing)),
            Self::SetVolume(volume, percent) => {
                change_sound(client, move |sound| sound.set_volume(volume, percent));
                if volume == Volume::Effects {
                    client.speaker.play(Effect::Move);
                }
            }
            Self::ChooseTune(Tune::Own) if profile.sound.files.is_empty() => choose_music(client).await,
            Self::ChooseTune(tune) => change_sound(client, move |sound| choose_tune(sound, tune)),
            Self::ChooseFiles => choose_music(client).await,
        }
        Ok(())
    }
}

pub fn follow_speaker(client: &Rc<Client>, reports: async_channel::Receiver<Report>) {
    client.speaker.set(mix(&client.model.borrow().profile.sound));
    client.spawn(async move |client| {
        while let Ok(report) = reports.recv().await {
            match report {
                Report::Device(found) => client.change(|model| model.lacks_speaker = !found),
                Report::Unplayable(file) => refuse_music(&client, &file),
            }
        }
        Ok(())
    });
}

fn set_language(client: &Client, language: Option<Language>) {
    activate(language.unwrap_or_else(system_language));
    client.shell.rebuild();
    client.save(move |profile| profile.language = language);
}

fn change_sound(client: &Client, change: impl Fn(&mut Sound) + Send + 'static) {
    client.save(move |profile| change(&mut profile.sound));
    client.speaker.set(mix(&client.model.borrow().profile.sound));
}

async fn choose_music(client: &Client) {
    // A profile is JSON, which cannot hold a path that is not UTF-8.
    let (files, odd): (Vec<_>, Vec<_>) =
        ask_for_files(&client.dialogs).await.into_iter().partition(|file| file.to_str().is_some());
    for file in odd.iter() {
        refuse_music(client, file);
    }
    change_sound(client, move |sound| {
        if !files.is_empty() {
            sound.files.clone_from(&files);
            choose_tune(sound, Tune::Own);
        }
    });
}

fn refuse_music(client: &Client, file: &Path) {
    client.toast(&tr!("music-unplayable", name = file.file_name().unwrap_or_default().to_string_lossy()));
}

async fn ask_for_files(dialogs: &Dialogs) -> Vec<PathBuf> {
    let chooser = dialogs.chooser(&tr!("my-music"), FileChooserAction::Open, &tr!("open-button"));
    chooser.add_filter(&file_filter("MP3, Ogg, FLAC, WAV", ["mp3", "ogg", "oga", "flac", "wav"]));
    chooser.set_select_multiple(true);
    let _ = dirs::audio_dir().map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
    dialogs.all_chosen(chooser).await
}
