//! The leaderboard, a page at a time.

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::ContentType,
    web::{Data, Query},
};
use hoilang_common::{
    ErrorCode, Game, Period,
    api::{Entry, Leaderboard, LeaderboardQuery},
};
use hoilang_core::paging;
use hoilang_store::{Board, PageStart, Store};

use super::{
    auth::Reader,
    cache::{Recent, Tagged},
    groups,
    parameters::given,
    problem::Problem,
};

pub type FirstPages = Recent<(Option<Game>, Option<Period>, Option<u32>), Tagged>;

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
    first_pages: Data<FirstPages>,
    Query(query): Query<LeaderboardQuery>,
) -> Result<HttpResponse, Problem> {
    let fresh = async || -> Result<Tagged, Problem> {
        Ok(Tagged::new(serde_json::to_vec(&load(&store, &query).await?).map_err(|_| ErrorCode::Internal)?))
    };
    let page = match query {
        LeaderboardQuery { game, period, limit, cursor: None, around: None, group: None } => {
            first_pages.get((game, period, limit), || store.standings.version(), fresh).await?
        }
        _ => Box::pin(fresh()).await?,
    };
    Ok(page.send(&request, HttpResponse::Ok().insert_header(ContentType::json())))
}

pub(super) async fn load(store: &Store, query: &LeaderboardQuery) -> Result<Leaderboard, Problem> {
    let limit = paging::limit(query.limit)?;
    let start = match (paging::read_cursor(query.cursor.as_deref())?, &query.around) {
        (Some(place), _) => PageStart::After(place),
        (None, Some(name)) => {
            PageStart::Around(store.accounts.named(name).await?.ok_or(ErrorCode::NoSuchPlayer)?.identity.id)
        }
        (None, None) => PageStart::Top,
    };
    let board = Board { game: query.game, period: query.period.unwrap_or_default() };
    let page = match given(&query.group) {
        Some(name) => store.standings.group_page(board, groups::named(store, name).await?.id, start, limit).await?,
        None => store.standings.page(board, start, limit).await?,
    };
    Ok(Leaderboard {
        entries: page.rows.into_iter().map(|row| Entry::new(row.rank, row.name, row.totals)).collect(),
        total: page.total,
        next_cursor: page.next.as_ref().and_then(paging::cursor),
    })
}
