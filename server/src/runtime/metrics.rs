//! What `/metrics` reports.

use hoilang_common::{ErrorCode, Game, Reason};
use hoilang_store::StoreMeters;
use prometheus::{
    Histogram, HistogramOpts, HistogramVec, IntCounterVec, IntGauge, Opts, Registry, Result, TextEncoder,
    core::Collector,
};

const SECONDS: &[f64] = &[0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];

pub struct Metrics {
    registry: Registry,
    connections: IntGauge,
    players: IntGauge,
    rooms: IntGauge,
    running: IntGauge,
    pub event_readers: IntGauge,
    pub nodes: IntGauge,
    pub nodes_unreachable: IntGauge,
    ended: IntCounterVec,
    refusals: IntCounterVec,
    pub http: HistogramVec,
    pub socket: Histogram,
    pub store: StoreMeters,
}

/// How much is going on in this process.
pub struct Census {
    pub players: usize,
    pub rooms: usize,
    pub matches: usize,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new_custom(Some("hoilang".to_owned()), None)?;
        let gauge = |name, help| add(&registry, IntGauge::new(name, help));
        let counters = |name, help, labels| add(&registry, IntCounterVec::new(Opts::new(name, help), labels));
        let timed = |name: &str, help: &str| HistogramOpts::new(name, help).buckets(SECONDS.to_vec());
        let timer = |name, help| add(&registry, Histogram::with_opts(timed(name, help)));
        Ok(Self {
            connections: gauge("connections", "Open connections, WebSockets included")?,
            players: gauge("players_online", "Players who are connected")?,
            rooms: gauge("rooms", "Open rooms")?,
            running: gauge("matches_running", "Matches being played")?,
            event_readers: gauge("event_readers", "Readers of the stream of events")?,
            nodes: gauge("nodes", "Nodes that hold a lease, or 0 in a hall that runs alone")?,
            nodes_unreachable: gauge("nodes_unreachable", "Nodes that this one cannot reach")?,
            ended: counters("matches_ended_total", "Matches that have ended", &["game", "reason"])?,
            refusals: counters("refusals_total", "Refused requests and dropped connections", &["code"])?,
            http: add(&registry, HistogramVec::new(timed("http_request_seconds", "Time to answer"), &["route"]))?,
            socket: timer("socket_request_seconds", "Time to answer a request on a WebSocket")?,
            store: StoreMeters::register(&registry, SECONDS)?,
            registry,
        })
    }

    pub fn refused(&self, code: ErrorCode) {
        let code = serde_json::to_value(code).unwrap_or_default();
        self.dropped(code.as_str().unwrap_or_default());
    }

    /// Counts a connection that the hall has closed for the client's fault.
    pub fn dropped(&self, why: &str) {
        self.refusals.with_label_values(&[why]).inc();
    }

    pub fn match_ended(&self, game: Game, reason: Reason) {
        self.ended.with_label_values(&[<&str>::from(game), reason.into()]).inc();
    }

    pub fn report(&self, connections: u32, census: Census) -> Result<String> {
        self.connections.set(connections.into());
        for (gauge, count) in
            [(&self.players, census.players), (&self.rooms, census.rooms), (&self.running, census.matches)]
        {
            gauge.set(count.try_into().unwrap_or(i64::MAX));
        }
        TextEncoder::new().encode_to_string(&self.registry.gather())
    }
}

fn add<M: Collector + Clone + 'static>(registry: &Registry, metric: Result<M>) -> Result<M> {
    let metric = metric?;
    registry.register(Box::new(metric.clone())).map(|()| metric)
}
