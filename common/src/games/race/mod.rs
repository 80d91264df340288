//! The rules of Tấm nhặt thóc, the race to sort paddy from rice.

mod deal;
mod settings;
mod sorting;

use std::{ops::RangeInclusive, time::Duration};

pub use deal::{Deal, Grain};
pub use settings::{DAILY_KEY, RaceSettings, Until};
pub use sorting::{SortError, Sorting};

pub const TITLE: &str = "Tấm nhặt thóc";
/// The most racers in one room.
pub const SEATS: usize = 40;
/// The computer's speeds.
pub const LEVELS: RangeInclusive<u8> = 1..=3;
/// How many grains the host may choose.
pub const GRAINS: RangeInclusive<u32> = 4..=200;
/// How many seconds the host may allow.
pub const SECONDS: RangeInclusive<u32> = 10..=600;
/// How long the grains stay hidden after the deal.
pub const COUNTDOWN: Duration = Duration::from_secs(3);
/// The day's deal has this many grains, and allows this many seconds.
pub const DAILY_GRAINS: u32 = 30;
pub const DAILY_SECONDS: u32 = 120;
