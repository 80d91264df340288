//! Matches and moments in a page's words.

use hoilang_common::{
    Outcome, PlayerKind, Reason,
    api::{Match, Placing},
};
use jiff::Timestamp;

use super::frame::Frame;
use crate::http::result_table::Cell;

impl Frame {
    pub fn moment(&self, text: &str) -> String {
        let Ok(moment) = text.parse::<Timestamp>() else { return String::new() };
        let local = self.zone.to_datetime(moment);
        format!("{} {}", self.language.date(local.date()), local.strftime("%H:%M"))
    }

    pub fn seconds(&self, ms: &u64) -> String {
        self.language.say_with("race-time", "seconds", Cell::time(Some(*ms)).text(&self.language))
    }

    pub fn seat_name(&self, player: &Placing) -> String {
        match player.kind() {
            PlayerKind::Computer { level } => self.language.say_with("computer-of-level", "level", level),
            _ => player.name.clone(),
        }
    }

    /// Who played: both of two, or how many.
    pub fn company(&self, played: &Match) -> String {
        match &played.players[..] {
            [one, other] => format!("{} – {}", self.seat_name(one), self.seat_name(other)),
            all => self.language.say_with("racers", "count", all.len()),
        }
    }

    pub fn verdict(&self, played: &Match) -> String {
        let winner = played.players.iter().find(|player| player.outcome == Outcome::Win);
        let verdict = match winner {
            Some(winner) => self.language.say_with("wins", "name", self.seat_name(winner)),
            None => self.say("no-winner"),
        };
        match played.reason {
            Reason::Timeout | Reason::Resigned | Reason::Agreed | Reason::Abandoned => {
                format!("{verdict} ({})", self.say(&format!("reason-{}", <&str>::from(played.reason))))
            }
            _ => verdict,
        }
    }

    pub fn outcome(&self, player: &Placing) -> String {
        self.say(&format!("outcome-{}", <&str>::from(player.outcome)))
    }
}
