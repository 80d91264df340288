//! The hall itself: its health, its identity and its socket.

use actix_web::{
    HttpRequest, HttpResponse,
    web::{Data, Json, Payload},
};
use hoilang_common::api::HallInfo;

use super::Problem;
use crate::{lobby, services::Services, session};

pub async fn health(services: Data<Services>) -> Result<&'static str, Problem> {
    services.store.check_health().await?;
    Ok("ok\n")
}

/// Who this hall is.
#[utoipa::path(get, path = "/api/v1/hall", operation_id = "hall", responses((status = 200, description = "The hall", body = HallInfo)))]
pub async fn info(services: Data<Services>) -> Result<Json<HallInfo>, Problem> {
    let mut info =
        HallInfo::new(services.store.hall_id().to_owned(), services.hall_name(), env!("CARGO_PKG_VERSION").to_owned());
    info.online = services.ask_lobby(lobby::CountOnline).await?;
    Ok(Json(info))
}

/// The WebSocket, whose messages the protocol document describes.
#[utoipa::path(get, path = "/api/v1/ws", responses(
    (status = 101, description = "The connection is now a WebSocket"),
    (status = 400, description = "`bad_request`: not a WebSocket handshake"),
))]
pub async fn socket(request: HttpRequest, payload: Payload, services: Data<Services>) -> Result<HttpResponse, Problem> {
    session::accept(&request, payload, services.get_ref().clone()).map_err(Problem::bad_request)
}
