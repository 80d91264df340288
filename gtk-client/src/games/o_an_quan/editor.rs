//! Setting a position of Ô ăn quan up. The near side is to move, and the far side has captured whatever is left.

use gtk::prelude::*;
use hoilang_common::{
    games::{
        BoardSettings, Position,
        o_an_quan::{CITIZENS, Heap, PITS, SetUp, SetUpError},
    },
    record::Record,
    rules::Side,
};
use hoilang_model::BoardGame;

use super::words::pit_number;
use crate::{
    games::editor::{Editor, starting_from},
    i18n::tr,
    ui::widgets::{Styled, centred_text, label, stacked, toggles},
};

/// A mandarin is in its pit, or the near side has it, or the far side.
type Whereabouts = [gtk::ToggleButton; 3];

pub struct OAnQuanEditor {
    root: gtk::Box,
    settings: BoardSettings,
    /// The citizens in each pit, and then the near side's.
    counts: [gtk::SpinButton; PITS + 1],
    mandarins: [Whereabouts; 2],
}

impl OAnQuanEditor {
    pub fn new(game: &BoardGame) -> Self {
        let heaps = heaps_of(&game.position);
        let counts: [_; PITS + 1] = std::array::from_fn(|at| {
            let count = gtk::SpinButton::with_range(0.0, CITIZENS.into(), 1.0).classes(&["count"]).named(&name_of(at));
            count.set_orientation(gtk::Orientation::Vertical);
            count.set_value(heaps[at].1.into());
            count.middle()
        });
        let pits = gtk::Grid::builder().row_spacing(6).column_spacing(6).build().centred();
        for (pit, count) in (0..PITS as i32).zip(&counts) {
            match pit {
                0 | 6 => pits.attach(count, pit, 0, 1, 2),
                1..6 => pits.attach(count, pit, 1, 1, 1),
                _ => pits.attach(count, 12 - pit, 0, 1, 1),
            }
        }
        counts[PITS].set_orientation(gtk::Orientation::Horizontal);
        let root = stacked!(Vertical, 6; centred_text(&tr!("set-up-sowing"), &["faint"]), pits);
        let mut held = heaps[PITS].0;
        let mandarins = [0, PITS / 2].map(|pit| {
            let (bar, places) = toggles([tr!("set-up-in-pit"), tr!("set-up-near"), tr!("set-up-far")]);
            let is_held = heaps[pit].0 == 0 && held > 0;
            held -= u8::from(is_held);
            places[if heaps[pit].0 > 0 { 0 } else { 2 - usize::from(is_held) }].set_active(true);
            root.append(&stacked!(Horizontal, 8; label(&name_of(pit), &[]).wide(), bar));
            places
        });
        root.append(&stacked!(Horizontal, 8; label(&name_of(PITS), &[]).wide(), counts[PITS]));
        Self { root, settings: game.record.settings, counts, mandarins }
    }
}

/// As the side to move sees them. A loan is repaid.
fn heaps_of(position: &Position) -> [Heap; PITS + 2] {
    let Position::OAnQuan(board) = position else { return SetUp::default().heaps() };
    let (stones, turn) = (board.stones(), board.mover().index() * PITS / 2);
    std::array::from_fn(|at| match at.checked_sub(PITS) {
        None => (stones.has_mandarin(at + turn).into(), stones.citizens(at + turn)),
        Some(seat) => {
            let holding = stones.holding(Side::at(board.mover().index() + seat));
            (
                holding.mandarins,
                u8::try_from(i32::from(holding.citizens + holding.gathered) + holding.lent).unwrap_or_default(),
            )
        }
    })
}

fn name_of(at: usize) -> String {
    match (at, pit_number(at, Side::First)) {
        (_, Some((number, true))) => tr!("set-up-near-pit", number = number),
        (_, Some((number, false))) => tr!("set-up-far-pit", number = number),
        (0, None) => tr!("set-up-left"),
        (PITS, None) => tr!("set-up-captured"),
        (_, None) => tr!("set-up-right"),
    }
}

impl Editor for OAnQuanEditor {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn record(&self) -> Result<Record, String> {
        let mut heaps = [(0, 0); PITS + 2];
        for (heap, count) in heaps.iter_mut().zip(&self.counts) {
            count.update();
            heap.1 = count.value() as u8;
        }
        let used: u32 = heaps.iter().map(|heap| u32::from(heap.1)).sum();
        heaps[PITS + 1].1 = u32::from(CITIZENS).saturating_sub(used) as u8;
        for (places, pit) in self.mandarins.iter().zip([0, PITS / 2]) {
            heaps[[pit, PITS, PITS + 1][places.iter().position(|place| place.is_active()).unwrap_or_default()]].0 += 1;
        }
        match SetUp::new(heaps) {
            Ok(start) => starting_from(self.settings, start.to_string()),
            Err(SetUpError::Over) => Err(tr!("set-up-nothing-to-sow")),
            Err(SetUpError::Count | SetUpError::Shape) => Err(tr!("set-up-too-many", count = used)),
        }
    }
}
