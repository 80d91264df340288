//! The leaderboard as a web page, for a projector, a phone or a frame in another site.

use actix_web::{HttpResponse, web::Data};
use askama::Template;
use hoilang_common::{
    ContestSummary, Game, Period,
    api::{Leaderboard, LeaderboardQuery, Match},
};
use hoilang_store::Store;
use serde::Deserialize;

use super::frame::Frame;
use crate::{
    accounts::Players,
    http::{leaderboard, matches, parameters::Query, problem::Problem},
};

const PERIODS: [Period; 4] = [Period::Day, Period::Week, Period::Month, Period::All];
/// So many contests, and as many matches, stand under it.
const LATEST: usize = 5;

#[derive(Deserialize)]
pub struct Embedding {
    /// With any value, the page is the table alone.
    embed: Option<String>,
}

#[derive(Template)]
#[template(path = "leaderboard.html")]
struct Page<'a> {
    frame: &'a Frame,
    title: String,
    query: LeaderboardQuery,
    board: Leaderboard,
    is_embedded: bool,
    contests: Vec<ContestSummary>,
    matches: Vec<Match>,
}

impl Page<'_> {
    /// Each one's name and link, and whether it is this one.
    fn periods(&self) -> impl Iterator<Item = (String, String, bool)> {
        let shown = self.query.period.unwrap_or_default();
        let running = PERIODS.into_iter().map(move |period| {
            let code: &str = period.into();
            (self.frame.say(&format!("period-{code}")), self.frame.with("period", code), shown == period.into())
        });
        running.chain(shown.date.map(|_| (shown.to_string(), self.frame.with("period", &shown.to_string()), true)))
    }

    fn spreadsheet(&self) -> String {
        format!("api/v1/leaderboard.csv{}", self.frame.with("limit", ""))
    }

    fn leaders(&self) -> String {
        let leaders = self.board.entries.iter().take(3).map(|entry| format!("{}. {}", entry.rank, entry.name));
        Vec::from_iter(leaders).join(" · ")
    }
}

impl Frame {
    /// The links that choose a game, each with its name and whether it is the `shown` one.
    pub fn games(&self, shown: &Option<Game>) -> impl Iterator<Item = (String, String, bool)> {
        [None].into_iter().chain(Game::ALL.map(Some)).map(move |game| {
            let name = game.map_or_else(|| self.say("all-games"), |game| game.title().to_owned());
            (name, self.with("game", game.map_or("", Into::into)), game == *shown)
        })
    }
}

pub async fn page(
    frame: Frame,
    store: Data<Store>,
    players: Data<Players>,
    Query(query): Query<LeaderboardQuery>,
    Query(Embedding { embed }): Query<Embedding>,
) -> Result<HttpResponse, Problem> {
    let board = leaderboard::load(&store, &players, &query).await?;
    let title = Vec::from_iter([frame.say("leaderboard")].into_iter().chain(query.group.clone())).join(" ");
    let mut page = Page {
        frame: &frame,
        title,
        query,
        board,
        is_embedded: embed.is_some(),
        contests: Vec::new(),
        matches: Vec::new(),
    };
    if !page.is_embedded && page.query.group.is_none() {
        page.contests = store.contests.page(None, LATEST).await?.0;
        page.matches = matches::page_of(store.matches.public(page.query.game, None, LATEST).await?).matches;
    }
    frame.send(&page, "")
}
