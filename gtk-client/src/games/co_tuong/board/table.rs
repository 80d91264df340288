//! The empty board, and where its points are.

use gtk::cairo;
use hoilang_common::games::co_tuong::{Colour, FILES, Kind, Layout, Notation, Point, RANKS};
use hoilang_model::Look;

use super::lettering::Pen;
use crate::games::{
    drawing::{Drawn, set_colour},
    squares::{Plan, Square},
};

/// The board's size in cells: the grid, with room around it for the pieces and the files' numbers.
pub const WIDTH: f64 = 9.6;
pub const HEIGHT: f64 = 10.9;
pub const PLAN: Plan =
    Plan { columns: FILES, rows: RANKS, corner: ((WIDTH - 9.0) / 2.0, (HEIGHT - 10.0) / 2.0), width: WIDTH };
const LINES: u32 = 0x5b3a17;

pub type Spot = (f64, f64);

#[derive(Clone, Copy)]
pub struct Table {
    /// The distance between two points, in pixels.
    pub cell: f64,
    /// The colour at the bottom.
    pub near: Colour,
    /// Device pixels to a pixel.
    pub scale: f64,
}

impl Table {
    /// Lines are a whole number of device pixels wide and lie on them, so that all are sharp and alike.
    fn line_width(self) -> f64 {
        (self.cell * self.scale / 48.0).round().max(1.0) / self.scale
    }

    /// Where a column and a row, counted from the top left, meet.
    fn at(self, column: f64, row: f64) -> Spot {
        let half = self.line_width() / 2.0;
        let snap = |cells: f64| ((cells * self.cell - half) * self.scale).round() / self.scale + half;
        (snap(column + (WIDTH - 8.0) / 2.0), snap(row + (HEIGHT - 9.0) / 2.0))
    }

    pub fn square(self, point: Point) -> Square {
        let column = if self.near == Colour::Red { point.file() } else { FILES - 1 - point.file() };
        (column, RANKS - 1 - self.near.advance(point))
    }

    pub fn point_in(self, square: Square) -> Option<Point> {
        Point::all().find(|&point| self.square(point) == square)
    }

    pub fn spot(self, point: Point) -> Spot {
        let (column, row) = self.square(point);
        self.at(column.into(), row.into())
    }

    /// The nearest point, if the spot is on the board at all.
    pub fn point_at(self, (x, y): Spot) -> Option<Point> {
        let distance = |point: &Point| {
            let (across, down) = self.spot(*point);
            (across - x).abs().max((down - y).abs())
        };
        Point::all()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .filter(|point| distance(point) < 0.62 * self.cell)
    }

    pub fn draw(self, cr: &cairo::Context) -> Drawn {
        set_colour(cr, 0xf0d7a0, 1.0);
        cr.paint()?;
        let (left, top) = self.at(0.0, 4.0);
        let (right, bottom) = self.at(8.0, 5.0);
        set_colour(cr, 0x24756b, 0.2);
        cr.rectangle(left, top, right - left, bottom - top);
        cr.fill()?;

        set_colour(cr, LINES, 1.0);
        cr.set_line_width(self.line_width());
        cr.set_line_cap(cairo::LineCap::Square);
        self.trace_grid(cr);
        self.trace_marks(cr);
        cr.stroke()
    }

    /// Names the river's banks and the files.
    pub fn label(self, cr: &cairo::Context, pen: &Pen, look: Look) {
        set_colour(cr, 0x1f5d56, 0.85);
        let (banks, size) =
            if look.names { (["SỞ HÀ", "HÁN GIỚI"], 0.36) } else { (["楚 河", "漢 界"], 0.52) };
        for (text, column) in banks.into_iter().zip([2.0, 6.0]) {
            pen.write(cr, text, self.at(column, 4.5), self.cell * size);
        }
        // Each player's own numbers run along their own edge.
        set_colour(cr, LINES, 1.0);
        for point in Point::all().filter(|point| point.file() == 0 && look.notation() == Notation::Iccs) {
            pen.write(cr, &point.rank().to_string(), (self.at(-0.63, 0.0).0, self.spot(point).1), self.cell * 0.27);
        }
        for colour in Colour::BOTH {
            let row = if colour == self.near { 9.71 } else { -0.71 };
            for point in Point::all().filter(|&point| colour.advance(point) == 0) {
                let name = look.notation().file_name(colour, point).to_string();
                pen.write(cr, &name, (self.spot(point).0, self.at(0.0, row).1), self.cell * 0.27);
            }
        }
    }

    fn trace_grid(self, cr: &cairo::Context) {
        let line = |(column, row): (u8, u8), (to_column, to_row): (u8, u8)| {
            let (x, y) = self.at(column.into(), row.into());
            let (to_x, to_y) = self.at(to_column.into(), to_row.into());
            cr.move_to(x, y);
            cr.line_to(to_x, to_y);
        };
        for row in 0..RANKS {
            line((0, row), (8, row));
        }
        for column in 0..FILES {
            // Only the two outer files cross the river.
            line((column, 0), (column, if column % 8 == 0 { 5 } else { 4 }));
            line((column, 5), (column, 9));
        }
        for row in [0, 7] {
            line((3, row), (5, row + 2));
            line((5, row), (3, row + 2));
        }
    }

    /// The corners around the points on which soldiers and cannons start.
    fn trace_marks(self, cr: &cairo::Context) {
        let whole = |cells: f64| (cells * self.cell * self.scale).round() / self.scale;
        let start = Layout::default();
        let gap = whole(0.08);
        let arm = whole(0.24);
        let is_marked =
            |point: &Point| start.piece(*point).is_some_and(|piece| matches!(piece.kind, Kind::Soldier | Kind::Cannon));
        for (x, y) in Point::all().filter(is_marked).map(|point| self.spot(point)) {
            let inside = |&(across, _): &Spot| (self.at(0.0, 0.0).0..self.at(8.0, 0.0).0).contains(&(x + across * gap));
            for (across, down) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter().filter(inside) {
                cr.move_to(x + across * gap, y + down * arm);
                cr.line_to(x + across * gap, y + down * gap);
                cr.line_to(x + across * arm, y + down * gap);
            }
        }
    }
}
