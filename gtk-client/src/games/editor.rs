//! What the games share in having a position set up by hand.

use std::rc::Rc;

use gtk::{cairo, glib, prelude::*};
use hoilang_common::{SettingsMap, games::BoardSettings, record::Record};

use super::{
    drawing::{Drawn, canvas, with_squares},
    squares::{Plan, Square, Squares},
};
use crate::ui::widgets::Styled;

pub trait Editor {
    fn root(&self) -> gtk::Widget;

    /// A game that starts from what has been set up, or why none can.
    fn record(&self) -> Result<Record, String>;
}

/// What has been put on a board of squares so far.
pub trait Placing: 'static {
    fn plan(&self) -> Plan;
    fn draw(&self, area: &gtk::DrawingArea, cr: &cairo::Context) -> Drawn;
    fn name(&self, square: Square) -> String;
    fn press(&self, square: Square);
}

/// The board, and what shows it again after a change that was not a press on it.
pub fn placing_board(
    name: &str,
    placing: &Rc<impl Placing>,
    (width, height): (i32, i32),
) -> (gtk::Overlay, impl Fn() + 'static) {
    let area = canvas();
    area.set_size_request(width, height);
    let drawn = placing.clone();
    area.set_draw_func(move |area, cr, _, _| drawn.draw(area, cr).unwrap_or_default());
    let squares = Squares::new(name);
    squares.set_can_target(true);
    let refresh = glib::clone!(
        #[weak]
        area,
        #[weak]
        squares,
        #[strong]
        placing,
        move || {
            squares.show(placing.plan(), |square| placing.name(square));
            area.queue_draw();
        }
    );
    refresh();
    let (pressed, after_press) = (placing.clone(), refresh.clone());
    squares.connect_pressed(move |square| {
        pressed.press(square);
        after_press();
    });
    (with_squares(&area, &squares).centred().middle(), refresh)
}

/// A game under the same rules that starts from the position with this text.
pub fn starting_from(settings: BoardSettings, fen: String) -> Result<Record, String> {
    let changes = SettingsMap::from_iter([("fen".to_owned(), fen.into())]);
    settings.merged(&changes).map(Record::new).map_err(|error| error.to_string())
}
