//! Players, and the matches that they have played.

use actix_web::web::{Data, Json, Path, Query};
use hoilang_common::{
    ErrorCode,
    api::{Achievements, HistoryQuery, MatchPage, MatchRecord, Player, PlayerPage, PlayerQuery},
};
use hoilang_core::paging;
use hoilang_store::{HistoryFilter, Store};

use super::{
    auth::{Caller, Reader},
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

/// One player's status, totals, rank and ratings.
#[utoipa::path(get, path = "/api/v1/players/{name}", operation_id = "player", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The player", body = Player),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn one(
    _: Reader,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
) -> Result<Json<Player>, Problem> {
    let account = players.named(&name).await?;
    let is_trusted =
        caller.is_some_and(|caller| caller.id() == account.identity.id || players.is_keeper(&caller.account));
    Ok(Json(if is_trusted { players.describe_to_keeper(&account).await? } else { players.describe(&account).await? }))
}

/// A player's matches, newest first. Those played alone are listed only for their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/matches", params(("name" = String, Path), HistoryQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of matches", body = MatchPage),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn history(
    _: Reader,
    store: Data<Store>,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
    Query(query): Query<HistoryQuery>,
) -> Result<Json<MatchPage>, Problem> {
    let limit = paging::limit(query.limit)?;
    let before = paging::read_cursor(query.cursor.as_deref())?;
    let account = players.named(&name).await?.identity.id;
    let filter = HistoryFilter { game: query.game, outcome: query.outcome, with_hosted: query.hosted == Some(true) };
    let page = store.matches.history(account, caller.as_ref().map(Caller::id), filter, before, limit).await?;
    Ok(Json(MatchPage {
        matches: page.matches.into_iter().map(Into::into).collect(),
        next_cursor: page.next.as_ref().and_then(paging::cursor),
    }))
}

/// A player's totals in each game and best race times. Times set alone are shown only to their owner.
#[utoipa::path(get, path = "/api/v1/players/{name}/achievements", params(("name" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The totals and the times", body = Achievements),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn achievements(
    _: Reader,
    players: Data<Players>,
    caller: Option<Caller>,
    name: Path<String>,
) -> Result<Json<Achievements>, Problem> {
    let account = players.named(&name).await?.identity.id;
    Ok(Json(players.achievements(account, caller.as_ref().map(Caller::id)).await?))
}

/// One match with its moves. A match played alone is shown only to its owner.
#[utoipa::path(get, path = "/api/v1/matches/{id}", operation_id = "match", params(("id" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The match", body = MatchRecord),
    (status = 404, description = "`no_such_match`, also while it is running and if it is void"),
))]
pub async fn one_match(
    _: Reader,
    store: Data<Store>,
    caller: Option<Caller>,
    id: Path<String>,
) -> Result<Json<MatchRecord>, Problem> {
    let record = store.matches.whole(&id, caller.as_ref().map(Caller::id)).await?;
    Ok(Json(record.ok_or(ErrorCode::NoSuchMatch)?.into()))
}
