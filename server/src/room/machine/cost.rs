//! How much a request would add to the database, so that the room can charge it to the account that asks.

use hoilang_common::protocol::OfferKind;

use super::{
    Action, BoardAction, Machine, Stage,
    play::{Play, Settings},
};

/// All in bytes, with the indexes.
const MATCH: usize = 1000;
const ENTRY: usize = 200;
/// Its place in the deal, and one sort.
const GRAIN: usize = 40;

impl Machine {
    /// A move against another person is free, since refusing it could cost the game.
    pub fn bytes_to_store(&self, action: &Action) -> usize {
        let size = |moves: &[String]| moves.iter().map(|text| text.len() + r#""","#.len()).sum::<usize>();
        match (&self.stage, action) {
            (Stage::Waiting, Action::Start | Action::Board(BoardAction::Offer(OfferKind::Rematch))) => {
                match self.settings {
                    Settings::Race(settings) => MATCH + GRAIN * settings.grains.unwrap_or_default() as usize,
                    Settings::Board(_) => MATCH,
                }
            }
            (Stage::Playing(Play::Turns(turns)), Action::Board(action)) => match action {
                BoardAction::SetPosition(wanted) => ENTRY + size(turns.new_moves(&wanted.moves)),
                BoardAction::Offer(OfferKind::Takeback) => ENTRY,
                BoardAction::Play { .. } if !turns.is_between_people() => ENTRY,
                _ => 0,
            },
            (_, Action::Board(BoardAction::SetPosition(wanted))) => MATCH + size(&wanted.moves),
            _ => 0,
        }
    }
}
