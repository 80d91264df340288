//! The Cờ tướng board.

mod bar;
mod captures;
mod editor;
mod hand;
mod lettering;
mod naming;
mod scene;
mod table;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Instant,
};

use bar::Bar;
use captures::Captures;
pub use editor::CoTuongEditor;
use gtk::{cairo, glib, prelude::*};
use hand::Grip;
use hoilang_common::games::{
    Options, Position,
    co_tuong::{Board, Colour, Layout, Move, Point},
};
use hoilang_model::{BoardGame, Look, Profile};
use lettering::Pen;
use scene::Scene;
use table::{HEIGHT, Table, WIDTH};

use crate::{
    client::Intents,
    games::{
        drawing::{Drawn, canvas, fit, with_squares},
        entry::{PlayMove, TurnBoard},
        squares::Squares,
    },
    i18n::tr,
    ui::widgets::*,
};

pub struct CoTuongBoard {
    root: gtk::Overlay,
    /// The far player's, and the near one's.
    captures: [Captures; 2],
    bar: Bar,
    state: Rc<State>,
}

struct State {
    area: gtk::DrawingArea,
    squares: Squares,
    intents: Intents,
    play: PlayMove,
    scene: Cell<Scene>,
    /// The colour whose pieces can be picked up, for a move or a premove.
    in_hand: Cell<Option<Colour>>,
    grip: Cell<Option<Grip>>,
    glide: RefCell<Option<adw::TimedAnimation>>,
    /// The move that was last dragged here, whose piece has made its journey already.
    dragged: Cell<Option<Move>>,
    /// The colour that is drawn at the bottom.
    near: Cell<Colour>,
}

/// The player's choices, as far as this desktop's fonts can show them.
pub fn usable(look: Look) -> Look {
    if lettering::has_characters() { look } else { look.without_characters() }
}

impl CoTuongBoard {
    pub fn new(intents: &Intents, play: PlayMove) -> Self {
        let area = canvas();
        let squares = Squares::new(&tr!("co-tuong-board"));
        let root = with_squares(&area, &squares);
        let state = Rc::new(State {
            area,
            squares,
            glide: None.into(),
            dragged: None.into(),
            intents: intents.clone(),
            play,
            scene: Cell::default(),
            in_hand: None.into(),
            grip: None.into(),

            near: Colour::Red.into(),
        });
        state.area.set_draw_func(glib::clone!(
            #[weak]
            state,
            move |area, cr, _, _| {
                let scene = state.scene.get();
                let table = state.table();
                let pen = Pen::new(area);
                table.draw(cr).unwrap_or_default();
                table.label(cr, &pen, scene.look);
                scene.draw(cr, &pen, table).unwrap_or_default();
            }
        ));
        state.name_points();
        state.listen();
        Self { root, captures: [Captures::new(), Captures::new()], bar: Bar::new(intents), state }
    }
}

impl State {
    fn table(&self) -> Table {
        let cell = f64::from(self.area.width()) / WIDTH;
        let scale = self.area.scale_factor().into();
        Table { cell, near: self.near.get(), scale }
    }

    fn change(&self, change: impl FnOnce(&mut Scene)) {
        let mut scene = self.scene.get();
        change(&mut scene);
        let before = self.scene.replace(scene);
        if before != scene {
            self.area.queue_draw();
        }
        if (before.layout, before.chosen, before.look) != (scene.layout, scene.chosen, scene.look) {
            self.name_points();
        }
    }

    fn turn_to(&self, near: Colour) {
        self.near.set(near);
        self.name_points();
        self.area.queue_draw();
    }
}

impl TurnBoard for CoTuongBoard {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn ratio(&self) -> f64 {
        WIDTH / HEIGHT
    }

    fn tools(&self) -> gtk::Widget {
        self.bar.root.clone().upcast()
    }

