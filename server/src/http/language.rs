//! The language of a web page. Its words come from the same files as the client's.

use std::{
    collections::HashMap,
    future::{Ready, ready},
    sync::LazyLock,
};

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload, http::header::AcceptLanguage};
use i18n_embed::{LanguageLoader, fluent::FluentLanguageLoader, unic_langid::LanguageIdentifier};
use jiff::civil::Date;
use rust_embed::RustEmbed;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{parameters::Query, problem::Problem};

#[derive(RustEmbed)]
#[folder = "../resources/i18n"]
struct Messages;

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    Vi,
    En,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LanguageQuery {
    /// By default, the one that `Accept-Language` prefers.
    #[param(inline)]
    lang: Option<Language>,
}

impl FromRequest for Language {
    type Error = Problem;
    type Future = Ready<Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let chosen = Query::<LanguageQuery>::of(request);
        let chosen = chosen.map_err(|_| Problem::bad_request("lang must be vi or en."));
        ready(chosen.map(|Query(query)| query.lang.unwrap_or_else(|| Self::preferred_by(request))))
    }
}

impl Language {
    pub fn say(self, key: &str) -> String {
        self.messages().get(key)
    }

    /// For a message with one placeholder.
    pub fn say_with(self, key: &str, name: &str, value: impl ToString) -> String {
        self.say_with_all(key, [(name, value.to_string())])
    }

    pub fn say_with_all<'a>(self, key: &str, values: impl IntoIterator<Item = (&'a str, String)>) -> String {
        self.messages().get_args(key, HashMap::from_iter(values))
    }

    /// For a message whose form depends on its `count`.
    pub fn count(self, key: &str, count: i64) -> String {
        self.messages().get_args(key, HashMap::from([("count", count)]))
    }

    pub fn date(self, date: Date) -> String {
        date.strftime(if self == Self::Vi { "%d/%m/%Y" } else { "%-d %B %Y" }).to_string()
    }

    pub fn with_code(code: &str) -> Option<Self> {
        [Self::Vi, Self::En].into_iter().find(|known| known.code() == code)
    }

    /// Vietnamese, unless the browser ranks English higher.
    fn preferred_by(request: &HttpRequest) -> Self {
        let accepted = request.get_header::<AcceptLanguage>().map(|accepted| accepted.ranked()).unwrap_or_default();
        let mut codes = accepted.iter().filter_map(|tag| Some(tag.item()?.primary_language()));
        codes.find_map(Self::with_code).unwrap_or(Self::Vi)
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

    pub(super) fn messages(self) -> &'static FluentLanguageLoader {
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
        loader.set_use_isolating(false);
        loader
    }
}
