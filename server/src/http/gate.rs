//! What every connection and request passes first: the limits, and the clock that times it.

use std::{
    any::Any,
    net::Shutdown,
    rc::Rc,
    sync::{Arc, Once},
    time::{Duration, Instant},
};

use actix_tls::accept::rustls_0_23::TlsStream;
use actix_web::{
    Error, HttpMessage, HttpResponse,
    body::{MessageBody, SizedStream},
    dev::{Extensions, Payload, ServiceRequest, ServiceResponse},
    http::{
        ConnectionType, Method, StatusCode,
        header::{self, HeaderValue},
    },
    middleware::Next,
    rt::net::TcpStream,
    web::{BytesMut, Data},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use hoilang_common::{ErrorCode, Refusal};
use socket2::SockRef;

use super::{
    access::AccessRules,
    address::{Address, Route},
    problem::Problem,
};
use crate::runtime::{
    Metrics, limits,
    limits::{CROWDED_FOR, Limits, Pass, Source},
};

const LONGEST_BODY: usize = 8 * 1024;
/// A class list is the one thing that is longer.
const LONGEST_IMPORT: usize = 64 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
/// So many connections beyond a limit are told why they are refused. Any more are just closed.
pub const MOST_REFUSED: u32 = 64;

pub struct Gate {
    pub access: AccessRules,
    pub limits: Arc<Limits>,
    pub metrics: Arc<Metrics>,
}

/// Marks a request for the headers alone, which is routed as a `GET`.
pub struct HeadOnly;

/// A connection's place in the counts. A trusted proxy's is counted only in all.
pub struct Admission {
    in_all: Pass<()>,
    by_address: Option<Pass<Source>>,
}

pub fn connected(gate: &Gate, connection: &dyn Any, data: &mut Extensions) {
    let secure = connection.downcast_ref::<TlsStream<TcpStream>>().map(|tls| tls.get_ref().0);
    let Some(stream) = secure.or(connection.downcast_ref()) else { return };
    let peer = stream.peer_addr().ok().map(|peer| peer.ip().to_canonical()).filter(|&peer| !gate.access.trusts(peer));
    let in_all = gate.limits.connections.enter(());
    let by_address = peer.map(|peer| gate.limits.connections_from.enter(peer.into()));
    if in_all.excess.max(by_address.as_ref().map_or(0, |pass| pass.excess)) > MOST_REFUSED {
        gate.metrics.dropped("crowded");
        let _ = SockRef::from(stream).shutdown(Shutdown::Both);
    }
    data.insert(Rc::new(Admission { in_all, by_address }));
}

/// Counts a lasting connection that came through a proxy, now that it is known whose it is.
pub fn count_proxied(limits: &Limits, from: Address) -> Result<Option<Pass<Source>>, Refusal> {
    let is_proxied = matches!(from.route, Route::TrustedProxy | Route::SilentProxy);
    let pass = is_proxied.then(|| limits.connections_from.enter(from.ip.into()));
    pass.iter().try_for_each(check_pass).map(|()| pass)
}

fn check_pass(pass: &Pass<Source>) -> Result<(), Refusal> {
    let refusal = || limits::wait(ErrorCode::RateLimited, "Too many connections from this address.", CROWDED_FOR);
    if pass.excess > 0 { Err(refusal()) } else { Ok(()) }
}

pub async fn guard(
    gate: Data<Gate>,
    address: Address,
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse, Error> {
    let started = Instant::now();
    if address.route == Route::Hearsay && address.ip.is_loopback() {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            tracing::warn!("a proxy is not in trusted_proxies, so its callers share one address's limits")
        });
    }
    let mut payload = request.take_payload();
    let mut response = match admit(&gate, address, &mut request, &mut payload).await {
        Ok(()) => {
            request.set_payload(payload);
            next.call(request).await?.map_into_boxed_body()
        }
        Err(refusal) => turn_away(&gate, request, payload, refusal),
    };
    // The router's own answer names the methods, but has no body.
    if response.status() == StatusCode::METHOD_NOT_ALLOWED {
        let mut problem = HttpResponse::from_error(Problem::from(ErrorCode::MethodNotAllowed));
        for (name, value) in response.headers() {
            problem.headers_mut().insert(name.clone(), value.clone());
        }
        response = response.into_response(problem);
    }

    if let Some(problem) = response.response().error().and_then(Error::as_error::<Problem>) {
        gate.metrics.refused(problem.code());
    }
    // The pattern, since the path and the query are the caller's own text.
    let route = response.request().match_pattern().unwrap_or_default();
    gate.metrics.http.with_label_values(&[&route]).observe(started.elapsed().as_secs_f64());
    tracing::debug!(method = %response.request().method(), route, status = response.status().as_u16(), address = %address.ip, "request");
    Ok(response)
}

