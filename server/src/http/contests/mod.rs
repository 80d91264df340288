//! Reading contests.

pub mod organising;
pub mod results;

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::ContentType,
    web::{Data, Json, Path},
};
use hoilang_common::{
    ErrorCode,
    api::{Contest, ContestPage, PageQuery, RunningBoard, RunningBoards},
};
use hoilang_core::paging;
use hoilang_store::Store;

use super::{
    auth::Reader,
    cache::{Recent, Tagged},
    problem::Problem,
};
use crate::http::parameters::Query;

const MOST_BOARDS: usize = 64;

/// All of a contest's players ask for it at once.
pub type RecentContests = Recent<i64, Tagged>;

pub fn id_of(text: &str) -> Result<i64, ErrorCode> {
    text.parse().map_err(|_| ErrorCode::NoSuchContest)
}

pub async fn load(store: &Store, id: i64) -> Result<Contest, Problem> {
    let stored = store.contests.get(id).await?.ok_or(ErrorCode::NoSuchContest)?;
    Ok(stored.contest.view(id, stored.created_at, &|account| stored.name_of(account)))
}

/// The contests that have not ended, and then the others.
#[utoipa::path(get, path = "/api/v1/contests", operation_id = "contests", params(PageQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of contests", body = ContestPage),
    (status = 400, description = "`bad_request`"),
))]
pub async fn list(_: Reader, store: Data<Store>, Query(query): Query<PageQuery>) -> Result<Json<ContestPage>, Problem> {
    let (contests, next) =
        store.contests.page(paging::read_cursor(query.cursor.as_deref())?, paging::limit(query.limit)?).await?;
    Ok(Json(ContestPage { contests, next_cursor: next.as_ref().and_then(paging::cursor) }))
}

/// A contest with its rounds and standings. A result shows by the time that its players are told it.
#[utoipa::path(get, path = "/api/v1/contests/{id}", operation_id = "contest", params(("id" = i64, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The contest", body = Contest),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 404, description = "`no_such_contest`"),
))]
pub async fn one(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    recent: Data<RecentContests>,
    id: Path<String>,
) -> Result<HttpResponse, Problem> {
    let id = id_of(&id)?;
    let fresh = async || -> Result<Tagged, Problem> {
        Ok(Tagged::new(serde_json::to_vec(&load(&store, id).await?).map_err(|_| ErrorCode::Internal)?))
    };
    let contest = recent.get(id, || store.standings.version(), fresh).await?;
    Ok(contest.send(&request, HttpResponse::Ok().insert_header(ContentType::json())))
}

/// The board games of a contest that are being played, with their moves.
#[utoipa::path(get, path = "/api/v1/contests/{id}/boards", params(("id" = i64, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The boards", body = RunningBoards),
    (status = 404, description = "`no_such_contest`"),
))]
pub async fn boards(_: Reader, store: Data<Store>, id: Path<String>) -> Result<Json<RunningBoards>, Problem> {
    let pairings = load(&store, id_of(&id)?).await?.rounds.pop().into_iter().flat_map(|round| round.pairings);
    let running = Vec::from_iter(pairings.filter(|pairing| pairing.room.is_some()).take(MOST_BOARDS));
    let ids = Vec::from_iter(running.iter().filter_map(|pairing| pairing.match_id.clone()));
    let mut moves = store.matches.moves_so_far(&ids).await?;
    let boards = running
        .into_iter()
        .zip(&ids)
        .map(|(pairing, id)| RunningBoard { pairing, moves: moves.remove(id).unwrap_or_default() });
    Ok(Json(RunningBoards { boards: boards.collect() }))
}
