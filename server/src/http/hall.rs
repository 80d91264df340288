//! The hall itself: its identity and its socket.

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json},
};
use hoilang_common::api::HallInfo;
use hoilang_store::Store;

use super::{address::Address, gate, problem::Problem};
use crate::{
    accounts::AccountManager,
    actors::{
        session,
        session::{Session, SessionParts},
    },
    bus::{Bus, lobby::CountOnline},
    runtime::HallTerms,
};

/// Who this hall is.
#[utoipa::path(get, path = "/api/v1/hall", operation_id = "hall", responses((status = 200, description = "The hall", body = HallInfo)))]
pub async fn info(
    store: Data<Store>,
    bus: Data<Bus>,
    terms: Data<HallTerms>,
    accounts: Data<AccountManager>,
) -> Json<HallInfo> {
    let rules = accounts.rules();
    Json(HallInfo {
        online: bus.ask_lobby(CountOnline).await.unwrap_or_else(|_| bus.registry.census().players),
        registration: rules.registration,
        guests: rules.guests,
        readers: rules.readers,
        ..HallInfo::new(store.hall_id().to_owned(), terms.name(), env!("CARGO_PKG_VERSION").to_owned())
    })
}

/// The WebSocket, whose messages the protocol document describes.
#[utoipa::path(get, path = "/api/v1/ws", responses(
    (status = 101, description = "The connection is now a WebSocket"),
    (status = 400, description = "`bad_request`: not a WebSocket handshake"),
))]
pub async fn socket(request: HttpRequest, from: Address, parts: Data<SessionParts>) -> Result<HttpResponse, Problem> {
    let pass = gate::count_proxied(&parts.limits, from)?;
    session::accept(&request, Session::new(parts.into_inner(), from.ip.into(), pass)).map_err(Problem::bad_request)
}
