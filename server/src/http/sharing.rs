//! The owner's switch for opening an embedded hall to the local network.

use actix_web::{
    HttpResponse,
    web::{Data, Json},
};
use hoilang_common::{
    ErrorCode,
    api::{Share, Shared},
    protocol::Refusal,
};

use super::{Problem, auth::Owner};
use crate::services::Services;

const LONGEST_NAME: usize = 60;

fn describe(services: &Services) -> Json<Shared> {
    let (addresses, announced) = services.sharing.whereabouts().unwrap_or_default();
    Json(Shared::new(services.sharing.terms(), addresses.iter().map(ToString::to_string).collect(), announced))
}

/// Whether an embedded hall is shared, and where. The token is its owner key.
#[utoipa::path(get, path = "/api/v1/sharing", operation_id = "sharing", security(("bearer" = [])), responses(
    (status = 200, description = "How the hall is shared", body = Shared),
    (status = 401, description = "`bad_token`, which a hall that is not embedded always answers"),
))]
pub async fn show(_: Owner, services: Data<Services>) -> Json<Shared> {
    describe(&services)
}

/// Opens an embedded hall to the local network and announces it.
#[utoipa::path(put, path = "/api/v1/sharing", operation_id = "share", request_body = Share, security(("bearer" = [])), responses(
    (status = 200, description = "How the hall is shared", body = Shared),
    (status = 401, description = "`bad_token`"),
))]
pub async fn open(_: Owner, services: Data<Services>, Json(terms): Json<Share>) -> Result<Json<Shared>, Problem> {
    if !(1..=LONGEST_NAME).contains(&terms.name.trim().chars().count()) || terms.name.contains(char::is_control) {
        return Err(Problem::bad_request(format!("A hall's name is one line of 1 to {LONGEST_NAME} characters.")));
    }
    let failed = |error| Refusal::new(ErrorCode::Internal, format!("The hall cannot listen on the network: {error}."));
    services.sharing.open(&services, terms).map_err(failed)?;
    Ok(describe(&services))
}

/// Closes an embedded hall to the network, and to those who came from it.
#[utoipa::path(delete, path = "/api/v1/sharing", operation_id = "unshare", security(("bearer" = [])), responses(
    (status = 204, description = "Only this computer can reach the hall"),
    (status = 401, description = "`bad_token`"),
))]
pub async fn close(_: Owner, services: Data<Services>) -> HttpResponse {
    services.sharing.close().await;
    HttpResponse::NoContent().finish()
}
