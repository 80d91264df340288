//! The leaderboard, as JSON and for a spreadsheet.

use std::error::Error;

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::{ContentDisposition, ContentType},
    web::{self, Data, Query},
};
use hoilang_common::{
    ErrorCode, Game,
    api::{Entry, Leaderboard, LeaderboardQuery, Period},
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    Address, Problem,
    cache::{Recent, Tagged},
    players,
};
use crate::{
    paging,
    services::Services,
    store::{Board, PageStart},
};

pub type FirstPages = Recent<(Option<Game>, Option<Period>, Option<u32>)>;

/// A page of a leaderboard: everyone with a ranked match, by points and then wins.
#[utoipa::path(get, path = "/api/v1/leaderboard", operation_id = "leaderboard", params(LeaderboardQuery), responses(
    (status = 200, description = "A page of the leaderboard", body = Leaderboard),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player` for `around`"),
))]
pub async fn page(
    request: HttpRequest,
    services: Data<Services>,
    first_pages: Data<FirstPages>,
    Query(query): Query<LeaderboardQuery>,
) -> Result<HttpResponse, Problem> {
    let fresh = async || -> Result<Tagged, Problem> {
        Ok(Tagged::new(serde_json::to_vec(&load(&services, &query).await?).map_err(|_| ErrorCode::Internal)?))
    };
    let page = match query {
        LeaderboardQuery { game, period, limit, cursor: None, around: None, .. } => {
            first_pages.get((game, period, limit), || services.store.standings_version(), fresh).await?
        }
        _ => Box::pin(fresh()).await?,
    };
    Ok(page.send(&request, HttpResponse::Ok().insert_header(ContentType::json())))
}

pub(super) async fn load(services: &Services, query: &LeaderboardQuery) -> Result<Leaderboard, Problem> {
    let limit = paging::limit(query.limit)?;
    let start = match (paging::place(query.cursor.as_deref())?, &query.around) {
        (Some(place), _) => PageStart::After(place),
        (None, Some(name)) => PageStart::Around(players::named(services, name).await?.identity.id),
        (None, None) => PageStart::Top,
    };
    let board = Board { game: query.game, period: query.period.unwrap_or_default() };
    Ok(services.store.leaderboard(board, start, Some(limit)).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WholeBoard {
    /// One game. By default, all together.
    game: Option<Game>,
    period: Option<Period>,
}

/// A whole leaderboard, for a spreadsheet.
#[utoipa::path(get, path = "/api/v1/leaderboard.csv", operation_id = "leaderboard_csv", params(WholeBoard), responses(
    (status = 200, description = "UTF-8 with a byte order mark", body = String, content_type = "text/csv"),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
))]
pub async fn spreadsheet(
    request: HttpRequest,
    from: Address,
    services: Data<Services>,
    Query(query): Query<WholeBoard>,
) -> Result<HttpResponse, Problem> {
    services.limits.downloads.take(from.ip.into(), "downloads from this address")?;
    let board = Board { game: query.game, period: query.period.unwrap_or_default() };
    let whole = services.store.leaderboard(board, PageStart::Top, None).await?;
    let written = web::block(move || to_csv(&whole.entries).ok()).await;
    let mut response = HttpResponse::Ok();
    response.content_type("text/csv; charset=utf-8").insert_header(ContentDisposition::attachment("leaderboard.csv"));
    Ok(Tagged::new(written.ok().flatten().ok_or(ErrorCode::Internal)?).send(&request, &mut response))
}

/// A name starts with a letter or a digit, so no spreadsheet takes one for a formula.
fn to_csv(entries: &[Entry]) -> Result<Vec<u8>, Box<dyn Error>> {
    // Without the byte order mark, Excel reads Vietnamese as Latin-1.
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    csv.write_record(["rank", "name", "points", "wins", "draws", "losses"])?;
    for Entry { rank, name, totals, .. } in entries {
        csv.serialize((rank, name, totals.points, totals.wins, totals.draws, totals.losses))?;
    }
    Ok(csv.into_inner()?)
}
