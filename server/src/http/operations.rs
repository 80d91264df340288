//! What an admin's monitoring asks: is the hall well, and what is it doing?

use std::time::{Duration, Instant};

use actix_web::{HttpResponse, web::Data};
use hoilang_common::{ErrorCode, Refusal};
use hoilang_store::Store;
use tokio::sync::Mutex;

use super::{address::Address, gate::Gate, problem::Problem};
use crate::bus::Bus;

/// A check writes to the disk, so its verdict stands this long, however many ask.
const VERDICT_LASTS: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Health(Mutex<Option<(Instant, Result<(), Refusal>)>>);

pub async fn health(bus: Data<Bus>, store: Data<Store>, health: Data<Health>) -> Result<&'static str, Problem> {
    if !bus.registry.is_open() || !bus.local_lobby.is_running() {
        return Err(ErrorCode::HallStopping.into());
    }
    let mut last = health.0.lock().await;
    let verdict = match &*last {
        Some((given, verdict)) if given.elapsed() < VERDICT_LASTS => verdict.clone(),
        _ => {
            let verdict = store.check_health().await.map_err(Refusal::from);
            last.insert((Instant::now(), verdict)).1.clone()
        }
    };
    Ok(verdict.map(|()| "ok\n")?)
}

pub async fn metrics(gate: Data<Gate>, bus: Data<Bus>, from: Address) -> Result<HttpResponse, Problem> {
    if !from.may_monitor(&gate.access) {
        return Err(Refusal::new(ErrorCode::Forbidden, "This is served only to the addresses in metrics_from.").into());
    }
    let report = gate.metrics.report(gate.limits.connections.count(()), bus.registry.census());
    Ok(HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(report.map_err(|_| ErrorCode::Internal)?))
}
