//! Which leaderboards there are, and the keys that their standings are stored under.

use hoilang_common::{Game, Period, Span};
use jiff::{Timestamp, civil::Date};

use crate::db::Db;

/// One game or all together, over one period.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub game: Option<Game>,
    pub span: Span,
}

impl Board {
    /// Every board that a match of `game` counts on.
    pub(crate) fn all_for(game: Game) -> impl Iterator<Item = Self> {
        let periods = [Period::All, Period::Month, Period::Week, Period::Day];
        periods.into_iter().flat_map(move |period| [None, Some(game)].map(|game| Self { game, span: period.into() }))
    }

    /// The key of the period that it names, or else of the one that is running.
    pub(crate) fn key_now(self, db: &Db) -> String {
        self.key(self.span.date.unwrap_or_else(|| db.day_of(Timestamp::now())))
    }

    /// The key of this board as it runs on that date: `all/all`, `nhat_thoc/2026-W53`.
    pub(crate) fn key(self, date: Date) -> String {
        format!("{}/{}", self.game.map_or("all", Into::into), self.span.period.name_on(date))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_week_runs_from_monday_even_across_the_new_year() {
        let key = |date: &str| Board { game: None, span: Period::Week.into() }.key(date.parse().unwrap());
        assert_eq!(
            ["2026-12-27", "2026-12-28", "2027-01-03"].map(key),
            ["all/2026-W52", "all/2026-W53", "all/2026-W53"]
        );
    }
}
