//! Which sounds a change in the model calls for, whatever caused it.

use std::time::Instant;

use hoilang_common::{
    Outcome,
    protocol::OfferKind,
    turn::{Position, Verdict},
};
use hoilang_sound::Effect;

use super::{BoardGame, Ending, RacePhase, Visit};

/// As much of the model as can be heard to change.
#[derive(Clone, Default)]
pub struct Moment {
    race: Option<(RacePhase, u32)>,
    game: Option<Table>,
    ending: Option<Effect>,
    invites: Vec<String>,
    offers: Vec<OfferKind>,
}

#[derive(Clone, Copy)]
struct Table {
    ply: usize,
    live: bool,
    /// How the last move sounds, if the board does not sound it stone by stone.
    knock: Option<Effect>,
    pieces: usize,
    end: Option<Effect>,
}

impl Moment {
    /// Moves on to the present, and gives the sounds of getting there. A board that is still `acting` a move
    /// out is left as it was, so that a win is not heard before it is seen.
    pub fn advance(&mut self, visit: Option<&Visit>, acting: bool, now: Instant) -> Vec<Effect> {
        let mut next = visit.map(|visit| Self::of(visit, now)).unwrap_or_default();
        if acting {
            next.game = self.game;
        }
        let before = std::mem::replace(self, next);
        let race = self.race.and_then(|(phase, sorted)| match (before.race, phase) {
            (Some((earlier, fewer)), _) if earlier == phase => (sorted > fewer).then_some(Effect::Grain),
            (_, RacePhase::Countdown { .. }) => Some(Effect::Countdown),
            (Some((RacePhase::Countdown { .. }, _)), RacePhase::Running) => Some(Effect::Go),
            _ => None,
        });
        let tables = before.game.zip(self.game);
        let knock = tables.filter(|(before, after)| (1..=2).contains(&after.ply.saturating_sub(before.ply))).and_then(
            |(before, after)| {
                after.knock.map(|knock| {
                    if knock == Effect::Move && after.pieces < before.pieces { Effect::Capture } else { knock }
                })
            },
        );
        let end = tables.filter(|(before, _)| before.live && before.end.is_none()).and_then(|(_, after)| after.end);
        let called = self.invites.iter().any(|invite| !before.invites.contains(invite))
            || self.offers.iter().any(|offer| !before.offers.contains(offer));
        [race, knock, end, self.ending.filter(|_| before.ending.is_none()), called.then_some(Effect::Invite)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn of(visit: &Visit, now: Instant) -> Self {
        let ending = |ending: &Ending| {
            let Ending::Result(result) = ending else { return Effect::Draw };
            match result.players.iter().find(|player| player.name == visit.me.name).map(|mine| mine.outcome) {
                Some(Outcome::Win) => Effect::Win,
                Some(Outcome::Loss) => Effect::Loss,
                _ => Effect::Draw,
            }
        };
        let invites = visit.invites.iter().map(|invitation| invitation.invite.clone());
        Self {
            race: visit.race.as_ref().map(|race| (race.phase(now), race.sorting.count())),
            game: visit.game.as_ref().map(Table::of),
            ending: visit.ending.as_ref().map(ending),
            invites: invites.chain(visit.challenge.iter().map(|challenge| challenge.match_id.clone())).collect(),
            offers: visit.offers_to_answer().map(|offer| offer.kind).collect(),
        }
    }
}

impl Table {
    fn of(game: &BoardGame) -> Self {
        let (knock, pieces) = match &game.position {
            Position::OAnQuan(_) => (None, 0),
            Position::CoTuong(board) => (
                Some(if board.layout().in_check() { Effect::Check } else { Effect::Move }),
                board.layout().occupied().len(),
            ),
            _ => (Some(Effect::Move), 0),
        };
        // At one screen, somebody here has always won.
        let end = game.verdict().map(|verdict| match verdict {
            Verdict::Win(side) if game.my_side() == Some(side.other()) => Effect::Loss,
            Verdict::Win(_) if !game.is_watched() => Effect::Win,
            _ => Effect::Draw,
        });
        Self { ply: game.record.ply, live: game.live, knock, pieces, end }
    }
}
