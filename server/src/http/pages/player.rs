//! A player's page: totals, ratings with their plots, best times and matches.

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use askama::Template;
use hoilang_common::{
    Game, Totals,
    api::{Achievements, HistoryQuery, MatchPage, Player},
};
use hoilang_core::paging;
use hoilang_store::{HistoryFilter, Store};

use super::frame::Frame;
use crate::{
    accounts::Players,
    http::{matches, parameters::Query, problem::Problem},
};

const MATCHES: usize = 20;

#[derive(Template)]
#[template(path = "player.html")]
struct Page<'a> {
    frame: &'a Frame,
    title: String,
    player: Player,
    achievements: Achievements,
    game: Option<Game>,
    history: MatchPage,
}

/// A line within a square of 100 by 100.
struct Plot {
    points: String,
    lowest: i32,
    highest: i32,
}

impl Page<'_> {
    fn totals(&self, totals: &Totals) -> String {
        let language = self.frame.language;
        let points = language.count("points", totals.points);
        let counts = [("wins", totals.wins), ("draws", totals.draws), ("losses", totals.losses)];
        language.say_with_all(
            "totals",
            counts.map(|(key, count)| (key, count.to_string())).into_iter().chain([("points", points)]),
        )
    }

    fn rating(&self, game: &Game) -> Option<String> {
        let rating = self.player.rating_in(*game)?;
        Some(format!("{:.0}{}", rating.rating, if rating.provisional { "?" } else { "" }))
    }

    fn plot(ratings: &[i32]) -> Option<Plot> {
        let (&lowest, &highest) = ratings.iter().min().zip(ratings.iter().max()).filter(|_| ratings.len() > 1)?;
        let point = |(nth, rating): (usize, &i32)| {
            let across = 100.0 * nth as f64 / (ratings.len() - 1) as f64;
            format!("{across:.1},{:.1}", 100.0 * f64::from(highest - rating) / f64::from((highest - lowest).max(1)))
        };
        Some(Plot { points: Vec::from_iter(ratings.iter().enumerate().map(point)).join(" "), lowest, highest })
    }
}

pub async fn page(
    frame: Frame,
    store: Data<Store>,
    players: Data<Players>,
    name: Path<String>,
    Query(HistoryQuery { game, cursor, .. }): Query<HistoryQuery>,
) -> Result<HttpResponse, Problem> {
    let account = players.named(&name).await?;
    let id = account.identity.id;
    let filter = HistoryFilter { game, ..HistoryFilter::default() };
    let history = store.matches.history(id, None, filter, paging::read_cursor(cursor.as_deref())?, MATCHES).await?;
    let player = players.describe(&account).await?;
    let achievements = players.achievements(id, None).await?;
    let history = matches::page_of(history);
    frame.send(&Page { frame: &frame, title: player.name.clone(), player, achievements, game, history }, "")
}
