//! The matches that have ended.

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::ContentDisposition,
    web::{Data, Path},
};
use hoilang_common::{
    ErrorCode, Refusal,
    api::{MatchPage, MatchQuery, MatchRecord},
    record::Format,
};
use hoilang_core::paging;
use hoilang_store::{HistoryFilter, HistoryPage, Store};

use super::{
    auth::{Caller, Reader},
    cache::{self, Tagged},
    parameters::Query,
    problem::Problem,
};
use crate::accounts::Players;

pub fn page_of(page: HistoryPage) -> MatchPage {
    MatchPage::new(page.matches.into_iter().map(Into::into).collect(), page.next.as_ref().and_then(paging::cursor))
}

pub async fn load(store: &Store, id: &str, caller: Option<Caller>) -> Result<MatchRecord, Problem> {
    Ok(store.matches.whole(id, caller.as_ref().map(Caller::id)).await?.ok_or(ErrorCode::NoSuchMatch)?.into())
}

/// The hall's public matches, newest first.
#[utoipa::path(get, path = "/api/v1/matches", operation_id = "matches", params(MatchQuery), security((), ("bearer" = [])), responses(
    (status = 200, description = "A page of matches", body = MatchPage),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 400, description = "`bad_request`"),
    (status = 404, description = "`no_such_player`"),
))]
pub async fn list(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    players: Data<Players>,
    Query(query): Query<MatchQuery>,
) -> Result<HttpResponse, Problem> {
    let limit = paging::limit(query.limit)?;
    let before = paging::read_cursor(query.cursor.as_deref())?;
    let mut named = Vec::new();
    for name in query.player.iter().chain(&query.vs) {
        named.push(players.named(name).await?.identity.id);
    }
    let filter = HistoryFilter { game: query.game, against: named.get(1).copied(), ..HistoryFilter::default() };
    let page = match named.first() {
        Some(&player) => store.matches.history(player, None, filter, before, limit).await?,
        None => store.matches.public(query.game, before, limit).await?,
    };
    cache::json(&request, &page_of(page))
}

/// One match with its moves. A match played alone is shown only to its owner.
#[utoipa::path(get, path = "/api/v1/matches/{id}", operation_id = "match", params(("id" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The match", body = MatchRecord),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 404, description = "`no_such_match`, also while it is running and if it is void"),
))]
pub async fn one(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    caller: Option<Caller>,
    id: Path<String>,
) -> Result<HttpResponse, Problem> {
    cache::json(&request, &load(&store, &id, caller).await?)
}

/// A board game as a saved game, which the desktop client opens.
#[utoipa::path(get, path = "/api/v1/matches/{id}/record", operation_id = "match_record", params(("id" = String, Path)), security((), ("bearer" = [])), responses(
    (status = 200, description = "The game's own file", body = String, content_type = "text/plain"),
    (status = 304, description = "It still has the ETag in If-None-Match"),
    (status = 404, description = "`no_such_match`, also for a race"),
))]
pub async fn record(
    _: Reader,
    request: HttpRequest,
    store: Data<Store>,
    caller: Option<Caller>,
    id: Path<String>,
) -> Result<HttpResponse, Problem> {
    let stored = load(&store, &id, caller).await?;
    let Some((record, extension)) = stored.record().zip(stored.summary.game.extension()) else {
        return Err(Refusal::new(ErrorCode::NoSuchMatch, "That match is a race, which has no saved game.").into());
    };
    let text = record.write(Format::Own).map_err(|_| ErrorCode::Internal)?;
    let mut response = HttpResponse::Ok();
    response.content_type("text/plain; charset=utf-8");
    response.insert_header(ContentDisposition::attachment(format!("{}.{extension}", stored.summary.id)));
    Ok(Tagged::new(text.into()).send(&request, &mut response))
}