async fn admit(
    gate: &Gate,
    address: Address,
    request: &mut ServiceRequest,
    payload: &mut Payload,
) -> Result<(), Refusal> {
    if let Some(Admission { in_all, by_address }) = request.conn_data::<Rc<Admission>>().map(Rc::as_ref) {
        by_address.iter().try_for_each(check_pass)?;
        // A full hall can still be watched.
        let is_watching = match request.path() {
            "/healthz" => address.may_check_health(&gate.access),
            "/metrics" => address.may_monitor(&gate.access),
            _ => false,
        };
        if in_all.excess > 0 && !is_watching {
            return Err(limits::wait(
                ErrorCode::HallFull,
                "The hall has no space for another connection.",
                CROWDED_FOR,
            ));
        }
    }
    // A class behind one address loads some forty files each at the same moment, and they cost the database nothing.
    if !request.path().starts_with("/assets/") {
        gate.limits.requests.take(address.ip.into(), "requests from this address")?;
    }
    // Even a GET's body is read, since one that never ends would keep its connection for ever.
    let declares_body =
        [header::CONTENT_LENGTH, header::TRANSFER_ENCODING].iter().any(|name| request.headers().contains_key(name));
    if declares_body {
        let longest = if request.path() == "/api/v1/admin/imports" { LONGEST_IMPORT } else { LONGEST_BODY };
        let body =
            tokio::time::timeout(BODY_TIMEOUT, read_body(payload, longest)).await.map_err(|_| ErrorCode::TooSlow)??;
        *payload = body.freeze().into();
    }
    if request.method() == Method::HEAD && !request.head().upgrade() {
        // The connection remembers to leave the body out.
        request.head_mut().method = Method::GET;
        request.extensions_mut().insert(HeadOnly);
    }
    Ok(())
}

async fn read_body(payload: &mut Payload, longest: usize) -> Result<BytesMut, ErrorCode> {
    let mut body = BytesMut::new();
    while let Some(chunk) = payload.try_next().await.map_err(|_| ErrorCode::BadRequest)? {
        if body.len() + chunk.len() > longest {
            return Err(ErrorCode::TooLarge);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

fn turn_away(gate: &Gate, request: ServiceRequest, unread: Payload, refusal: Refusal) -> ServiceResponse {
    let public = request.path().starts_with("/api/v1/") && !gate.access.is_embedded();
    let mut response = request.error_response(Problem::from(refusal));
    response.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    if public {
        response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
        response.headers_mut().insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, header::RETRY_AFTER.into());
    }
    // actix reads a dropped chunked body to its end, however long that takes, but closes on one that is still held.
    response.map_body(|_, body| {
        let bytes = body.try_into_bytes().unwrap_or_default();
        let size = bytes.len() as u64;
        let holding = stream::iter([bytes]).map(move |bytes| (Ok::<_, Error>(bytes), &unread).0);
        MessageBody::boxed(SizedStream::new(size, holding))
    })
}
