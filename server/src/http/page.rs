//! The leaderboard as a web page, for a projector or a phone.

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse,
    http::header::{self, AcceptLanguage},
    web::{Data, Path, Query},
};
use askama::Template;
use hoilang_common::{
    ErrorCode, Game,
    api::{Leaderboard, LeaderboardQuery, Period},
};
use serde::Deserialize;

use super::{Problem, auth::Reader, cache::Tagged};
use crate::services::Services;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Language {
    Vi,
    En,
}

#[derive(Deserialize)]
pub struct LanguageQuery {
    lang: Option<Language>,
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct Page<'a> {
    hall: &'a str,
    language: Language,
    query: LeaderboardQuery,
    board: Leaderboard,
    /// It is known to be one that the hall made, and so needs no escaping.
    token: Option<String>,
}

impl Page<'_> {
    /// The page has a dozen words, so both languages stand side by side.
    fn say(&self, vietnamese: &'static str, english: &'static str) -> &'static str {
        if self.language == Language::Vi { vietnamese } else { english }
    }

    fn periods(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        [
            ("day", self.say("Hôm nay", "Today")),
            ("week", self.say("Tuần này", "This week")),
            ("month", self.say("Tháng này", "This month")),
            ("all", self.say("Từ trước đến nay", "All time")),
        ]
        .into_iter()
    }

    fn period(&self) -> &'static str {
        match self.query.period {
            Some(Period::Month) => "month",
            Some(Period::Week) => "week",
            Some(Period::Day) => "day",
            _ => "all",
        }
    }

    /// Each leaderboard's name and link, and whether it is this one.
    fn games(&self) -> impl Iterator<Item = (&'static str, String, bool)> {
        [None].into_iter().chain(Game::ALL.iter().copied().map(Some)).map(|game| {
            let link = self.link_to(game, self.period(), self.say("vi", "en"));
            (game.map_or(self.say("Mọi trò", "All games"), Game::title), link, game == self.query.game)
        })
    }

    /// A query for the same game and page size, with another period or language.
    fn link(&self, period: &str, language: &str) -> String {
        self.link_to(self.query.game, period, language)
    }

    fn link_to(&self, game: Option<Game>, period: &str, language: &str) -> String {
        let game = game.map(|game| format!("&game={}", <&str>::from(game))).unwrap_or_default();
        let limit = self.query.limit.map(|limit| format!("&limit={limit}")).unwrap_or_default();
        let token = self.token.as_ref().map(|token| format!("&token={token}")).unwrap_or_default();
        format!("?period={period}&lang={language}{game}{limit}{token}")
    }
}

pub async fn leaderboard(
    reader: Reader,
    request: HttpRequest,
    services: Data<Services>,
    Query(query): Query<LeaderboardQuery>,
    Query(chosen): Query<LanguageQuery>,
) -> Result<HttpResponse, Problem> {
    let page = Page {
        hall: &services.hall_name(),
        language: chosen.lang.unwrap_or_else(|| preferred_language(&request)),
        board: super::leaderboard::load(&services, &query).await?,
        query,
        token: reader.token_in_query,
    };
    let mut response = HttpResponse::Ok();
    response
        .content_type("text/html; charset=utf-8")
        .insert_header((header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'"))
        .insert_header((header::VARY, "Accept-Language"));
    Ok(Tagged::new(page.render().map_err(|_| ErrorCode::Internal)?.into()).send(&request, &mut response))
}

fn preferred_language(request: &HttpRequest) -> Language {
    let accepted = request.get_header::<AcceptLanguage>().map(|accepted| accepted.ranked()).unwrap_or_default();
    let known = accepted.iter().find_map(|tag| match tag.item()?.primary_language() {
        "vi" => Some(Language::Vi),
        "en" => Some(Language::En),
        _ => None,
    });
    known.unwrap_or(Language::Vi)
}

pub async fn asset(file: Path<String>) -> Result<HttpResponse, Problem> {
    let (content_type, body) = match file.as_str() {
        "leaderboard.css" => ("text/css; charset=utf-8", include_str!("../../../resources/web/leaderboard.css")),
        "refresh.js" => ("text/javascript; charset=utf-8", include_str!("../../../resources/web/refresh.js")),
        "icon.svg" => ("image/svg+xml", include_str!("../../../resources/art/icon.svg")),
        _ => return Err(ErrorCode::NotFound.into()),
    };
    Ok(HttpResponse::Ok().content_type(content_type).insert_header((header::CACHE_CONTROL, "max-age=600")).body(body))
}
