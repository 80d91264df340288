//! What every part of a running hall draws on: threads, limits, metrics and the hall's terms. It knows of no actor.

pub mod coalescing;
mod engine_pool;
pub mod limits;
mod metrics;
mod terms;
mod workers;

pub use engine_pool::EnginePool;
pub use metrics::{Census, Metrics};
pub use terms::HallTerms;
pub use workers::{WorkerThreads, Workers};
