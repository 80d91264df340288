//! Keeps the web pages that a player happens to visit from writing to a hall, and out of an embedded one altogether.

use std::net::IpAddr;

use actix_web::{
    Error,
    body::MessageBody,
    dev::{ServiceRequest, ServiceResponse},
    http::{
        header::{self, HeaderMap},
        uri::Authority,
    },
    middleware::Next,
    web::Data,
};
use hoilang_common::ErrorCode;

use super::{access::AccessRules, problem::Problem};

pub async fn refuse_foreign(
    access: Data<AccessRules>,
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let headers = request.headers();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_listed = |origin: &header::HeaderValue| access.allowed_origins.iter().any(|allowed| origin == allowed);
    let is_welcome = match access.owner_key {
        Some(_) => is_own(headers, host) && is_beyond_any_sites_reach(host),
        None => {
            request.method().is_safe() || is_own(headers, host) || headers.get(header::ORIGIN).is_some_and(is_listed)
        }
    };
    if !is_welcome {
        return Ok(request.error_response(Problem::from(ErrorCode::ForeignOrigin)));
    }
    Ok(next.call(request).await?.map_into_boxed_body())
}

/// Whether the request comes from one of the hall's own pages, or from no page at all.
fn is_own(headers: &HeaderMap, host: &str) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origins_host = origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
    // A proxy may have changed Host, but no page can change what the browser says here.
    headers.get("sec-fetch-site").map_or(origins_host == Some(host), |site| site == "same-origin")
}

/// A site can point a name of its own at this computer, and its pages would then not be foreign.
/// It owns no address, and no name that only the local network resolves.
fn is_beyond_any_sites_reach(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_end_matches('.').to_lowercase();
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok() || !name.contains('.') || name.ends_with(".local")
    })
}