    fn captures(&self) -> Option<[gtk::Widget; 2]> {
        Some(self.captures.each_ref().map(|captures| captures.root.clone().upcast()))
    }

    fn is_holding(&self) -> bool {
        self.state.scene.get().chosen.is_some()
    }

    fn show(&self, game: &BoardGame, profile: &Profile) {
        let (Position::CoTuong(board), Options::CoTuong(options)) = (&game.position, game.record.settings.options)
        else {
            return;
        };
        let state = &self.state;
        let look = usable(profile.co_tuong);
        let pending = game.pending_in_sight().and_then(|text| text.parse().ok());
        let layout = pending.map_or(*board.layout(), |next| board.layout().after(next));
        let in_hand = match game.can_move() {
            true => Some(layout.mover()),
            false => game.can_premove().then(|| layout.mover().other()),
        };
        let Scene { layout: before, chosen, .. } = state.scene.get();
        // A piece that was picked up for a premove stays in the hand as the other side moves.
        let is_kept = state.in_hand.replace(in_hand) == in_hand && layout.mover() != before.mover();
        let is_there = chosen.zip(in_hand).is_some_and(|(point, colour)| layout.army(colour).has(point));
        if !is_there || (layout != before && !is_kept) {
            state.let_go();
        }
        let last = pending.or(board.last_move());
        state.change(|scene| {
            scene.layout = layout;
            scene.last = last;
            scene.look = look;
        });
        if before != layout {
            let slid = last.filter(|&last| {
                state.dragged.take() != Some(last) && before.allows(last).is_ok() && before.after(last) == layout
            });
            state.glide(slid.map(|last| (last.to, state.table().spot(last.from))));
        }
        state.change(|scene| {
            scene.hint = game.suggested();
            scene.premove = game.premove.as_ref().and_then(|text| text.parse().ok());
        });
        let near = options.colour_of(game.near_side());
        if state.near.get() != near {
            state.turn_to(near);
        }
        for (captures, lost_by) in self.captures.iter().zip([near, near.other()]) {
            captures.show(lost_by, &options.start(), &layout, look);
        }
        let mover = game.verdict().is_none().then(|| board.layout().mover());
        let seconds = Some(game.times_in_sight(Instant::now()).0.as_secs()).filter(|&seconds| seconds > 0 || game.live);
        self.bar.show(mover, seconds, look);
    }

    fn take_focus(&self) {
        self.state.squares.take_focus();
    }
}

/// The five by five points around `centre`, with the moves of the piece on `chosen` marked.
pub fn diagram(title: &str, layout: Layout, centre: Point, chosen: Option<Point>, look: Look) -> gtk::Widget {
    const CELL: i32 = 34;
    let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).overflow(gtk::Overflow::Hidden);
    let area = area.build().classes(&["sheet"]).named(title).middle();
    area.set_size_request(5 * CELL + 6, 5 * CELL + 6);
    let scene = Scene { layout, chosen, look: usable(look), ..Scene::default() };
    area.set_draw_func(move |area, cr, width, height| {
        let table = Table { cell: CELL.into(), near: Colour::Red, scale: area.scale_factor().into() };
        let (x, y) = table.spot(centre);
        cr.translate((f64::from(width) / 2.0 - x).round(), (f64::from(height) / 2.0 - y).round());
        table.draw(cr).and_then(|()| scene.draw(cr, &Pen::new(area), table)).unwrap_or_default();
    });
    area.upcast()
}

pub fn sketch(area: &gtk::DrawingArea, cr: &cairo::Context, board: &Board, look: Look) -> Drawn {
    let table = table::Table { cell: 40.0, near: Colour::Red, scale: 1.0 };
    fit(cr, area, (table::WIDTH * table.cell, table::HEIGHT * table.cell));
    table.draw(cr)?;
    Scene { layout: *board.layout(), last: board.last_move(), look, ..Scene::default() }.draw(
        cr,
        &Pen::new(area),
        table,
    )
}
