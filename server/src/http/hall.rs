//! The hall itself: its identity and its socket.

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json},
};
use hoilang_common::api::HallInfo;

use super::{Address, Problem, address::Route, gate};
use crate::{
    lobby,
    services::Services,
    session::{self, Session},
};

/// Who this hall is.
#[utoipa::path(get, path = "/api/v1/hall", operation_id = "hall", responses((status = 200, description = "The hall", body = HallInfo)))]
pub async fn info(services: Data<Services>) -> Result<Json<HallInfo>, Problem> {
    let mut info =
        HallInfo::new(services.store.hall_id().to_owned(), services.hall_name(), env!("CARGO_PKG_VERSION").to_owned());
    info.online = services.ask_lobby(lobby::CountOnline).await.unwrap_or_else(|_| services.residents.census().players);
    info.registration = services.config.registration;
    info.guests = services.config.ranking.guests;
    info.readers = services.config.readers;
    Ok(Json(info))
}

/// The WebSocket, whose messages the protocol document describes.
#[utoipa::path(get, path = "/api/v1/ws", responses(
    (status = 101, description = "The connection is now a WebSocket"),
    (status = 400, description = "`bad_request`: not a WebSocket handshake"),
))]
pub async fn socket(request: HttpRequest, from: Address, services: Data<Services>) -> Result<HttpResponse, Problem> {
    // Only now is it known whose connection a proxy's is.
    let pass = matches!(from.route, Route::TrustedProxy | Route::SilentProxy)
        .then(|| services.limits.connections_from.enter(from.ip.into()));
    pass.iter().try_for_each(gate::check_pass)?;
    session::accept(&request, Session::new(services.get_ref().clone(), from.ip.into(), pass))
        .map_err(Problem::bad_request)
}
