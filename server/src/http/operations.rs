//! What an admin's monitoring asks: is the hall well, and what is it doing?

use std::time::{Duration, Instant};

use actix_web::{HttpResponse, web::Data};
use hoilang_common::{ErrorCode, protocol::Refusal};
use tokio::sync::Mutex;

use super::{Address, Problem};
use crate::services::Services;

/// A check writes to the disk, so its verdict stands this long, however many ask.
const VERDICT_LASTS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Health(Mutex<Option<(Instant, Result<(), Refusal>)>>);

pub async fn health(services: Data<Services>, health: Data<Health>) -> Result<&'static str, Problem> {
    if !services.residents.is_open() || !services.lobby.connected() {
        return Err(ErrorCode::HallStopping.into());
    }
    let mut last = health.0.lock().await;
    let verdict = match &*last {
        Some((given, verdict)) if given.elapsed() < VERDICT_LASTS => verdict.clone(),
        _ => {
            let verdict = services.store.check_health().await.map_err(Refusal::from);
            last.insert((Instant::now(), verdict)).1.clone()
        }
    };
    Ok(verdict.map(|()| "ok\n")?)
}

pub async fn metrics(services: Data<Services>, from: Address) -> Result<HttpResponse, Problem> {
    if !from.may_monitor(&services.config) {
        return Err(Refusal::new(ErrorCode::Forbidden, "This is served only to the addresses in metrics_from.").into());
    }
    let report = services.metrics.report(services.limits.connections.count(()), services.residents.census());
    Ok(HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(report.map_err(|_| ErrorCode::Internal)?))
}
