//! Who leads a race, and which part of a large field one racer needs to see.

use std::cmp::Reverse;

use hoilang_common::protocol::Progress;

/// A field this small is shown whole.
const SMALL_FIELD: usize = 7;
const LEADERS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    pub sorted: u32,
    pub time_ms: Option<u64>,
    /// Finishers are ranked by their times. Of the others, equal counts share one.
    pub rank: usize,
}

impl Standing {
    /// In the order given.
    pub fn of_each(racers: Vec<Progress>) -> Vec<Self> {
        let showing = |racer: &Progress| (racer.time_ms.unwrap_or(u64::MAX), Reverse(racer.sorted));
        let standing = |racer: &Progress| Self {
            name: racer.name.clone(),
            sorted: racer.sorted,
            time_ms: racer.time_ms,
            rank: 1 + racers.iter().filter(|other| showing(other) < showing(racer)).count(),
        };
        racers.iter().map(standing).collect()
    }

    /// The leader first. Equals keep their order.
    pub fn ranking(racers: Vec<Progress>) -> Vec<Self> {
        let mut field = Self::of_each(racers);
        field.sort_by_key(|standing| standing.rank);
        field
    }

    /// The leaders, and `me` between my neighbours. It is as long wherever I stand, so that it does not jump about.
    pub fn near<'a>(field: &'a [Self], me: &str) -> Vec<&'a Self> {
        if field.len() <= SMALL_FIELD {
            return field.iter().collect();
        }
        let mine = field.iter().position(|standing| standing.name == me).unwrap_or(0);
        let middle = mine.clamp(LEADERS + 1, field.len() - 2);
        field[..LEADERS].iter().chain(&field[middle - 1..=middle + 1]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finishers_lead_by_their_times() {
        let racers = [("Chi", None), ("Bình", Some(9000)), ("An", Some(8000))];
        let field = Standing::ranking(racers.map(|(name, time)| Progress::new(name.into(), 4, time)).into());
        let ranks = Vec::from_iter(field.iter().map(|standing| (standing.rank, standing.name.as_str())));
        assert_eq!(ranks, [(1, "An"), (2, "Bình"), (3, "Chi")]);
    }

    #[test]
    fn in_a_class_of_thirty_each_sees_the_leaders_and_their_own_neighbours() {
        let field =
            Standing::ranking((0..30).map(|pupil| Progress::new(pupil.to_string(), pupil.min(28), None)).collect());
        let seen = |me: &str| Standing::near(&field, me).iter().map(|standing| standing.rank).collect::<Vec<_>>();
        assert_eq!(seen("29"), [1, 1, 3, 4, 5, 6]);
        assert_eq!(seen("15"), [1, 1, 3, 14, 15, 16]);
        assert_eq!(seen("0"), [1, 1, 3, 28, 29, 30]);
    }
}
