//! The language, the look and the sound.

use std::{path::Path, rc::Rc};

use hoilang_sound::{Effect, Report};

use super::App;
use crate::{
    i18n::{Language, tr},
    intent::SettingsIntent,
    profile::{Sound, Tune, Volume},
};

impl App {
    pub(super) async fn handle_settings(&self, intent: SettingsIntent) {
        let profile = self.model.borrow().profile.clone();
        match intent {
            SettingsIntent::SwitchLanguage => {
                self.set_language(Some(profile.language.unwrap_or_else(Language::of_system).other()))
            }
            SettingsIntent::SetLanguage(language) if language == profile.language => {}
            SettingsIntent::SetLanguage(language) => self.set_language(language),
            SettingsIntent::SetTheme(theme) => self.save(move |profile| profile.theme = theme),
            SettingsIntent::SwitchSound => {
                let on = !profile.sound.on;
                self.change_sound(move |sound| sound.on = on);
                self.window.toast(&if profile.sound.on { tr!("sound-is-off") } else { tr!("sound-is-on") });
            }
            SettingsIntent::SetSound(on) => self.change_sound(move |sound| sound.on = on),
            SettingsIntent::PlayMusic(playing) => self.change_sound(move |sound| sound.play(playing)),
            SettingsIntent::SetVolume(volume, percent) => {
                self.change_sound(move |sound| sound.set_volume(volume, percent));
                if volume == Volume::Effects {
                    self.speaker.play(Effect::Move);
                }
            }
            SettingsIntent::ChooseTune(Tune::Own) if profile.sound.files.is_empty() => self.choose_music().await,
            SettingsIntent::ChooseTune(tune) => self.change_sound(move |sound| sound.choose(tune)),
            SettingsIntent::ChooseFiles => self.choose_music().await,
        }
    }

    pub(super) fn follow_speaker(self: &Rc<Self>, reports: async_channel::Receiver<Report>) {
        self.speaker.set(self.model.borrow().profile.sound.mix());
        self.spawn(async move |app| {
            while let Ok(report) = reports.recv().await {
                match report {
                    Report::Device(found) => app.change(|model| model.lacks_speaker = !found),
                    Report::Unplayable(file) => app.refuse_music(&file),
                }
            }
            Ok(())
        });
    }

    fn set_language(&self, language: Option<Language>) {
        language.unwrap_or_else(Language::of_system).activate();
        self.window.rebuild();
        self.save(move |profile| profile.language = language);
    }

    fn change_sound(&self, change: impl Fn(&mut Sound) + Send + 'static) {
        self.save(move |profile| change(&mut profile.sound));
        self.speaker.set(self.model.borrow().profile.sound.mix());
    }

    async fn choose_music(&self) {
        // A profile is JSON, which cannot hold a path that is not UTF-8.
        let (files, odd): (Vec<_>, Vec<_>) =
            self.window.choose_music().await.into_iter().partition(|file| file.to_str().is_some());
        odd.iter().for_each(|file| self.refuse_music(file));
        self.change_sound(move |sound| {
            if !files.is_empty() {
                sound.files.clone_from(&files);
                sound.choose(Tune::Own);
            }
        });
    }

    fn refuse_music(&self, file: &Path) {
        self.window.toast(&tr!("music-unplayable", name = file.file_name().unwrap_or_default().to_string_lossy()));
    }
}
