//! The Caro board.

use std::{cell::RefCell, rc::Rc};

use gtk::{
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::{
    games::{Position, caro::Cell},
    rules::Side,
};
use hoilang_model::{BoardGame, Profile};
use hoilang_sound::Effect;

use super::{MARKS, sheet::Sheet};
use crate::{
    client::{Announce, Client, Done, Intent, Intents, PlaySound},
    games::{
        drawing::{animate, canvas, with_squares},
        entry::{PlayMove, TurnBoard},
        squares::Squares,
    },
    i18n::tr,
    ui::widgets::{Styled, Tick, label, show_text, stacked},
};

const GROW_MS: u32 = 160;

pub struct CaroBoard(Rc<Parts>);

struct Parts {
    root: gtk::Overlay,
    tools: gtk::Box,
    next: gtk::Label,
    numbers: Tick,
    area: gtk::DrawingArea,
    squares: Squares,
    intents: Intents,
    play: PlayMove,
    sheet: RefCell<Option<Sheet>>,
    growth: RefCell<Option<adw::TimedAnimation>>,
}

#[derive(Clone)]
struct ShowNumbers(bool);

impl Intent for ShowNumbers {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.save(move |profile| profile.caro_numbers = self.0);
        Ok(())
    }
}

impl CaroBoard {
    pub fn new(intents: &Intents, play: PlayMove) -> Self {
        let area = canvas();
        let squares = Squares::new(&tr!("caro-board"));
        let next = label("", &["turn"]).middle();
        let numbers = Tick::new(&tr!("move-numbers"), &tr!("move-numbers-hint"), intents, ShowNumbers);
        let parts = Rc::new(Parts {
            root: with_squares(&area, &squares),
            tools: stacked!(Horizontal, 6; next, gtk::Box::default().wide(), numbers.root),
            next,
            numbers,
            area,
            squares,
            intents: intents.clone(),
            play,
            sheet: None.into(),
            growth: None.into(),
        });
        parts.area.set_draw_func(clone!(
            #[weak]
            parts,
            move |_, cr, width, _| {
                let grown = parts.growth.borrow().as_ref().map_or(1.0, adw::prelude::AnimationExt::value);
                for sheet in parts.sheet.borrow().iter() {
                    sheet.draw(cr, width.into(), grown).unwrap_or_default();
                }
            }
        ));
        let motion = gtk::EventControllerMotion::new();
        let click = gtk::GestureClick::new();
        motion.connect_motion(clone!(
            #[weak]
            parts,
            move |_, x, y| parts.hover(parts.cell_at((x, y)))
        ));
        motion.connect_leave(clone!(
            #[weak]
            parts,
            move |_| parts.hover(None)
        ));
        click.connect_pressed(clone!(
            #[weak]
            parts,
            move |_, presses, x, y| {
                if let Some(cell) = parts.cell_at((x, y)) {
                    parts.press(cell, presses == 1);
                }
            }
        ));
        parts.area.add_controller(motion);
        parts.area.add_controller(click);
        parts.squares.connect_pressed(clone!(
            #[weak]
            parts,
            move |(x, y)| parts.press(Cell::new(x, y), true)
        ));
        Self(parts)
    }
}

impl Parts {
    fn cell_at(&self, point: (f64, f64)) -> Option<Cell> {
        self.sheet.borrow().as_ref()?.cell_at(point, self.area.width().into())
    }

    fn hover(&self, cell: Option<Cell>) {
        if self.sheet.borrow_mut().as_mut().is_some_and(|sheet| std::mem::replace(&mut sheet.hovered, cell) != cell) {
            self.area.queue_draw();
        }
    }

    /// The second half of a double click is not `meant`, and is no mistake to be told of.
    fn press(&self, cell: Cell, meant: bool) {
        self.squares.move_to((cell.x, cell.y));
        self.squares.take_focus();
        match &*self.sheet.borrow() {
            Some(sheet) if sheet.takes(cell) => (self.play)(cell.to_string()),
            Some(sheet) if sheet.playable && meant => {
                self.intents.send(PlaySound(Effect::Illegal));
                self.intents.send(Announce(tr!("illegal-move", why = tr!("move-taken"))));
            }
            _ => {}
        }
    }
}

impl TurnBoard for CaroBoard {
    fn root(&self) -> gtk::Widget {
        self.0.root.clone().upcast()
    }

    fn ratio(&self) -> f64 {
        1.0
    }

    fn tools(&self) -> gtk::Widget {
        self.0.tools.clone().upcast()
    }

    fn show(&self, game: &BoardGame, profile: &Profile) {
        let parts = &self.0;
        let Position::Caro(board) = &game.position else { return };
        let mover = game.verdict().is_none().then(|| board.mover());
        show_text(&parts.next, mover.map(|side| tr!("next-mark", mark = MARKS[side.index()])));
        parts.next.set_css_classes(&["turn", "on", if mover == Some(Side::First) { "blue" } else { "red" }]);
        parts.numbers.show(profile.caro_numbers);
        let numbered = game.record.moves[..game.record.ply].iter().filter(|_| profile.caro_numbers);
        let sheet = Sheet {
            numbered: numbered.filter_map(|text| text.parse().ok()).collect(),
            board: board.clone(),
            last: game.record.moves[..game.record.ply].last().and_then(|text| text.parse().ok()),
            pending: game.pending_in_sight().and_then(|text| text.parse().ok()),
            hint: game.suggested(),
            playable: game.can_move(),
            hovered: parts.sheet.borrow().as_ref().and_then(|sheet| sheet.hovered),
        };
        let before = parts.sheet.replace(Some(sheet.clone()));
        if before.as_ref() != Some(&sheet) {
            parts.area.queue_draw();
        }
        if before.as_ref().is_none_or(|before| before.board != sheet.board) {
            parts.squares.show(sheet.plan(), |(x, y)| {
                let cell = Cell::new(x, y);
                let holds = board.mark(cell).map(|side| MARKS[side.index()].to_owned());
                format!("{}: {}", cell.name(), holds.unwrap_or_else(|| tr!("cell-empty")))
            });
        }
        // A mark that was pending is in sight already.
        if before
            .zip(sheet.last)
            .is_some_and(|(before, last)| before.board.mark(last).is_none() && before.pending != Some(last))
        {
            let area = parts.area.clone();
            parts.growth.replace(Some(animate(&parts.area, GROW_MS, move |_| area.queue_draw())));
        }
    }

    fn take_focus(&self) {
        self.0.squares.take_focus();
    }
}
