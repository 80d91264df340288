//! Keeps the web pages that a player happens to visit out of their embedded hall.

use std::net::IpAddr;

use actix_web::{
    Error,
    body::MessageBody,
    dev::{ServiceRequest, ServiceResponse},
    http::{header, uri::Authority},
    middleware::Next,
};
use hoilang_common::ErrorCode;

use super::Problem;

pub async fn refuse_foreign(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let own_origin = headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"));
    if !(own_origin && is_an_address(host)) {
        return Err(Problem::from(ErrorCode::ForeignOrigin).into());
    }
    next.call(request).await
}

/// A site can point a name of its own at this computer, and its pages would then not be foreign.
fn is_an_address(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        authority.host() == "localhost" || authority.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    })
}
