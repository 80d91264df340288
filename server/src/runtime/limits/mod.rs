//! How much the hall does for any one address, account or socket.
//!
//! An address may be a whole school, so its allowances are wide. An account's are narrow.

mod crowd;
mod pace;
mod throttle;

use std::{
    net::{IpAddr, Ipv6Addr},
    time::Duration,
};

pub use crowd::{Crowd, Pass};
use hoilang_common::{ErrorCode, Refusal};
use hoilang_core::AccountId;
pub use pace::{Pace, Rate};
pub use throttle::Throttle;

/// How long those who find no space are told to wait.
pub const CROWDED_FOR: Duration = Duration::from_secs(10);

/// The limits that an admin can set.
#[derive(Clone, Copy, Debug)]
pub struct Allowances {
    /// Without it, only the limits on the whole hall hold.
    pub rate_limits: bool,
    pub connections: u32,
    pub connections_per_address: u32,
    pub requests_per_second: u32,
    pub messages_per_second: u32,
    pub accounts_per_hour: u32,
    pub rooms: u32,
    pub hashes: u32,
}

impl Default for Allowances {
    fn default() -> Self {
        Self {
            rate_limits: true,
            connections: 30_000,
            connections_per_address: 500,
            requests_per_second: 100,
            messages_per_second: 50,
            accounts_per_hour: 300,
            rooms: 20_000,
            hashes: 256,
        }
    }
}

/// An address as the limits count it. An IPv6 subscriber has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & (u128::MAX << 64)).into(),
            address => address,
        })
    }
}

pub struct Limits {
    pub connections: Crowd<()>,
    pub connections_from: Crowd<Source>,
    pub requests: Throttle<Source>,
    /// Whole leaderboards and accounts' exports.
    pub downloads: Throttle<Source>,
    pub new_accounts: Throttle<Source>,
    /// Wrong passwords and invite codes.
    pub wrong_secrets: Throttle<Source>,
    /// By the password's hash, so that a player who is given a new one starts afresh.
    pub wrong_passwords: Throttle<(Source, String)>,
    /// From all addresses together. It never refuses, which would let a guesser lock the owner out.
    pub siege: Throttle<AccountId>,
    pub wrong_codes: Throttle<AccountId>,
    pub wrong_codes_from: Throttle<Source>,
    pub invites: Throttle<AccountId>,
    pub chat: Throttle<AccountId>,
    /// Connecting, taking a place in a room and changing a room, all of which others are told of.
    pub room_changes: Throttle<AccountId>,
    pub blocks: Throttle<AccountId>,
    pub new_contests: Throttle<AccountId>,
    pub contest_changes: Throttle<AccountId>,
    /// What an account's own games add to the database.
    pub stored_bytes: Throttle<AccountId>,
    /// Each socket keeps its own [`Pace`].
    pub messages: Option<Rate>,
}

impl Limits {
    pub fn new(allowed: Allowances) -> Self {
        let rate = |burst: u32, interval: Duration| allowed.rate_limits.then_some(Rate { burst, interval });
        let then_every = |burst: u32, seconds: u64| rate(burst, Duration::from_secs(seconds));
        let per_second = |count: u32| rate(count * 10, Duration::from_secs(1) / count);
        Self {
            connections: Crowd::new(allowed.connections),
            connections_from: Crowd::new(if allowed.rate_limits { allowed.connections_per_address } else { u32::MAX }),
            requests: Throttle::new(per_second(allowed.requests_per_second)),
            downloads: Throttle::new(then_every(60, 5)),
            new_accounts: Throttle::new(rate(
                allowed.accounts_per_hour,
                Duration::from_hours(1) / allowed.accounts_per_hour,
            )),
            wrong_secrets: Throttle::new(then_every(400, 2)),
            wrong_passwords: Throttle::new(then_every(10, 30)),
            siege: Throttle::new(then_every(20, 30)),
            wrong_codes: Throttle::new(then_every(10, 6)),
            wrong_codes_from: Throttle::new(then_every(300, 2)),
            invites: Throttle::new(then_every(60, 2)),
            chat: Throttle::new(then_every(5, 2)),
            room_changes: Throttle::new(rate(300, Duration::from_millis(500))),
            blocks: Throttle::new(then_every(30, 5)),
            new_contests: Throttle::new(then_every(30, 600)),
            contest_changes: Throttle::new(then_every(200, 1)),
            stored_bytes: Throttle::new(rate(500_000, Duration::from_millis(2))),
            messages: per_second(allowed.messages_per_second),
        }
    }
}

/// A refusal that says how long to wait.
pub fn wait(code: ErrorCode, message: &str, time: Duration) -> Refusal {
    let seconds = u32::try_from(time.as_millis().div_ceil(1000)).unwrap_or(u32::MAX).max(1);
    let mut refusal = Refusal::new(code, format!("{message} Try again in {seconds} s."));
    refusal.retry_after = Some(seconds);
    refusal
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_subscriber_is_one_source() {
        let source = |address: &str| Source::from(address.parse::<IpAddr>().unwrap());
        assert_eq!(source("2001:db8:0:1::1"), source("2001:db8:0:1:ffff::2"));
        assert_ne!(source("2001:db8:0:1::1"), source("2001:db8:0:2::1"));
        assert_eq!(source("::ffff:192.0.2.1"), source("192.0.2.1"));
        assert_ne!(source("::ffff:192.0.2.1"), source("::ffff:192.0.2.2"));
    }
}
