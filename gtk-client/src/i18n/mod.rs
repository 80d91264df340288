//! The two languages. Messages are compiled in, and their keys are checked at build time.

mod failures;

use std::sync::LazyLock;

pub use failures::{Explain, fen_error, illegal_move};
use gtk::glib;
use hoilang_model::Language;
use i18n_embed::{
    LanguageLoader,
    fluent::{FluentLanguageLoader, fluent_language_loader},
    unic_langid::LanguageIdentifier,
};
use rust_embed::RustEmbed;

#[derive(RustEmbed)]
#[folder = "../resources/i18n"]
struct Messages;

pub static LOADER: LazyLock<FluentLanguageLoader> = LazyLock::new(|| fluent_language_loader!());

/// A message in the current language: `tr!("invited-by", name = "Tấm")`.
macro_rules! tr {
    ($($message:tt)*) => { i18n_embed_fl::fl!($crate::i18n::LOADER, $($message)*) };
}
pub(crate) use tr;

/// The first of the two that the desktop asks for.
pub fn system_language() -> Language {
    let asked = glib::language_names();
    let known =
        asked.iter().find_map(|name| [Language::Vi, Language::En].into_iter().find(|known| name == known.code()));
    known.unwrap_or(Language::En)
}

/// That of the language in use.
pub fn language_code() -> String {
    LOADER.current_languages().first().map(|id| id.language.to_string()).unwrap_or_default()
}

pub fn activate(language: Language) {
    let id: LanguageIdentifier = language.code().parse().unwrap_or_default();
    if let Err(error) = LOADER.load_languages(&Messages, &[id]) {
        tracing::error!(%error, "the messages could not be loaded");
    }
    // Both languages run left to right, and some fonts draw the isolation marks as boxes.
    LOADER.set_use_isolating(false);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Each message's key, with the variables that it uses.
    fn messages(language: Language) -> BTreeMap<String, Vec<String>> {
        let file = Messages::get(&format!("{}/hoilang.ftl", language.code())).unwrap();
        let mut messages = BTreeMap::<String, Vec<String>>::new();
        let mut key = "";
        for line in str::from_utf8(&file.data).unwrap().lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(|first: char| first.is_ascii_lowercase()) {
                key = line.split_once(" =").unwrap().0;
            }
            let variables = messages.entry(key.to_owned()).or_default();
            variables.extend(
                line.split('$').skip(1).map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect()),
            );
            variables.sort();
            variables.dedup();
        }
        messages
    }

    #[test]
    fn both_languages_have_the_same_keys_and_variables() {
        assert!(messages(Language::En).len() > 100);
        assert_eq!(messages(Language::Vi), messages(Language::En));
    }
}
