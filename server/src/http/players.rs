//! Players, and the matches that they have played.

use actix_web::web::{Data, Json, Path, Query};
use hoilang_common::{
    ErrorCode,
    api::{Achievements, MatchPage, MatchRecord, Player, PlayerPage, PlayerQuery},
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    Problem,
    auth::{Caller, Reader},
};
use crate::{directory::PageQuery, paging, services::Services, store::Account};

/// Lists or searches the players, the connected ones first.
#[utoipa::path(get, path = "/api/v1/players", operation_id = "players", params(PlayerQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of players", body = PlayerPage),
    (status = 400, description = "`bad_request`"),
))]
pub async fn list(
    _: Reader,
    services: Data<Services>,
    Query(query): Query<PlayerQuery>,
) -> Result<Json<PlayerPage>, Problem> {
    Ok(Json(PageQuery::try_from(query)?.load(&services).await?))
}

/// One player's status, totals and rank.
#[utoipa::path(get, path = "/api/v1/players/{name}", operation_id = "player", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The player", body = Player),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn one(_: Reader, services: Data<Services>, name: Path<String>) -> Result<Json<Player>, Problem> {
    Ok(Json(services.describe(&named(&services, &name).await?).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct HistoryQuery {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<u32>,
    /// The previous page's `next_cursor`.
    cursor: Option<String>,
}

/// A player's matches, newest first. Those played alone are listed only for their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/matches", params(("name" = String, Path), HistoryQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of matches", body = MatchPage),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn history(
    _: Reader,
    services: Data<Services>,
    caller: Option<Caller>,
    name: Path<String>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<MatchPage>, Problem> {
    let (limit, before) = (paging::limit(query.limit)?, paging::place(query.cursor.as_deref())?);
    let account = named(&services, &name).await?.identity.id;
    Ok(Json(services.store.history(account, caller.as_ref().map(Caller::id), before, limit).await?))
}

/// A player's totals in each game and best race times. Times set alone are shown only to their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/achievements", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The totals and the times", body = Achievements),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn achievements(
    _: Reader,
    services: Data<Services>,
    caller: Option<Caller>,
    name: Path<String>,
) -> Result<Json<Achievements>, Problem> {
    let account = named(&services, &name).await?.identity.id;
    Ok(Json(services.store.achievements(account, caller.as_ref().map(Caller::id)).await?))
}

/// One match with its moves. A match played alone is shown only to its owner.
#[utoipa::path(get, path = "/api/v1/matches/{id}", operation_id = "match", params(("id" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The match", body = MatchRecord),
    (status = 404, description = "`no_such_match`, also while it is running and if it is void"),
))]
pub async fn one_match(
    _: Reader,
    services: Data<Services>,
    caller: Option<Caller>,
    id: Path<String>,
) -> Result<Json<MatchRecord>, Problem> {
    let record = services.store.match_record(&id, caller.as_ref().map(Caller::id)).await?;
    Ok(Json(record.ok_or(ErrorCode::NoSuchMatch)?))
}

pub(super) async fn named(services: &Services, name: &str) -> Result<Account, Problem> {
    Ok(services.store.account_named(name).await?.ok_or(ErrorCode::NoSuchPlayer)?)
}
