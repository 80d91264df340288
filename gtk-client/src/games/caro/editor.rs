//! Setting a position of Caro up. It becomes a game's first moves, so X has as many marks as O, or one more.

use std::{cell::RefCell, rc::Rc};

use gtk::{cairo, prelude::*};
use hoilang_common::{
    games::{
        BoardSettings, Options,
        caro::{self, Board, Cell},
    },
    record::Record,
    rules::{Rules, Side},
};
use hoilang_model::BoardGame;

use super::{MARKS, sheet::Sheet};
use crate::{
    games::{
        drawing::Drawn,
        editor::{Editor, Placing, placing_board},
        squares::{Plan, Square},
    },
    i18n::tr,
    ui::widgets::{Styled, stacked, toggles},
};

const SIDE: i32 = 350;

pub struct CaroEditor {
    root: gtk::Box,
    settings: BoardSettings,
    marks: Rc<Marks>,
}

struct Marks {
    paper: Sheet,
    /// X's and O's.
    cells: RefCell<[Vec<Cell>; 2]>,
    pens: [gtk::ToggleButton; 2],
}

impl CaroEditor {
    pub fn new(game: &BoardGame) -> Self {
        let settings = game.record.settings;
        let options = if let Options::Caro(options) = settings.options { options } else { caro::Options::default() };
        let board = Board::start(options);
        let paper = Sheet {
            board,
            numbered: Vec::new(),
            last: None,
            pending: None,
            hint: None,
            playable: false,
            hovered: None,
        };
        let moves = &game.record.moves[..game.record.ply];
        let cells =
            [0, 1].map(|first| moves.iter().skip(first).step_by(2).filter_map(|text| text.parse().ok()).collect());
        let (pen_bar, pens) = toggles(MARKS.map(str::to_owned));
        pens[0].set_active(true);
        let marks = Rc::new(Marks { paper, cells: RefCell::new(cells), pens });
        let (sheet, refresh) = placing_board(&tr!("caro-board"), &marks, (SIDE, SIDE));
        let clear = gtk::Button::with_label(&tr!("set-up-clear"));
        let cleared = Rc::downgrade(&marks);
        clear.connect_clicked(move |_| {
            cleared.upgrade().map(|marks| marks.cells.take());
            refresh();
        });
        Self { root: stacked!(Vertical, 6; stacked!(Horizontal, 6; pen_bar.wide(), clear), sheet), settings, marks }
    }
}

impl Marks {
    fn owner(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.cells.borrow()[side.index()].contains(&cell))
    }
}

impl Placing for Marks {
    fn plan(&self) -> Plan {
        self.paper.plan()
    }

    fn draw(&self, area: &gtk::DrawingArea, cr: &cairo::Context) -> Drawn {
        self.paper.draw(cr, area.width().into(), 1.0)?;
        let mut marks = self.paper.board.cells().filter_map(|cell| Some((cell, self.owner(cell)?)));
        marks.try_for_each(|(cell, owner)| self.paper.add_mark(cr, area.width().into(), cell, owner))
    }

    fn name(&self, (x, y): Square) -> String {
        let cell = Cell::new(x, y);
        let holds = self.owner(cell).map_or_else(|| tr!("cell-empty"), |side| MARKS[side.index()].to_owned());
        format!("{}: {holds}", cell.name())
    }

    fn press(&self, (x, y): Square) {
        let cell = Cell::new(x, y);
        let pen = Side::at(self.pens[1].is_active().into());
        let is_erased = self.owner(cell) == Some(pen);
        let mut cells = self.cells.borrow_mut();
        cells.iter_mut().for_each(|own| own.retain(|&marked| marked != cell));
        cells[pen.index()].extend((!is_erased).then_some(cell));
    }
}

impl Editor for CaroEditor {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn record(&self) -> Result<Record, String> {
        let cells = self.marks.cells.borrow();
        let [xs, os] = [0, 1].map(|side| cells[side].len());
        if xs != os && xs != os + 1 {
            return Err(tr!("set-up-marks", xs = xs, os = os));
        }
        let mut record = Record::new(self.settings);
        record.moves = (0..xs + os).map(|ply| cells[ply % 2][ply / 2].to_string()).collect();
        record.ply = record.moves.len();
        let goes_on = record.position_at(record.ply).is_ok_and(|position| position.verdict().is_none());
        goes_on.then_some(record).ok_or_else(|| tr!("set-up-over"))
    }
}
