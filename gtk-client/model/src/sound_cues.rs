//! Which sounds a change in the model calls for, whatever caused it.

use std::time::Instant;

use hoilang_common::{
    Outcome,
    protocol::OfferKind,
    rules::{Impact, Verdict},
};

use crate::{
    board_game::BoardGame,
    hall_state::{Ending, HallState},
    race::RacePhase,
};

/// Something that has happened and has a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Countdown,
    Go,
    Grain,
    Run,
    Move,
    Capture,
    Check,
    Win,
    Draw,
    Loss,
    Invite,
}

const COUNTED_SECONDS: u64 = 5;

/// As much of the model as can be heard to change.
#[derive(Clone, Default)]
pub struct SoundCues {
    race: Option<(RacePhase, u32)>,
    cheers: u32,
    /// The seconds left, while they are counted aloud.
    last_seconds: Option<u64>,
    game: Option<Table>,
    ending: Option<Cue>,
    invites: Vec<String>,
    offers: Vec<OfferKind>,
}

#[derive(Clone, Copy)]
struct Table {
    ply: usize,
    live: bool,
    /// How the last move sounds, if the board does not sound it stone by stone.
    knock: Option<Cue>,
    end: Option<Cue>,
}

impl SoundCues {
    /// Moves on to the present, and gives the sounds of getting there. A board that is still `acting` a move
    /// out is left as it was, so that a win is not heard before it is seen.
    pub fn advance(&mut self, hall: Option<&HallState>, acting: bool, now: Instant) -> Vec<Cue> {
        let mut next = hall.map(|hall| Self::of(hall, now)).unwrap_or_default();
        if acting {
            next.game = self.game;
        }
        let before = std::mem::replace(self, next);
        let race = self.race.and_then(|(phase, sorted)| match (before.race, phase) {
            (Some((earlier, fewer)), _) if earlier == phase => (sorted > fewer).then_some(Cue::Grain),
            (_, RacePhase::Countdown { .. }) => Some(Cue::Countdown),
            (Some((RacePhase::Countdown { .. }, _)), RacePhase::Running) => Some(Cue::Go),
            _ => None,
        });
        let tables = before.game.zip(self.game);
        let has_moved = |(before, after): &(Table, Table)| (1..=2).contains(&after.ply.saturating_sub(before.ply));
        let knock = tables.filter(has_moved).and_then(|(_, after)| after.knock);
        let end = tables.filter(|(before, _)| before.live && before.end.is_none()).and_then(|(_, after)| after.end);
        let called = self.invites.iter().any(|invite| !before.invites.contains(invite))
            || self.offers.iter().any(|offer| !before.offers.contains(offer));
        let run = (self.cheers > before.cheers).then_some(Cue::Run);
        let second = self.last_seconds.filter(|_| self.last_seconds != before.last_seconds).map(|_| Cue::Countdown);
        [race, run, second, knock, end, self.ending.filter(|_| before.ending.is_none()), called.then_some(Cue::Invite)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn of(hall: &HallState, now: Instant) -> Self {
        let ending = |ending: &Ending| {
            let Ending::Result(result) = ending else { return Cue::Draw };
            match result.players.iter().find(|player| player.name == hall.me.name).map(|mine| mine.outcome) {
                Some(Outcome::Win) => Cue::Win,
                Some(Outcome::Loss) => Cue::Loss,
                _ => Cue::Draw,
            }
        };
        let urgent = hall.race.as_ref().filter(|race| race.is_urgent(now));
        let invites = hall.invites.iter().map(|invitation| invitation.invite.clone());
        Self {
            race: hall.race.as_ref().map(|race| (race.phase(now), race.sorting.count())),
            cheers: hall.race.as_ref().map_or(0, |race| race.cheers(now)),
            last_seconds: urgent.map(|race| race.seconds_left(now)).filter(|&left| left <= COUNTED_SECONDS),
            game: hall.game.as_ref().map(Table::of),
            ending: hall.ending.as_ref().map(ending),
            invites: invites.chain(hall.challenge.iter().map(|challenge| challenge.match_id.clone())).collect(),
            offers: hall.offers_to_answer().map(|offer| offer.kind).collect(),
        }
    }
}

impl Table {
    fn of(game: &BoardGame) -> Self {
        let knock = game.position.last_impact().map(|impact| match impact {
            Impact::Quiet => Cue::Move,
            Impact::Capture => Cue::Capture,
            Impact::Check => Cue::Check,
        });
        // At one screen, somebody here has always won.
        let end = game.verdict().map(|verdict| match verdict {
            Verdict::Win(side) if game.my_side() == Some(side.other()) => Cue::Loss,
            Verdict::Win(_) if !game.is_watched() => Cue::Win,
            _ => Cue::Draw,
        });
        Self { ply: game.record.ply, live: game.live, knock, end }
    }
}
