//! What the store reports of its work.

use prometheus::{Histogram, HistogramOpts, IntCounter, Registry};

#[derive(Clone)]
pub struct StoreMeters {
    pub(crate) read: Histogram,
    pub(crate) write: Histogram,
    pub(crate) failures: IntCounter,
}

impl StoreMeters {
    /// Adds them to a registry. The `buckets` are in seconds.
    pub fn register(registry: &Registry, buckets: &[f64]) -> prometheus::Result<Self> {
        let timer = |name, help| Histogram::with_opts(HistogramOpts::new(name, help).buckets(buckets.to_vec()));
        let meters = Self {
            read: timer("store_read_seconds", "Time of one query")?,
            write: timer("store_write_seconds", "Time of one transaction, with its wait and its commit")?,
            failures: IntCounter::new("store_failures_total", "Failed queries and transactions")?,
        };
        registry.register(Box::new(meters.read.clone()))?;
        registry.register(Box::new(meters.write.clone()))?;
        registry.register(Box::new(meters.failures.clone()))?;
        Ok(meters)
    }
}
