//! The language of a web page. Its words come from the same files as the client's.

use std::sync::LazyLock;

use actix_web::{HttpMessage, HttpRequest, http::header::AcceptLanguage};
use i18n_embed::{LanguageLoader, fluent::FluentLanguageLoader, unic_langid::LanguageIdentifier};
use rust_embed::RustEmbed;
use serde::Deserialize;

#[derive(RustEmbed)]
#[folder = "../resources/i18n"]
struct Messages;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Vi,
    En,
}

impl Language {
    /// Vietnamese, unless the browser ranks English higher.
    pub fn preferred_by(request: &HttpRequest) -> Self {
        let accepted = request.get_header::<AcceptLanguage>().map(|accepted| accepted.ranked()).unwrap_or_default();
        let mut codes = accepted.iter().filter_map(|tag| Some(tag.item()?.primary_language()));
        codes.find_map(|code| [Self::Vi, Self::En].into_iter().find(|known| known.code() == code)).unwrap_or(Self::Vi)
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::Vi => "vi",
            Self::En => "en",
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Vi => Self::En,
            Self::En => Self::Vi,
        }
    }

    pub fn messages(self) -> &'static FluentLanguageLoader {
        static VI: LazyLock<FluentLanguageLoader> = LazyLock::new(|| Language::Vi.load());
        static EN: LazyLock<FluentLanguageLoader> = LazyLock::new(|| Language::En.load());
        match self {
            Self::Vi => &VI,
            Self::En => &EN,
        }
    }

    fn load(self) -> FluentLanguageLoader {
        let id: LanguageIdentifier = self.code().parse().unwrap_or_default();
        let loader = FluentLanguageLoader::new("hoilang", id);
        if let Err(error) = loader.load_fallback_language(&Messages) {
            tracing::error!(%error, "the web page's words could not be loaded");
        }
        loader
    }
}
