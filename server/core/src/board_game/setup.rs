//! The terms of a board game.

use hoilang_common::{
    ErrorCode, Refusal, SettingsMap,
    games::{BoardSettings, HostSide},
};
use rand::RngExt;

use super::{BoardGame, moves::opening};
use crate::{
    matches::{MatchStart, MoveLog, Opening},
    play::{MATCH_BYTES, Match, RoomTimeouts, Setup, StartRequest, Table},
    seats::{SeatKind, is_between_people},
};

#[derive(Debug)]
pub struct BoardSetup {
    settings: BoardSettings,
    host_side: Option<HostSide>,
    timeouts: RoomTimeouts,
}

impl BoardSetup {
    pub fn new(settings: BoardSettings, timeouts: RoomTimeouts) -> Self {
        Self { settings, host_side: None, timeouts }
    }
}

impl Setup for BoardSetup {
    fn settings(&self) -> SettingsMap {
        let mut settings = self.settings.to_map();
        if let Some(side) = self.host_side {
            side.write(&mut settings);
        }
        settings
    }

    fn configure(&mut self, changes: &SettingsMap) -> Result<(), Refusal> {
        let host_side = HostSide::read(changes)?.or(self.host_side);
        self.settings = self.settings.merged(changes)?;
        self.host_side = host_side;
        Ok(())
    }

    fn check_seat(&self, kind: SeatKind) -> Result<(), Refusal> {
        if kind == SeatKind::Ghost {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "Only a race has ghosts."));
        }
        Ok(())
    }

    fn lets_host_sit_out(&self) -> bool {
        false
    }

    fn is_resumable(&self) -> bool {
        true
    }

    fn opening(
        &self,
        request: StartRequest,
        last_first: Option<usize>,
        table: &mut Table<'_>,
    ) -> Result<Opening, Refusal> {
        let entrants = Vec::from_iter(table.seats.entrants().cloned());
        let options = self.settings.options;
        let host = entrants.iter().position(|entrant| entrant.kind.account().is_some());
        let first = match (request, last_first) {
            (StartRequest::At(wanted), _) => {
                let position = BoardGame::check_position(self.settings, &entrants, &MoveLog::default(), wanted)?;
                return Ok(Opening::Board(Some(position)));
            }
            // Whoever set the position up could give themselves a won game, and the points for it.
            _ if options.is_set_up() && is_between_people(&entrants) => return Err(ErrorCode::NotALocalGame.into()),
            (StartRequest::Paired, _) => Some(0),
            (StartRequest::Fresh, _) if self.host_side == Some(HostSide::First) => host,
            (StartRequest::Fresh, _) if self.host_side == Some(HostSide::Second) => host.map(|seat| 1 - seat),
            (StartRequest::Fresh, _) if options.starts_with_throw() => None,
            (StartRequest::Fresh, _) if self.host_side == Some(HostSide::Random) => Some(table.rng.random_range(0..2)),
            (_, Some(last)) => Some(1 - last),
            (_, None) if is_between_people(&entrants) => Some(table.rng.random_range(0..2)),
            (_, None) => host,
        };
        Ok(Opening::Board(first.map(|first| opening(self.settings, first))))
    }

    fn begin(&self, id: String, start: MatchStart, _: &mut Table<'_>) -> Option<Box<dyn Match>> {
        let Opening::Board(position) = start.opening else { return None };
        Some(Box::new(BoardGame::new(id, self.settings, start.entrants, Vec::from_iter(position), self.timeouts)?))
    }

    fn bytes_to_store(&self) -> usize {
        MATCH_BYTES
    }
}
