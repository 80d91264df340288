//! What a screen reader calls each point.

use hoilang_common::games::co_tuong::Move;

use super::{State, table::PLAN};
use crate::{games::co_tuong::words, i18n::tr};

impl State {
    pub(super) fn name_points(&self) {
        let scene = self.scene.get();
        let table = self.table();
        self.squares.show(PLAN, |square| {
            let Some(point) = table.point_in(square) else { return String::new() };
            let holds =
                scene.layout.piece(point).map_or_else(|| tr!("cell-empty"), |piece| words::coloured(piece, scene.look));
            match scene.chosen {
                Some(from) if from == point => tr!("point-chosen", point = point.to_string(), holds = holds),
                Some(from) if scene.layout.allows(Move::new(from, point)).is_ok() => {
                    tr!("point-in-reach", point = point.to_string(), holds = holds)
                }
                _ => format!("{point}: {holds}"),
            }
        });
    }
}
