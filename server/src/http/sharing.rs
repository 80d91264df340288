//! The owner's switch for opening an embedded hall to the local network.

use std::{io, net::SocketAddr, sync::Arc};

use actix_web::{
    HttpResponse,
    web::{Data, Json},
};
use futures_util::future::LocalBoxFuture;
use hoilang_common::{
    ErrorCode, Refusal,
    api::{Share, Shared},
};

use super::{auth::Owner, problem::Problem};
use crate::runtime::HallTerms;

const LONGEST_NAME: usize = 60;

/// Opens and closes a second listener, on the local network.
pub trait Sharing: Send + Sync {
    /// `None` unless the hall is shared.
    fn whereabouts(&self) -> Option<Whereabouts>;

    /// Starts sharing, or changes the terms.
    fn open(self: Arc<Self>, terms: Share) -> io::Result<()>;

    /// Closes the listener, and the connections that came through it.
    fn close(&self) -> LocalBoxFuture<'_, ()>;
}

/// Where others can reach the hall.
#[derive(Default)]
pub struct Whereabouts {
    pub addresses: Vec<SocketAddr>,
    pub is_announced: bool,
}

fn describe(sharing: &Data<dyn Sharing>, terms: &HallTerms) -> Json<Shared> {
    let Whereabouts { addresses, is_announced } = sharing.whereabouts().unwrap_or_default();
    Json(Shared::new(terms.shared(), addresses.iter().map(ToString::to_string).collect(), is_announced))
}

/// Whether an embedded hall is shared, and where. The token is its owner key.
#[utoipa::path(get, path = "/api/v1/sharing", operation_id = "sharing", security(("bearer" = [])), responses(
    (status = 200, description = "How the hall is shared", body = Shared),
    (status = 401, description = "`bad_token`, which a hall that is not embedded always answers"),
))]
pub async fn show(_: Owner, sharing: Data<dyn Sharing>, terms: Data<HallTerms>) -> Json<Shared> {
    describe(&sharing, &terms)
}

/// Opens an embedded hall to the local network and announces it.
#[utoipa::path(put, path = "/api/v1/sharing", operation_id = "share", request_body = Share, security(("bearer" = [])), responses(
    (status = 200, description = "How the hall is shared", body = Shared),
    (status = 401, description = "`bad_token`"),
))]
pub async fn open(
    _: Owner,
    sharing: Data<dyn Sharing>,
    terms: Data<HallTerms>,
    Json(share): Json<Share>,
) -> Result<Json<Shared>, Problem> {
    if !(1..=LONGEST_NAME).contains(&share.name.trim().chars().count()) || share.name.contains(char::is_control) {
        return Err(Problem::bad_request(format!("A hall's name is one line of 1 to {LONGEST_NAME} characters.")));
    }
    let failed = |error| Refusal::new(ErrorCode::Internal, format!("The hall cannot listen on the network: {error}."));
    Arc::clone(&sharing).open(share).map_err(failed)?;
    Ok(describe(&sharing, &terms))
}

/// Closes an embedded hall to the network, and to those who came from it.
#[utoipa::path(delete, path = "/api/v1/sharing", operation_id = "unshare", security(("bearer" = [])), responses(
    (status = 204, description = "Only this computer can reach the hall"),
    (status = 401, description = "`bad_token`"),
))]
pub async fn close(_: Owner, sharing: Data<dyn Sharing>) -> HttpResponse {
    sharing.close().await;
    HttpResponse::NoContent().finish()
}
