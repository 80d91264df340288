//! All of a round's running boards at once. A click watches one.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use hoilang_common::{
    api::{Contest, RunningBoard},
    games::{BoardSettings, Options, Position},
};
use hoilang_model::{Look, Profile};

use super::ContestIntent;
use crate::{
    client::Intents,
    games,
    i18n::tr,
    ui::{rows::RowButton, widgets::*},
};

const IN_A_ROW: usize = 3;
const MOST_PROJECTED: usize = 18;

pub struct Boards {
    pub root: gtk::Grid,
    /// Whether they share the room that there is. Otherwise they scroll.
    fits: bool,
    tiles: RefCell<Vec<Tile>>,
    shown: RefCell<Vec<RunningBoard>>,
    intents: Intents,
}

struct Tile {
    button: RowButton,
    /// The far one, and the near one.
    names: [PersonLabel; 2],
    area: gtk::DrawingArea,
    drawn: Rc<RefCell<Option<(Options, Position, Look)>>>,
}

impl Boards {
    pub fn new(intents: &Intents, fits: bool) -> Self {
        let root = gtk::Grid::builder().column_homogeneous(true).row_homogeneous(true).column_spacing(6).row_spacing(6);
        let root = root.valign(if fits { gtk::Align::Fill } else { gtk::Align::Start }).vexpand(true).build();
        Self { root, fits, tiles: RefCell::default(), shown: RefCell::default(), intents: intents.clone() }
    }

    pub fn show(&self, contest: &Contest, boards: &[RunningBoard], profile: &Profile) {
        let boards = &boards[..boards.len().min(if self.fits { MOST_PROJECTED } else { usize::MAX })];
        let settings = BoardSettings::of(contest.summary.game).and_then(|usual| usual.merged(&contest.settings).ok());
        let Some(settings) = settings.filter(|_| *self.shown.borrow() != boards) else { return };
        let mut tiles = self.tiles.borrow_mut();
        if tiles.len() != boards.len() {
            for tile in tiles.drain(..) {
                self.root.remove(&tile.button.button);
            }
            let across = if self.fits {
                (1..).find(|across| across * across >= 3 * boards.len() / 2).unwrap_or(1)
            } else {
                IN_A_ROW
            };
            for nth in 0..boards.len() {
                tiles.push(Tile::new(&self.intents, self.fits));
                self.root.attach(&tiles[nth].button.button, (nth % across) as i32, (nth / across) as i32, 1, 1);
            }
        }
        for (tile, board) in tiles.iter().zip(boards) {
            tile.show(board, settings.options, games::look(profile));
        }
        self.shown.replace(boards.to_vec());
    }
}

impl Tile {
    fn new(intents: &Intents, fits: bool) -> Self {
        let names = [(); 2].map(|()| PersonLabel::new(&["small"]).aligned(0.5));
        let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation);
        let area = area.content_height(if fits { 0 } else { 170 }).vexpand(true).build();
        let drawn = Rc::<RefCell<Option<(Options, Position, Look)>>>::default();
        let sketched = drawn.clone();
        area.set_draw_func(move |area, cr, _, _| {
            for (options, position, look) in sketched.borrow().iter() {
                games::board(options.game()).map(|ui| ui.sketch(area, cr, position, *look));
            }
        });
        let face = stacked!(Vertical, 2; names[0], area, names[1]);
        let button = RowButton::new(gtk::Button::builder().child(&face).build().classes(&["card", "tile"]), intents);
        Self { button, names, area, drawn }
    }

    fn show(&self, RunningBoard { pairing, moves }: &RunningBoard, options: Options, look: Look) {
        let second = pairing.second.as_deref().unwrap_or_default();
        for (label, (name, ply)) in self.names.iter().zip([(second, 1), (&pairing.first, 0)]) {
            label.set_text(name);
            set_class(label, "to-move", moves.len() % 2 == ply);
        }
        if let Some(room) = pairing.room {
            self.button
                .aim(ContestIntent::Watch(room), &tr!("watch-named", name = format!("{} – {second}", pairing.first)));
        }
        self.drawn.replace(Position::after(options, moves).ok().map(|position| (options, position, look)));
        self.area.queue_draw();
    }
}
