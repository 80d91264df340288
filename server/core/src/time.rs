//! Time as it is stored and sent.

use std::time::Duration;

/// A duration as it is stored and sent.
pub fn millis(duration: Duration) -> u64 {
    u64::try_from(duration.as_millis()).unwrap_or(u64::MAX)
}
