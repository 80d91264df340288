//! The leaderboard as a web page, for a projector or a phone.

use actix_web::{
    HttpRequest, HttpResponse,
    http::header,
    web::{Data, Path, Query},
};
use askama::Template;
use hoilang_common::{
    ErrorCode, Game, Period,
    api::{Leaderboard, LeaderboardQuery},
};
use hoilang_store::Store;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use rust_embed::RustEmbed;

use super::{auth::Reader, cache::Tagged, language::Language, parameters::given, problem::Problem};
use crate::runtime::HallTerms;

#[derive(RustEmbed)]
#[folder = "../resources/web/assets"]
struct Assets;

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
    fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    fn periods(&self) -> impl Iterator<Item = (&'static str, String)> {
        ["day", "week", "month", "all"].into_iter().map(|period| (period, self.say(&format!("period-{period}"))))
    }

    fn period(&self) -> &'static str {
        match self.query.period {
            Some(Period::Month) => "month",
            Some(Period::Week) => "week",
            Some(Period::Day) => "day",
            Some(Period::All) | None => "all",
        }
    }

    /// Each leaderboard's name and link, and whether it is this one.
    fn games(&self) -> impl Iterator<Item = (String, String, bool)> {
        [None].into_iter().chain(Game::ALL.into_iter().map(Some)).map(|game| {
            let link = self.link_to(game, self.period(), self.language.code());
            (game.map_or_else(|| self.say("all-games"), |game| game.title().to_owned()), link, game == self.query.game)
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
        let group =
            given(&self.query.group).map(|group| format!("&group={}", utf8_percent_encode(group, NON_ALPHANUMERIC)));
        format!("?period={period}&lang={language}{game}{limit}{token}{}", group.unwrap_or_default())
    }
}

pub async fn leaderboard(
    reader: Reader,
    request: HttpRequest,
    store: Data<Store>,
    terms: Data<HallTerms>,
    Query(query): Query<LeaderboardQuery>,
    language: Language,
) -> Result<HttpResponse, Problem> {
    let page = Page {
        hall: &terms.name(),
        language,
        board: super::leaderboard::load(&store, &query).await?,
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

pub async fn asset(name: Path<String>) -> Result<HttpResponse, Problem> {
    let file = Assets::get(&name).ok_or(ErrorCode::NotFound)?;
    Ok(HttpResponse::Ok()
        .content_type(format!("{}; charset=utf-8", file.metadata.mimetype()))
        .insert_header((header::CACHE_CONTROL, "max-age=600"))
        .body(file.data))
}
