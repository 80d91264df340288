//! Values as the current language says them.

use crate::i18n::tr;

/// `1:05`.
pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A race time to the hundredth: `12.34 s`.
pub fn race_time(ms: u64) -> String {
    tr!("race-time", seconds = (ms / 1000).to_string(), hundredths = format!("{:02}", ms % 1000 / 10))
}

pub fn speed(level: u8) -> String {
    match level {
        ..=1 => tr!("speed-slow"),
        2 => tr!("speed-steady"),
        3.. => tr!("speed-fast"),
    }
}

/// The label that every computer player carries.
pub fn computer(level: u8) -> String {
    tr!("computer-badge", speed = speed(level))
}
