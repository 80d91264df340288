//! Glicko-2 as the hall uses it: each game is one rating period, and idleness widens the deviation.

use hoilang_common::Outcome;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

const CONFIG: Glicko2Config = Glicko2Config { tau: 0.75, convergence_tolerance: 0.000_001 };
/// Rating points to one unit of Glicko-2's own scale, on which the volatility is.
const SCALE: f64 = 173.7178;
const PERIODS_A_DAY: f64 = 0.21436;
const DAY_MS: f64 = 86_400_000.0;
const LEAST_DEVIATION: f64 = 45.0;
const MOST_DEVIATION: f64 = 500.0;
const PROVISIONAL_OVER: f64 = 110.0;
const MOST_VOLATILITY: f64 = 0.1;
const LARGEST_STEP: f64 = 700.0;
const LEAST_RATING: f64 = 400.0;

/// A rating as its player's last game left it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
    /// When that game ended.
    pub rated_at_ms: i64,
}

impl Rating {
    pub const NEWCOMER: Self =
        Self { rating: 1500.0, deviation: MOST_DEVIATION, volatility: 0.09, games: 0, rated_at_ms: 0 };

    /// Both players' ratings after a game with this outcome for the first.
    pub fn after_game(players: [Self; 2], outcome: Outcome, ended_at_ms: i64) -> [Self; 2] {
        let [first, second] = players.map(|player| Glicko2Rating {
            rating: player.rating,
            deviation: player.deviation_at(ended_at_ms),
            volatility: player.volatility,
        });
        let outcome = match outcome {
            Outcome::Win => Outcomes::WIN,
            Outcome::Draw => Outcomes::DRAW,
            Outcome::Loss => Outcomes::LOSS,
        };
        let (first, second) = glicko2(&first, &second, &outcome, &CONFIG);
        [(players[0], first), (players[1], second)].map(|(old, new)| Self {
            rating: new.rating.clamp(old.rating - LARGEST_STEP, old.rating + LARGEST_STEP).max(LEAST_RATING),
            deviation: new.deviation.clamp(LEAST_DEVIATION, MOST_DEVIATION),
            volatility: new.volatility.min(MOST_VOLATILITY),
            games: old.games + 1,
            rated_at_ms: ended_at_ms,
        })
    }

    /// What each idle millisecond adds to the square of the deviation.
    fn growth(self) -> f64 {
        (self.volatility * SCALE).powi(2) * PERIODS_A_DAY / DAY_MS
    }

    fn deviation_at(self, now_ms: i64) -> f64 {
        let idle = (now_ms - self.rated_at_ms).max(0) as f64;
        (self.deviation.powi(2) + self.growth() * idle).sqrt().min(MOST_DEVIATION)
    }

    /// When it becomes provisional unless its player plays. 0 if it is so already.
    pub fn provisional_from_ms(self) -> i64 {
        let margin = PROVISIONAL_OVER.powi(2) - self.deviation.powi(2);
        if margin < 0.0 { 0 } else { self.rated_at_ms.saturating_add((margin / self.growth()) as i64) }
    }

    pub fn shown_at(self, now_ms: i64) -> hoilang_common::Rating {
        let hundredths = |value: f64| (value * 100.0).round() / 100.0;
        hoilang_common::Rating {
            rating: hundredths(self.rating),
            deviation: hundredths(self.deviation_at(now_ms)),
            provisional: now_ms >= self.provisional_from_ms(),
            games: self.games,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn player(rating: f64, deviation: f64, volatility: f64) -> Rating {
        Rating { rating, deviation, volatility, ..Rating::NEWCOMER }
    }

    /// Each game is the first player's outcome, on that day.
    fn after(players: [Rating; 2], games: &[(Outcome, i64)]) -> [String; 2] {
        let play = |players, &(outcome, day): &(Outcome, i64)| Rating::after_game(players, outcome, day * 86_400_000);
        games
            .iter()
            .fold(players, play)
            .map(|one| format!("{:.4} {:.4} {:.7}", one.rating, one.deviation, one.volatility))
    }

    #[test]
    fn games_and_idle_days_give_the_worked_ratings() {
        use Outcome::{Draw, Loss, Win};
        let new = Rating::NEWCOMER;
        assert_eq!(after([new; 2], &[(Win, 0)]), ["1741.6244 396.8118 0.0899983", "1258.3756 396.8118 0.0899983"]);
        assert_eq!(after([new; 2], &[(Draw, 0)])[0], "1500.0000 396.8118 0.0899954");
        assert_eq!(after([new; 2], &[(Win, 0), (Loss, 0), (Win, 30)])[0], "1627.0163 306.5467 0.0900196");
        let rested = [player(1500.0, 60.0, 0.06), player(1700.0, 60.0, 0.06)];
        assert_eq!(after(rested, &[(Win, 365)]), ["1546.4594 106.9178 0.0600085", "1653.5406 106.9178 0.0600085"]);
    }

    #[test]
    fn a_game_moves_a_rating_by_at_most_700_and_never_below_400() {
        let upset = after([Rating::NEWCOMER, player(2600.0, 45.0, 0.06)], &[(Outcome::Win, 0)]);
        assert_eq!(upset, ["2200.0000 496.4511 0.0900972", "2593.6722 46.1768 0.0600078"]);
        assert_eq!(after([player(410.0, 300.0, 0.09); 2], &[(Outcome::Win, 0)])[1], "400.0000 254.6069 0.0899973");
    }

    #[test]
    fn a_settled_rating_is_provisional_again_after_a_year_away() {
        let on_day = |day: i64| player(1500.0, 60.0, 0.06).shown_at(day * 86_400_000);
        assert_eq!((on_day(364).provisional, on_day(365).provisional, on_day(365).deviation), (false, true, 110.0));
    }
}
