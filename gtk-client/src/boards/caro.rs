//! The Caro board: squared paper, a blue X and a red O.

use std::{cell::RefCell, f64::consts::TAU, rc::Rc};

use gtk::{
    cairo,
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::{
    caro::{Board, Cell},
    turn::{Position, Side},
};

use super::{Drawn, TurnBoard, draw_number, set_colour};
use crate::{
    i18n::tr,
    intent::{BoardIntent, Intents},
    model::BoardGame,
    profile::Profile,
};

/// The paper's margins, in cells: before the grid for the coordinates, and after it.
const MARGINS: (f64, f64) = (1.0, 0.4);

pub struct CaroBoard {
    frame: gtk::AspectFrame,
    area: gtk::DrawingArea,
    sheet: Rc<RefCell<Option<Sheet>>>,
}

/// All that is drawn.
#[derive(Clone, PartialEq)]
struct Sheet {
    board: Board,
    last: Option<Cell>,
    pending: Option<Cell>,
    hint: Option<Cell>,
    playable: bool,
    hovered: Option<Cell>,
}

impl CaroBoard {
    pub fn new(intents: &Intents) -> Self {
        let area = gtk::DrawingArea::builder()
            .accessible_role(gtk::AccessibleRole::Img)
            .css_classes(["sheet"])
            .overflow(gtk::Overflow::Hidden)
            .build();
        area.update_property(&[gtk::accessible::Property::Label(&tr!("caro-board"))]);
        let sheet = Rc::new(RefCell::new(None::<Sheet>));
        area.set_draw_func(clone!(
            #[strong]
            sheet,
            move |_, cr, width, _| {
                sheet.borrow().iter().for_each(|sheet| sheet.draw(cr, width.into()).unwrap_or_default());
            }
        ));

        let hover = clone!(
            #[strong]
            sheet,
            #[weak]
            area,
            move |point: Option<(f64, f64)>| {
                if let Some(sheet) = &mut *sheet.borrow_mut() {
                    let cell = point.and_then(|point| sheet.cell_at(point, area.width().into()));
                    if std::mem::replace(&mut sheet.hovered, cell) != cell {
                        area.queue_draw();
                    }
                }
            }
        );
        let motion = gtk::EventControllerMotion::new();
        motion.connect_motion(clone!(
            #[strong]
            hover,
            move |_, x, y| hover(Some((x, y)))
        ));
        motion.connect_leave(move |_| hover(None));
        area.add_controller(motion);

        let click = gtk::GestureClick::new();
        click.connect_pressed(clone!(
            #[strong]
            sheet,
            #[strong]
            intents,
            #[weak]
            area,
            move |_, _, x, y| {
                let free = sheet
                    .borrow()
                    .as_ref()
                    .and_then(|sheet| sheet.cell_at((x, y), area.width().into()).filter(|&cell| sheet.takes(cell)));
                free.inspect(|cell| intents.send(BoardIntent::Play(cell.to_string())));
            }
        ));
        area.add_controller(click);
        let frame =
            gtk::AspectFrame::builder().child(&area).ratio(1.0).obey_child(false).hexpand(true).vexpand(true).build();
        Self { frame, area, sheet }
    }
}

impl TurnBoard for CaroBoard {
    fn root(&self) -> gtk::Widget {
        self.frame.clone().upcast()
    }

    fn show(&self, game: &BoardGame, _: &Profile) {
        let Position::Caro(board) = &game.position else { return };
        let mut shown = self.sheet.borrow_mut();
        let sheet = Some(Sheet {
            board: board.clone(),
            last: game.record.moves[..game.record.ply].last().and_then(|text| text.parse().ok()),
            pending: game.pending_in_sight().and_then(|text| text.parse().ok()),
            hint: game.hint.as_ref().and_then(|text| text.parse().ok()),
            playable: game.can_move(),
            hovered: shown.as_ref().and_then(|sheet| sheet.hovered),
        });
        if *shown != sheet {
            *shown = sheet;
            self.area.queue_draw();
        }
    }
}

impl Sheet {
    fn cell_side(&self, width: f64) -> f64 {
        width / (f64::from(self.board.options().size()) + MARGINS.0 + MARGINS.1)
    }

    fn cell_at(&self, (x, y): (f64, f64), width: f64) -> Option<Cell> {
        let index = |along: f64| {
            let cells = along / self.cell_side(width) - MARGINS.0;
            (0.0..f64::from(self.board.options().size())).contains(&cells).then_some(cells as u8)
        };
        Some(Cell::new(index(x)?, index(y)?))
    }

    fn takes(&self, cell: Cell) -> bool {
        self.playable && self.board.mark(cell).is_none()
    }

    fn draw(&self, cr: &cairo::Context, width: f64) -> Drawn {
        let (side, size) = (self.cell_side(width), self.board.options().size());
        // Lines fall on whole pixels, so that they are all equally thin.
        let line = |index: u8| ((f64::from(index) + MARGINS.0) * side).floor() + 0.5;
        let centre = |cell: Cell| ((line(cell.x) + line(cell.x + 1)) / 2.0, (line(cell.y) + line(cell.y + 1)) / 2.0);
        set_colour(cr, 0xfffef8, 1.0);
        cr.paint()?;
        for (cell, colour) in [(self.last, 0xf2b72e), (self.hint, 0x24756b)] {
            let Some(cell) = cell else { continue };
            set_colour(cr, colour, 0.5);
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
            let font = (side * 0.42).min(15.0);
            draw_number(cr, index, (along, side * 0.55), font)?;
            draw_number(cr, index, (side * 0.5, along), font)?;
        }

        cr.set_line_cap(cairo::LineCap::Round);
        let marks = self.board.cells().filter_map(|cell| Some((cell, self.board.mark(cell)?, 1.0)));
        let ghost = self
            .pending
            .map(|cell| (cell, 0.55))
            .or(self.hovered.filter(|&cell| self.takes(cell)).map(|cell| (cell, 0.3)));
        for (cell, owner, alpha) in marks.chain(ghost.map(|(cell, alpha)| (cell, self.board.mover(), alpha))) {
            draw_mark(cr, owner, centre(cell), side, alpha)?;
        }
        if let Some((x, y)) = self.pending.map(centre) {
            set_colour(cr, 0x3a2a18, 1.0);
            cr.set_line_width(1.5);
            cr.set_dash(&[3.0, 4.0], 0.0);
            cr.rectangle(x - side / 2.0, y - side / 2.0, side, side);
            cr.stroke()?;
            cr.set_dash(&[], 0.0);
        }
        if let Some([(x, y), (to_x, to_y)]) = self.board.winning_line().map(|ends| ends.map(centre)) {
            let beyond = 0.45 * side / (to_x - x).hypot(to_y - y);
            set_colour(cr, 0x3a2a18, 0.85);
            cr.set_line_width(side * 0.13);
            cr.move_to(x - (to_x - x) * beyond, y - (to_y - y) * beyond);
            cr.line_to(to_x + (to_x - x) * beyond, to_y + (to_y - y) * beyond);
            cr.stroke()?;
        }
        Ok(())
    }
}

fn draw_mark(cr: &cairo::Context, owner: Side, (x, y): (f64, f64), side: f64, alpha: f64) -> Drawn {
    if owner == Side::First {
        let arm = side * 0.25;
        set_colour(cr, 0x1c56b5, alpha);
        cr.set_line_width(side * 0.16);
        for slope in [arm, -arm] {
            cr.move_to(x - arm, y - slope);
            cr.line_to(x + arm, y + slope);
        }
    } else {
        set_colour(cr, 0xcf3326, alpha);
        cr.set_line_width(side * 0.13);
        cr.arc(x, y, side * 0.29, 0.0, TAU);
    }
    cr.stroke()
}
