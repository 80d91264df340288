//! Asking where a file is, or where it should go.

use gtk::{FileChooserAction, gio, prelude::*};
use hoilang_common::{Game, record};
use std::path::{Path, PathBuf};

use super::Window;
use crate::i18n::tr;

fn filter(name: &str, extensions: impl IntoIterator<Item = &'static str>) -> gtk::FileFilter {
    let filter = gtk::FileFilter::new();
    filter.set_name(Some(name));
    extensions.into_iter().for_each(|extension| filter.add_suffix(extension));
    filter
}

impl Window {
    pub async fn choose_file_to_open(&self) -> Option<PathBuf> {
        let chooser = self.chooser(&tr!("open-title"), FileChooserAction::Open, &tr!("open-button"));
        chooser.add_filter(&filter(
            &tr!("saved-games"),
            Game::ALL.iter().copied().filter_map(record::extension).chain(["psq", "pgn", "wxf", "xqf", "txt", "fen"]),
        ));
        let anything = filter(&tr!("all-files"), []);
        anything.add_pattern("*");
        chooser.add_filter(&anything);
        self.chosen(chooser).await
    }

    pub async fn choose_file_to_save(&self, game: Game) -> Option<PathBuf> {
        let title = match game {
            Game::Caro => tr!("save-title-caro"),
            Game::CoTuong => tr!("save-title-co-tuong"),
            _ => tr!("save-title"),
        };
        let chooser = self.chooser(&title, FileChooserAction::Save, &tr!("save"));
        let today = gtk::glib::DateTime::now_local().and_then(|now| now.format("%F %H.%M")).unwrap_or_default();
        chooser.set_current_name(&format!("{} {today}.{}", game.title(), record::extension(game)?));
        self.chosen(chooser).await
    }

    pub async fn choose_file_for_export(&self, player: &str) -> Option<PathBuf> {
        let chooser = self.chooser(&tr!("export-title"), FileChooserAction::Save, &tr!("save"));
        chooser.set_current_name(&format!("Hội Làng - {player}.json"));
        self.chosen(chooser).await
    }

    /// Starts at the `last` one, or where distributions put games.
    pub async fn choose_program(&self, last: Option<PathBuf>) -> Option<PathBuf> {
        let chooser = self.chooser(&tr!("engine-title"), FileChooserAction::Open, &tr!("open-button"));
        let folder = last
            .as_deref()
            .and_then(Path::parent)
            .into_iter()
            .chain([Path::new("/usr/games")])
            .find(|folder| folder.is_dir());
        let _ = folder.map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
        self.chosen(chooser).await
    }

    pub async fn choose_music(&self) -> Vec<PathBuf> {
        let chooser = self.chooser(&tr!("my-music"), FileChooserAction::Open, &tr!("open-button"));
        chooser.add_filter(&filter("MP3, Ogg, FLAC, WAV", ["mp3", "ogg", "oga", "flac", "wav"]));
        chooser.set_select_multiple(true);
        let _ = dirs::audio_dir().map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
        self.all_chosen(chooser).await
    }

    fn chooser(&self, title: &str, action: FileChooserAction, accept: &str) -> gtk::FileChooserNative {
        let chooser =
            gtk::FileChooserNative::new(Some(title), Some(&self.window), action, Some(accept), Some(&tr!("cancel")));
        chooser.set_modal(true);
        chooser
    }

    async fn chosen(&self, chooser: gtk::FileChooserNative) -> Option<PathBuf> {
        self.all_chosen(chooser).await.pop()
    }

    async fn all_chosen(&self, chooser: gtk::FileChooserNative) -> Vec<PathBuf> {
        let accepted = self.behind_dialog(chooser.run_future()).await == gtk::ResponseType::Accept;
        let paths =
            chooser.files().iter::<gio::File>().filter(|_| accepted).filter_map(|file| file.ok()?.path()).collect();
        chooser.destroy();
        paths
    }
}
