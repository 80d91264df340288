//! Setting a position of Cờ tướng up: a piece is chosen beside the board, and put on it.

use std::{cell::Cell, rc::Rc};

use gtk::{cairo, prelude::*};
use hoilang_common::{
    games::{
        BoardSettings, Position,
        co_tuong::{Colour, Kind, Layout, Piece},
    },
    record::Record,
};
use hoilang_model::{BoardGame, Look};

use super::{
    lettering::Pen,
    scene::{Scene, draw_piece},
    table::{HEIGHT, PLAN, Table, WIDTH},
};
use crate::{
    games::{
        co_tuong::words,
        drawing::Drawn,
        editor::{Editor, Placing, placing_board, starting_from},
        squares::{Plan, Square},
    },
    i18n::{fen_error, tr},
    ui::widgets::{Styled, choice_button, stacked, toggles},
};

const TABLE: Table = Table { cell: 32.0, near: Colour::Red, scale: 1.0 };

pub struct CoTuongEditor {
    root: gtk::Box,
    settings: BoardSettings,
    pieces: Rc<Pieces>,
    movers: [gtk::ToggleButton; 2],
}

struct Pieces {
    layout: Cell<Layout>,
    look: Look,
    palette: Vec<(Piece, gtk::ToggleButton)>,
}

impl CoTuongEditor {
    pub fn new(game: &BoardGame, look: Look) -> Self {
        let layout = if let Position::CoTuong(board) = &game.position { *board.layout() } else { Layout::default() };
        let grid = gtk::Grid::builder().row_spacing(2).column_spacing(2).build().centred();
        let mut palette: Vec<(Piece, gtk::ToggleButton)> = Vec::new();
        for (column, colour) in (0..).zip(Colour::BOTH) {
            for (row, kind) in (0..).zip(Kind::ALL.into_iter().rev()) {
                let button = piece_button(Piece::new(colour, kind), look);
                button.set_group(palette.first().map(|(_, first)| first));
                button.set_active(palette.is_empty());
                grid.attach(&button, column, row, 1, 1);
                palette.push((Piece::new(colour, kind), button));
            }
        }
        let pieces = Rc::new(Pieces { layout: layout.into(), look, palette });
        let size = ((WIDTH * TABLE.cell).round() as i32, (HEIGHT * TABLE.cell).round() as i32);
        let (board, refresh) = placing_board(&tr!("co-tuong-board"), &pieces, size);
        let (mover_bar, movers) =
            toggles(Colour::BOTH.map(|colour| tr!("colour-to-move", colour = words::colour(colour, look))));
        movers[layout.mover() as usize].set_active(true);
        let clear = gtk::Button::with_label(&tr!("set-up-clear"));
        let cleared = Rc::downgrade(&pieces);
        clear.connect_clicked(move |_| {
            cleared.upgrade().inspect(|pieces| pieces.layout.update(generals_of));
            refresh();
        });
        let root = stacked!(Vertical, 6; stacked!(Horizontal, 6; mover_bar.wide(), clear), stacked!(Horizontal, 10; grid.middle(), board));
        Self { root, settings: game.record.settings, pieces, movers }
    }
}

/// A cleared board keeps them, since no position is without.
fn generals_of(layout: Layout) -> Layout {
    let others =
        layout.occupied().iter().filter(|&point| layout.piece(point).is_some_and(|piece| piece.kind != Kind::General));
    others.fold(layout, |layout, point| layout.with(point, None))
}

fn piece_button(piece: Piece, look: Look) -> gtk::ToggleButton {
    const SIZE: i32 = 38;
    let face = gtk::DrawingArea::builder().content_width(SIZE).content_height(SIZE).build();
    face.set_draw_func(move |area, cr, width, height| {
        let middle = (f64::from(width) / 2.0, f64::from(height) / 2.0);
        draw_piece(cr, &Pen::new(area), piece, look, middle, SIZE.into()).unwrap_or_default();
    });
    let button = choice_button("").classes(&["flat", "palette"]);
    button.set_child(Some(&face));
    button.named(&words::coloured(piece, look))
}

impl Placing for Pieces {
    fn plan(&self) -> Plan {
        PLAN
    }

    fn draw(&self, area: &gtk::DrawingArea, cr: &cairo::Context) -> Drawn {
        TABLE.draw(cr)?;
        Scene { layout: self.layout.get(), look: self.look, ..Scene::default() }.draw(cr, &Pen::new(area), TABLE)
    }

    fn name(&self, square: Square) -> String {
        let Some(point) = TABLE.point_in(square) else { return String::new() };
        let holds =
            self.layout.get().piece(point).map_or_else(|| tr!("cell-empty"), |piece| words::coloured(piece, self.look));
        format!("{point}: {holds}")
    }

    /// A piece that is pressed is taken off, and a general that is put down leaves its old point.
    fn press(&self, square: Square) {
        let Some(point) = TABLE.point_in(square) else { return };
        let mut layout = self.layout.get();
        let chosen = self.palette.iter().find(|(_, button)| button.is_active()).map(|(piece, _)| *piece);
        let piece = chosen.filter(|_| layout.piece(point).is_none());
        if let Some(old) =
            piece.filter(|piece| piece.kind == Kind::General).and_then(|piece| layout.general(piece.colour))
        {
            layout = layout.with(old, None);
        }
        self.layout.set(layout.with(point, piece));
    }
}

impl Editor for CoTuongEditor {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn record(&self) -> Result<Record, String> {
        let mover = Colour::BOTH[usize::from(self.movers[1].is_active())];
        let layout =
            self.pieces.layout.get().to_move(mover).map_err(|error| tr!("set-up-refused", why = fen_error(error)))?;
        if layout.is_diagram() {
            return Err(tr!("set-up-in-check"));
        }
        starting_from(self.settings, layout.to_string())
    }
}
