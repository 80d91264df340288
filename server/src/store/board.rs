//! Which leaderboards there are, and the keys that their standings are stored under.

use hoilang_common::{Game, api::Period};
use jiff::{Timestamp, civil::Date, tz::TimeZone};

/// One game or all together, over one period.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub game: Option<Game>,
    pub period: Period,
}

impl Board {
    /// Every board that a match of `game` counts on.
    pub(super) fn all_for(game: Game) -> impl Iterator<Item = Self> {
        let periods = [Period::All, Period::Month, Period::Week, Period::Day];
        periods.into_iter().flat_map(move |period| [None, Some(game)].map(|game| Self { game, period }))
    }

    /// The key of this board as it runs at `moment`: `all/all`, `nhat_thoc/2026-W53`.
    pub(super) fn key(self, moment: Timestamp, time_zone: &TimeZone) -> String {
        let date: Date = time_zone.to_datetime(moment).date();
        let period = match self.period {
            Period::Month => format!("{}-{:02}", date.year(), date.month()),
            Period::Week => format!("{}-W{:02}", date.iso_week_date().year(), date.iso_week_date().week()),
            Period::Day => date.to_string(),
            _ => "all".to_owned(),
        };
        format!("{}/{period}", self.game.map_or("all", Into::into))
    }
}

#[cfg(test)]
mod tests {
    use jiff::tz::offset;

    use super::*;

    fn key(period: Period, moment: &str) -> String {
        Board { game: None, period }.key(moment.parse().unwrap(), &TimeZone::fixed(offset(7)))
    }

    #[test]
    fn periods_turn_at_the_halls_own_midnight() {
        assert_eq!(key(Period::Day, "2026-12-31T16:59:59Z"), "all/2026-12-31");
        assert_eq!(key(Period::Day, "2026-12-31T17:00:00Z"), "all/2027-01-01");
        assert_eq!(key(Period::Month, "2026-12-31T17:00:00Z"), "all/2027-01");
    }

    #[test]
    fn a_week_runs_from_monday_even_across_the_new_year() {
        assert_eq!(key(Period::Week, "2026-12-27T16:59:59Z"), "all/2026-W52");
        assert_eq!(key(Period::Week, "2026-12-27T17:00:00Z"), "all/2026-W53");
        assert_eq!(key(Period::Week, "2027-01-03T16:59:59Z"), "all/2026-W53");
    }
}
