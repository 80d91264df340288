//! The Caro board as a picture: squared paper, a blue X and a red O.

use std::f64::consts::TAU;

use gtk::cairo;
use hoilang_common::{
    games::caro::{Board, Cell},
    rules::Side,
};

use crate::games::{
    drawing::{Drawn, draw_number, set_colour},
    squares::Plan,
};

/// The paper's margins, in cells: before the grid for the coordinates, and after it.
const MARGINS: (f64, f64) = (1.0, 0.4);

/// X's and O's.
const INKS: [u32; 2] = [0x1c56b5, 0xcf3326];

/// All that is drawn.
#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub board: Board,
    /// The marks in the order of their making, if they are to show their numbers.
    pub numbered: Vec<Cell>,
    pub last: Option<Cell>,
    pub pending: Option<Cell>,
    pub hint: Option<Cell>,
    pub playable: bool,
    pub hovered: Option<Cell>,
}

impl Sheet {
    pub fn plan(&self) -> Plan {
        let size = self.board.options().size();
        Plan {
            columns: size,
            rows: size,
            corner: (MARGINS.0, MARGINS.0),
            width: f64::from(size) + MARGINS.0 + MARGINS.1,
        }
    }

    fn cell_side(&self, width: f64) -> f64 {
        width / self.plan().width
    }

    pub fn cell_at(&self, (x, y): (f64, f64), width: f64) -> Option<Cell> {
        let index = |along: f64| {
            let cells = along / self.cell_side(width) - MARGINS.0;
            (0.0..f64::from(self.board.options().size())).contains(&cells).then_some(cells as u8)
        };
        Some(Cell::new(index(x)?, index(y)?))
    }

    pub fn takes(&self, cell: Cell) -> bool {
        self.playable && self.board.mark(cell).is_none()
    }

    /// Draws a mark that is not on the board.
    pub fn add_mark(&self, cr: &cairo::Context, width: f64, cell: Cell, owner: Side) -> Drawn {
        let side = self.cell_side(width);
        let middle = |index: u8| (f64::from(index) + MARGINS.0 + 0.5) * side;
        draw_mark(cr, owner, (middle(cell.x), middle(cell.y)), side, 1.0)
    }

    /// The last mark has `grown` this much of the way to its size.
    pub fn draw(&self, cr: &cairo::Context, width: f64, grown: f64) -> Drawn {
        let side = self.cell_side(width);
        let size = self.board.options().size();
        // Lines fall on whole pixels, so that they are all equally thin.
        let line = |index: u8| ((f64::from(index) + MARGINS.0) * side).floor() + 0.5;
        let centre = |cell: Cell| ((line(cell.x) + line(cell.x + 1)) / 2.0, (line(cell.y) + line(cell.y + 1)) / 2.0);
        set_colour(cr, 0xfffaea, 1.0);
        cr.paint()?;
        if let Some(cell) = self.last {
            set_colour(cr, 0xf2b72e, 0.65);
            cr.rectangle(line(cell.x), line(cell.y), line(cell.x + 1) - line(cell.x), line(cell.y + 1) - line(cell.y));
            cr.fill()?;
        }
        set_colour(cr, 0xa9c8dc, 1.0);
        cr.set_line_width(1.0);
        for at in (0..=size).map(line) {
            cr.move_to(at, line(0));
            cr.line_to(at, line(size));
            cr.move_to(line(0), at);
            cr.line_to(line(size), at);
        }
        cr.stroke()?;
        set_colour(cr, 0x75603f, 1.0);
        for index in 0..size {
            let (along, _) = centre(Cell::new(index, 0));
            let font = (side * 0.5).min(16.0);
            draw_number(cr, Cell::column_name(index), (along, side * 0.55), font)?;
            draw_number(cr, index + 1, (side * 0.5, along), font)?;
        }

        cr.set_line_cap(cairo::LineCap::Round);
        // A number is read through its mark.
        let ink = if self.numbered.is_empty() { 1.0 } else { 0.22 };
        let marks = self.board.cells().filter_map(|cell| Some((cell, self.board.mark(cell)?, ink)));
        let ghost = self
            .pending
            .map(|cell| (cell, 0.55))
            .or(self.hovered.filter(|&cell| self.takes(cell)).map(|cell| (cell, 0.3)));
        for (cell, owner, alpha) in marks.chain(ghost.map(|(cell, alpha)| (cell, self.board.mover(), alpha))) {
            draw_mark(
                cr,
                owner,
                centre(cell),
                side * if Some(cell) == self.last { 0.4 + 0.6 * grown } else { 1.0 },
                alpha,
            )?;
        }
        for (ply, &cell) in self.numbered.iter().enumerate() {
            set_colour(cr, INKS[ply % 2], 1.0);
            draw_number(cr, ply + 1, centre(cell), side * if ply < 99 { 0.56 } else { 0.44 })?;
        }
        if let Some((x, y)) = self.pending.map(centre) {
            set_colour(cr, 0x3a2a18, 1.0);
            cr.set_line_width(1.5);
            cr.set_dash(&[3.0, 4.0], 0.0);
            cr.rectangle(x - side / 2.0, y - side / 2.0, side, side);
            cr.stroke()?;
            cr.set_dash(&[], 0.0);
        }
        // A diamond, which is like neither mark, nor the square of the last move.
        if let Some((x, y)) = self.hint.map(centre) {
            set_colour(cr, 0x24756b, 1.0);
            for (across, down) in [(0.3, 0.0), (0.0, 0.3), (-0.3, 0.0), (0.0, -0.3)] {
                cr.line_to(x + across * side, y + down * side);
            }
            cr.fill()?;
        }
        if let Some([(x, y), (to_x, to_y)]) = self.board.winning_line().map(|ends| ends.map(centre)) {
            let beyond = 0.45 * side / (to_x - x).hypot(to_y - y);
            set_colour(cr, 0x3a2a18, 0.85 * ink);
            cr.set_line_width(side * 0.13);
            cr.move_to(x - (to_x - x) * beyond, y - (to_y - y) * beyond);
            cr.line_to(to_x + (to_x - x) * beyond, to_y + (to_y - y) * beyond);
            cr.stroke()?;
        }
        Ok(())
    }
}

fn draw_mark(cr: &cairo::Context, owner: Side, (x, y): (f64, f64), side: f64, alpha: f64) -> Drawn {
    set_colour(cr, INKS[owner.index()], alpha);
    if owner == Side::First {
        let arm = side * 0.25;

        cr.set_line_width(side * 0.16);
        for slope in [arm, -arm] {
            cr.move_to(x - arm, y - slope);
            cr.line_to(x + arm, y + slope);
        }
    } else {
        cr.set_line_width(side * 0.13);
        cr.arc(x, y, side * 0.29, 0.0, TAU);
    }
    cr.stroke()
}
