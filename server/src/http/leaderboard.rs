//! The leaderboard, a page at a time.

use actix_web::{HttpRequest, HttpResponse, http::header::ContentType, web::Data};
use hoilang_common::{
    ErrorCode, Game, Period, Span,
    api::{Bounds, Entry, Leaderboard, LeaderboardQuery},
};
use hoilang_core::paging;
use hoilang_store::{Board, PageStart, Store};
use jiff::{Timestamp, civil::Date, tz::TimeZone};

use super::{
    auth::Reader,
    cache::{Recent, Tagged},
    groups,
    parameters::Query,
    problem::Problem,
};
use crate::accounts::Players;

pub type FirstPages = Recent<(Option<Game>, Option<Span>, Option<u32>), Tagged>;

/// A page of a leaderboard: everyone with a ranked match, by points and then wins.
#[utoipa::path(get, path = "/api/v1/leaderboard", operation_id = "leaderboard", params(LeaderboardQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of the leaderboard", body = Leaderboard),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player` for `around`, or `no_such_group`"),
))]
pub async fn page(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    players: Data<Players>,
    first_pages: Data<FirstPages>,
    Query(query): Query<LeaderboardQuery>,
) -> Result<HttpResponse, Problem> {
    let fresh = async || -> Result<Tagged, Problem> {
        Ok(Tagged::new(serde_json::to_vec(&load(&store, &players, &query).await?).map_err(|_| ErrorCode::Internal)?))
    };
    let page = match query {
        LeaderboardQuery { game, period, limit, cursor: None, around: None, group: None } => {
            first_pages.get((game, period, limit), || store.standings.version(), fresh).await?
        }
        _ => Box::pin(fresh()).await?,
    };
    Ok(page.send(&request, HttpResponse::Ok().insert_header(ContentType::json())))
}

pub(super) async fn load(store: &Store, players: &Players, query: &LeaderboardQuery) -> Result<Leaderboard, Problem> {
    let limit = paging::limit(query.limit)?;
    let start = match (paging::read_cursor(query.cursor.as_deref())?, &query.around) {
        (Some(place), _) => PageStart::After(place),
        (None, Some(name)) => PageStart::Around(players.named(name).await?.identity.id),
        (None, None) => PageStart::Top,
    };
    let Span { period, date } = query.period.unwrap_or_default();
    let date = date.unwrap_or_else(|| store.time_zone().to_datetime(Timestamp::now()).date());
    let board = Board { game: query.game, span: Span { period, date: Some(date) } };
    let page = match query.group.as_deref() {
        Some(name) => store.standings.group_page(board, groups::named(store, name).await?.id, start, limit).await?,
        None => store.standings.page(board, start, limit).await?,
    };
    Ok(Leaderboard {
        entries: page.rows.into_iter().map(|row| Entry::new(row.rank, row.account.0, row.name, row.totals)).collect(),
        period: bounds(period, date, store.time_zone()),
        total: page.total,
        next_cursor: page.next.as_ref().and_then(paging::cursor),
    })
}

fn bounds(period: Period, date: Date, zone: &TimeZone) -> Bounds {
    let start_of = |day: Date| {
        Some(day.at(0, 0, 0, 0).to_zoned_datetime(zone.clone()).ok()?.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
    };
    let [from, until] = period.days_around(date).map_or([None, None], |days| days.map(start_of));
    let offset = || Timestamp::now().to_zoned_datetime(zone.clone()).strftime("%:z").to_string();
    Bounds { name: period.name_on(date), from, until, time_zone: zone.iana_name().map_or_else(offset, str::to_owned) }
}
