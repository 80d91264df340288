//! Settings: the sound, the language and the look.

use gtk::{glib, prelude::*};
use hoilang_model::{Language, Model, Theme, Volume};
use hoilang_sound::Piece;

use super::{SettingsIntent, music, music::Tune};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{View, widgets::*},
};

const VOLUMES: [Volume; 3] = [Volume::Music, Volume::Countryside, Volume::Effects];
const VOLUME_STEP: f64 = 5.0;
const LANGUAGES: [Option<Language>; 3] = [None, Some(Language::Vi), Some(Language::En)];
const THEMES: [Theme; 3] = [Theme::System, Theme::Light, Theme::Dark];

pub struct Settings {
    root: gtk::Widget,
    sound: Switch,
    volumes: [gtk::Scale; 3],
    no_speaker: gtk::Label,
    playing: Switch,
    tunes: Vec<(Tune, gtk::ToggleButton)>,
    files: gtk::Label,
    languages: [gtk::ToggleButton; 3],
    themes: [gtk::ToggleButton; 3],
}

impl Settings {
    pub fn new(intents: &Intents) -> Self {
        let row = |name: &str, control: &gtk::Widget| {
            stacked!(Horizontal, 12; label(name, &[]).wide(), control).classes(&["slim"])
        };
        let sound = Switch::new(&tr!("all-sound"), intents, SettingsIntent::SetSound);
        let playing = Switch::new(&tr!("music-and-countryside"), intents, SettingsIntent::PlayMusic);
        let levels = stacked!(Vertical, 0; row(&tr!("all-sound"), sound.root.upcast_ref()), row(&tr!("music-and-countryside"), playing.root.upcast_ref()));
        let volumes = VOLUMES.map(|volume| {
            let name = match volume {
                Volume::Music => tr!("volume-music"),
                Volume::Countryside => tr!("volume-countryside"),
                Volume::Effects => tr!("volume-effects"),
            };
            let scale = slider(volume, intents).named(&name);
            levels.append(&row(&name, scale.upcast_ref()));
            scale
        });
        let no_speaker = paragraph(&tr!("no-speaker"), &["caution"]);

        let list = gtk::Box::new(gtk::Orientation::Vertical, 2).classes(&["card", "tunes"]);
        let mut tunes: Vec<(Tune, gtk::ToggleButton)> = Vec::new();
        for tune in [Tune::AllPieces].into_iter().chain(Piece::ALL.iter().copied().map(Tune::Piece)).chain([Tune::Own])
        {
            let choice = choice_button("").classes(&["flat"]);
            choice.set_child(Some(&paragraph(&title(tune), &[])));
            set_name(&choice, &title(tune));
            choice.set_group(tunes.first().map(|(_, first)| first));
            send_on_click(choice.upcast_ref(), intents, SettingsIntent::ChooseTune(tune));
            list.append(&choice);
            tunes.push((tune, choice));
        }
        let files = name_label(&["faint"]).wide();
        let own =
            stacked!(Horizontal, 8; files, button(&tr!("choose-files"), &[], intents, SettingsIntent::ChooseFiles));

        let (language_bar, languages) = toggles([tr!("as-system"), "Tiếng Việt".to_owned(), "English".to_owned()]);
        for (toggle, language) in languages.iter().zip(LANGUAGES) {
            send_on_click(toggle.upcast_ref(), intents, SettingsIntent::SetLanguage(language));
        }
        set_name(&languages[0], &tr!("language-as-system"));
        let (theme_bar, themes) = toggles([tr!("as-system"), tr!("theme-light"), tr!("theme-dark")]);
        for (toggle, theme) in themes.iter().zip(THEMES) {
            send_on_click(toggle.upcast_ref(), intents, SettingsIntent::SetTheme(theme));
        }
        set_name(&themes[0], &tr!("theme-as-system"));

        let heading = |text: String| label(&text, &["title-4", "spaced"]);
        let columns = stacked!(Horizontal, 20;
            stacked!(Vertical, 8; heading(tr!("language")), language_bar, heading(tr!("theme")), theme_bar, heading(tr!("sound")), levels.classes(&["card", "rows"])),
            stacked!(Vertical, 8; heading(tr!("what-to-play")), list, own, no_speaker),
        );
        columns.set_homogeneous(true);
        Self { root: page(columns, 860), sound, volumes, no_speaker, playing, tunes, files, languages, themes }
    }
}

fn slider(volume: Volume, intents: &Intents) -> gtk::Scale {
    let scale = gtk::Scale::with_range(gtk::Orientation::Horizontal, 0.0, 100.0, VOLUME_STEP);
    let intents = intents.clone();
    scale.set_width_request(170);
    scale.connect_change_value(move |scale, _, value| {
        // In steps, since each change is written to disk.
        scale.set_value((value / VOLUME_STEP).round() * VOLUME_STEP);
        glib::Propagation::Stop
    });
    scale.connect_value_changed(move |scale| {
        if scale.is_mapped() {
            intents.send(SettingsIntent::SetVolume(volume, scale.value() as u8));
        }
    });
    scale
}

fn title(tune: Tune) -> String {
    match tune {
        Tune::AllPieces => tr!("tune-all"),
        Tune::Piece(Piece::Road) => tr!("tune-road"),
        Tune::Piece(Piece::Moon) => tr!("tune-moon"),
        Tune::Piece(Piece::Kite) => tr!("tune-kite"),
        Tune::Piece(Piece::RiceDrum) => tr!("tune-rice-drum"),
        Tune::Piece(Piece::Stork) => tr!("tune-stork"),
        Tune::Piece(Piece::FlowerDance) => tr!("tune-flower-dance"),
        Tune::Own => tr!("my-music"),
    }
}

impl View for Settings {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn take_focus(&self) {
        if let Some(toggle) = self.languages.iter().find(|toggle| toggle.is_active()) {
            toggle.grab_focus();
        }
    }

    fn show(&self, model: &Model) {
        let profile = &model.profile;
        let sound = &model.profile.sound;
        self.sound.show(sound.on);
        self.playing.show(sound.is_playing());
        for (scale, volume) in self.volumes.iter().zip(VOLUMES) {
            // While it is in sight it is the model that follows the slider.
            if !scale.is_mapped() {
                scale.set_value(sound.volume(volume).into());
            }
            scale.set_sensitive(sound.on);
        }
        self.no_speaker.set_visible(model.lacks_speaker && sound.on);
        for (tune, choice) in &self.tunes {
            choice.set_active(*tune == music::tune(sound));
        }
        self.files.set_text(&match &sound.files[..] {
            [] => "MP3, Ogg, FLAC, WAV".to_owned(),
            [only] => only.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            files => tr!("music-files", count = files.len()),
        });
        for (toggle, language) in self.languages.iter().zip(LANGUAGES) {
            toggle.set_active(language == profile.language);
        }
        for (toggle, theme) in self.themes.iter().zip(THEMES) {
            toggle.set_active(theme == profile.theme);
        }
    }
}
