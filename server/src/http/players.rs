//! Players, and the matches that they have played.

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Path},
};
use hoilang_common::api::{Achievements, HistoryQuery, MatchPage, Player, PlayerPage, PlayerQuery};
use hoilang_core::paging;
use hoilang_store::{HistoryFilter, Store};

use super::{
    auth::{Caller, Reader},
    cache, matches,
    parameters::Query,
    problem::Problem,
};
use crate::accounts::Players;

/// Lists or searches the players, the connected ones first.
#[utoipa::path(get, path = "/api/v1/players", operation_id = "players", params(PlayerQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of players", body = PlayerPage),
    (status = 400, description = "`bad_request`"),
))]
pub async fn list(
    _: Reader,
    players: Data<Players>,
    Query(query): Query<PlayerQuery>,
) -> Result<Json<PlayerPage>, Problem> {
    let (page, _) = players.page(&query.try_into()?).await?;
    Ok(Json(page))
}

/// One player's status, totals, rank and ratings. Wherever a player is named, `~17` is the one whose id is 17.
#[utoipa::path(get, path = "/api/v1/players/{name}", operation_id = "player", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The player", body = Player),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn one(
    _: Reader,
    request: HttpRequest,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
) -> Result<HttpResponse, Problem> {
    let account = players.named(&name).await?;
    let is_trusted =
        caller.is_some_and(|caller| caller.id() == account.identity.id || players.is_keeper(&caller.account));
    let player =
        if is_trusted { players.describe_to_keeper(&account).await? } else { players.describe(&account).await? };
    cache::json(&request, &player)
}

/// A player's matches, newest first. Those played alone are listed only for their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/matches", params(("name" = String, Path), HistoryQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of matches", body = MatchPage),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn history(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
    Query(query): Query<HistoryQuery>,
) -> Result<HttpResponse, Problem> {
    let limit = paging::limit(query.limit)?;
    let before = paging::read_cursor(query.cursor.as_deref())?;
    let account = players.named(&name).await?.identity.id;
    let filter = HistoryFilter {
        game: query.game,
        outcome: query.outcome,
        against: None,
        with_hosted: query.hosted == Some(true),
    };
    let page = store.matches.history(account, caller.as_ref().map(Caller::id), filter, before, limit).await?;
    cache::json(&request, &matches::page_of(page))
}

/// A player's totals in each game and best race times. Times set alone are shown only to their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/achievements", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The totals and the times", body = Achievements),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn achievements(
    _: Reader,
    request: HttpRequest,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
) -> Result<HttpResponse, Problem> {
    let account = players.named(&name).await?.identity.id;
    cache::json(&request, &players.achievements(account, caller.as_ref().map(Caller::id)).await?)
}
