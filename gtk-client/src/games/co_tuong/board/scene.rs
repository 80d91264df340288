//! The pieces on the board, and the marks around them.

use std::f64::consts::TAU;

use gtk::cairo;
use hoilang_common::games::co_tuong::{Colour, Kind, Layout, Move, Piece, Point};
use hoilang_model::Look;

use super::{lettering, lettering::Pen, table::Spot};
use crate::{
    games::{
        co_tuong::board::table::Table,
        drawing::{Drawn, set_colour},
    },
    ui::art::{Art, svg},
};

const PAPER: u32 = 0xfff6df;
const GUIDE: u32 = 0x17695f;
const DANGER: u32 = 0xe02412;

const PREMOVE: u32 = 0x3f6fb5;

/// All that is drawn.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Scene {
    pub layout: Layout,
    pub last: Option<Move>,
    pub hint: Option<Move>,
    pub premove: Option<Move>,
    pub look: Look,
    /// The piece whose legal points are marked.
    pub chosen: Option<Point>,
    /// The piece in the hand and one that is sliding to its point, and where each is.
    pub lifted: Option<(Point, Spot)>,
    pub gliding: Option<(Point, Spot)>,
}

impl Scene {
    pub fn draw(&self, cr: &cairo::Context, pen: &Pen, table: Table) -> Drawn {
        let layout = &self.layout;
        let cell = table.cell;
        let loose = self.lifted.or(self.gliding);

        if let Some(last) = self.last {
            set_colour(cr, 0xc46a00, 0.95);
            ring(cr, table.spot(last.from), 0.2 * cell, 0.07 * cell)?;
            disc(cr, table.spot(last.to), 0.53 * cell)?;
        }
        let checked =
            if layout.is_diagram() { Some(layout.mover().other()) } else { layout.in_check().then(|| layout.mover()) };
        for general in checked.into_iter().flat_map(|colour| layout.all(colour, Kind::General).iter()) {
            draw_alarm(cr, table.spot(general), cell)?;
        }
        for point in layout.occupied().iter() {
            let spot = table.spot(point);
            if self.chosen == Some(point) {
                set_colour(cr, GUIDE, 1.0);
                ring(cr, spot, 0.49 * cell, 0.08 * cell)?;
            }
            if loose.is_none_or(|(lifted, _)| lifted != point) {
                layout.piece(point).map_or(Ok(()), |piece| draw_piece(cr, pen, piece, self.look, spot, cell))?;
            }
        }
        set_colour(cr, GUIDE, 0.9);
        for next in layout.legal_moves().filter(|next| Some(next.from) == self.chosen) {
            if layout.occupied().has(next.to) {
                cr.set_dash(&[0.2 * cell, 0.11 * cell], 0.0);
                ring(cr, table.spot(next.to), 0.49 * cell, 0.1 * cell)?;
                cr.set_dash(&[], 0.0);
            } else {
                disc(cr, table.spot(next.to), 0.13 * cell)?;
            }
        }
        set_colour(cr, PREMOVE, 0.85);
        let waiting = self.chosen.filter(|&from| !layout.army(layout.mover()).has(from));
        for to in waiting.into_iter().flat_map(|from| layout.premove_targets(from).iter()) {
            ring(cr, table.spot(to), 0.13 * cell, 0.06 * cell)?;
        }
        if let Some(Move { from, to, .. }) = self.premove {
            ring(cr, table.spot(from), 0.49 * cell, 0.1 * cell)?;
            ring(cr, table.spot(to), 0.49 * cell, 0.1 * cell)?;
            draw_arrow(cr, table.spot(from), table.spot(to), cell)?;
        }
        set_colour(cr, GUIDE, 0.9);
        self.hint.map_or(Ok(()), |hint| draw_arrow(cr, table.spot(hint.from), table.spot(hint.to), cell))?;
        let lifted = loose.and_then(|(point, spot)| Some((layout.piece(point)?, spot)));
        lifted.map_or(Ok(()), |(piece, spot)| draw_piece(cr, pen, piece, self.look, spot, 1.08 * cell))
    }
}

/// Red's pieces are light and the other side's dark, so that they differ in more than hue.
pub fn draw_piece(cr: &cairo::Context, pen: &Pen, piece: Piece, look: Look, (x, y): Spot, cell: f64) -> Drawn {
    let (art, ink) = match piece.colour {
        Colour::Red => (Art::RedPiece, 0xc0261a),
        Colour::Black if look.green => (Art::GreenPiece, PAPER),
        Colour::Black => (Art::BlackPiece, PAPER),
    };
    art.stamp(cr, (x, y), cell, 0.0)?;
    set_colour(cr, ink, 1.0);
    if !look.names {
        ring(cr, (x, y), 0.375 * cell, 0.02 * cell)?;
        pen.write(cr, lettering::character(piece), (x, y), 0.5 * cell);
        return Ok(());
    }
    ring(cr, (x, y), 0.405 * cell, 0.016 * cell)?;
    // Tướng and Tượng differ by one mark, so each has a picture above its name.
    let emblem = match piece.kind {
        Kind::General => Art::Svg(svg!("emblem-general")),
        Kind::Elephant => Art::Svg(svg!("emblem-elephant")),
        _ => {
            pen.write_within(cr, lettering::name(piece.kind), (x, y), 0.3 * cell, 0.68 * cell);
            return Ok(());
        }
    };
    pen.write_within(cr, lettering::name(piece.kind), (x, y + 0.2 * cell), 0.2 * cell, 0.56 * cell);
    emblem.stamp(cr, (x, y - 0.14 * cell), 0.52 * cell, 0.0)
}

/// A starburst behind a general in check.
fn draw_alarm(cr: &cairo::Context, (x, y): Spot, cell: f64) -> Drawn {
    for corner in 0..28 {
        let angle = f64::from(corner) / 28.0 * TAU;
        let reach = if corner % 2 == 0 { 0.72 } else { 0.52 } * cell;
        cr.line_to(x + reach * angle.cos(), y + reach * angle.sin());
    }
    set_colour(cr, DANGER, 1.0);
    cr.fill()
}

fn draw_arrow(cr: &cairo::Context, (x, y): Spot, (to_x, to_y): Spot, cell: f64) -> Drawn {
    let matrix = cr.matrix();
    let length = (to_x - x).hypot(to_y - y) / cell;
    cr.translate(x, y);
    cr.rotate((to_y - y).atan2(to_x - x));
    cr.scale(cell, cell);
    let half = [(0.35, 0.07), (length - 0.35, 0.07), (length - 0.35, 0.22), (length, 0.0)];
    for (x, y) in half.into_iter().chain(half.into_iter().rev().map(|(along, aside)| (along, -aside))) {
        cr.line_to(x, y);
    }
    cr.set_matrix(matrix);
    cr.fill()
}

fn disc(cr: &cairo::Context, (x, y): Spot, radius: f64) -> Drawn {
    cr.arc(x, y, radius, 0.0, TAU);
    cr.fill()
}

fn ring(cr: &cairo::Context, (x, y): Spot, radius: f64, width: f64) -> Drawn {
    cr.set_line_cap(cairo::LineCap::Butt);
    cr.set_line_width(width);
    cr.arc(x, y, radius, 0.0, TAU);
    cr.stroke()
}
