//! The stretches of the calendar that have leaderboards.

use std::{fmt, str::FromStr};

use jiff::{
    ToSpan,
    civil::{Date, ISOWeekDate, Weekday},
};
use serde::{Deserialize, Serialize};

/// A calendar period in the hall's time zone. Weeks start on Monday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Period {
    #[default]
    All,
    Month,
    Week,
    Day,
}

/// The period that is running, as in `week`, or a named one: `2026-12`, `2026-W53` or `2026-12-29`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Span {
    pub period: Period,
    /// A day within a named one.
    pub date: Option<Date>,
}

#[derive(Debug, thiserror::Error)]
#[error("a period is all, month, week, day, or one such as 2026-12, 2026-W53 or 2026-12-29")]
pub struct SpanError;

impl Period {
    /// The name of the one that holds this date.
    pub fn name_on(self, date: Date) -> String {
        match self {
            Self::All => "all".to_owned(),
            Self::Month => format!("{:04}-{:02}", date.year(), date.month()),
            Self::Week => format!("{:04}-W{:02}", date.iso_week_date().year(), date.iso_week_date().week()),
            Self::Day => date.to_string(),
        }
    }

    /// Its first day, and the day after its last.
    pub fn days_around(self, date: Date) -> Option<[Date; 2]> {
        let (first, length) = match self {
            Self::All => return None,
            Self::Month => (date.first_of_month(), 1.month()),
            Self::Week => (date.iso_week_date().first_of_week().ok()?.date(), 1.week()),
            Self::Day => (date, 1.day()),
        };
        Some([first, first.checked_add(length).ok()?])
    }
}

impl From<Period> for Span {
    fn from(period: Period) -> Self {
        Self { period, date: None }
    }
}

impl FromStr for Span {
    type Err = SpanError;

    fn from_str(text: &str) -> Result<Self, SpanError> {
        let named = |period| move |date| Self { period, date: Some(date) };
        let week = || {
            let (year, week) = text.to_uppercase().split_once("-W").map(|(year, week)| (year.parse(), week.parse()))?;
            ISOWeekDate::new(year.ok()?, week.ok()?, Weekday::Monday).ok().map(ISOWeekDate::date)
        };
        let day = |text: &str| Date::strptime("%Y-%m-%d", text).ok();
        (text.parse::<Period>().ok().map(Self::from))
            .or_else(|| day(text).map(named(Period::Day)))
            .or_else(|| day(&format!("{text}-01")).map(named(Period::Month)))
            .or_else(|| week().map(named(Period::Week)))
            .filter(|span| span.date.is_none_or(|date| (1000..9999).contains(&date.year())))
            .ok_or(SpanError)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.date {
            Some(date) => f.write_str(&self.period.name_on(date)),
            None => f.write_str(self.period.into()),
        }
    }
}

impl TryFrom<String> for Span {
    type Error = SpanError;

    fn try_from(text: String) -> Result<Self, SpanError> {
        text.parse()
    }
}

impl From<Span> for String {
    fn from(span: Span) -> Self {
        span.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_period_has_its_days_and_an_impossible_one_is_refused() {
        let days = |text: &str| {
            let span: Span = text.parse().unwrap();
            assert_eq!(span.to_string(), text);
            span.period.days_around(span.date.unwrap()).unwrap().map(|day| day.to_string())
        };
        assert_eq!(days("2026-W53"), ["2026-12-28", "2027-01-04"]);
        assert_eq!(days("2028-02"), ["2028-02-01", "2028-03-01"]);
        assert_eq!(days("2026-12-31"), ["2026-12-31", "2027-01-01"]);
        for text in ["2027-W53", "2026-13", "2026-02-30", "2026", "26-12", "year", "9999-12"] {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
    }
}
