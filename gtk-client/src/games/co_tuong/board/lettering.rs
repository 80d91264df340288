//! The words on the board and the pieces, in whatever fonts this desktop has.

use std::cell::OnceCell;

use gtk::{cairo, pango, prelude::*};
use hoilang_common::games::co_tuong::{Colour, Kind, Piece};

use super::table::Spot;

/// Every character that the board, the pieces and the Chinese notation use.
const CHARACTERS: &str = "帥將仕士相象傌馬俥車炮砲兵卒楚河漢界帅将车马前中后进退平一二三四五六七八九";

thread_local! {
    static HAS_CHARACTERS: OnceCell<bool> = const { OnceCell::new() };
}

/// Whether a font here can draw the Chinese characters.
pub fn has_characters() -> bool {
    let covered = || gtk::Label::new(None).create_pango_layout(Some(CHARACTERS)).unknown_glyphs_count() == 0;
    HAS_CHARACTERS.with(|known| *known.get_or_init(covered))
}

pub fn character(Piece { colour, kind, .. }: Piece) -> &'static str {
    let [red, black] = match kind {
        Kind::General => ["帥", "將"],
        Kind::Advisor => ["仕", "士"],
        Kind::Elephant => ["相", "象"],
        Kind::Horse => ["傌", "馬"],
        Kind::Chariot => ["俥", "車"],
        Kind::Cannon => ["炮", "砲"],
        Kind::Soldier => ["兵", "卒"],
    };
    if colour == Colour::Red { red } else { black }
}

/// The Vietnamese name, which stands on the piece in every language.
pub fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::General => "Tướng",
        Kind::Advisor => "Sĩ",
        Kind::Elephant => "Tượng",
        Kind::Horse => "Mã",
        Kind::Chariot => "Xe",
        Kind::Cannon => "Pháo",
        Kind::Soldier => "Tốt",
    }
}

pub struct Pen {
    layout: pango::Layout,
}

impl Pen {
    pub fn new(widget: &impl IsA<gtk::Widget>) -> Self {
        Self { layout: widget.create_pango_layout(None) }
    }

    /// Writes text of this height, centred on a spot.
    pub fn write(&self, cr: &cairo::Context, text: &str, spot: Spot, size: f64) {
        self.write_within(cr, text, spot, size, f64::INFINITY);
    }

    /// The same, narrowed if it would be wider than `room`.
    pub fn write_within(&self, cr: &cairo::Context, text: &str, (x, y): Spot, size: f64, room: f64) {
        let is_chinese = text.starts_with(|first: char| first >= '一');
        let mut font = pango::FontDescription::from_string(if is_chinese { "serif bold" } else { "sans-serif bold" });
        font.set_absolute_size(size.max(1.0) * f64::from(pango::SCALE));
        self.layout.set_font_description(Some(&font));
        self.layout.set_text(text);
        let units = |length: i32| f64::from(length) / f64::from(pango::SCALE);
        let (ink, _) = self.layout.extents();
        // Words are centred by their capitals, so that accents and tails do not move them off one line.
        let middle = if is_chinese {
            units(2 * ink.y() + ink.height()) / 2.0
        } else {
            units(self.layout.baseline()) - 0.35 * size
        };
        let matrix = cr.matrix();
        cr.translate(x, y);
        cr.scale((room / units(ink.width().max(1))).min(1.0), 1.0);
        cr.move_to(-units(2 * ink.x() + ink.width()) / 2.0, -middle);
        pangocairo::functions::show_layout(cr, &self.layout);
        cr.new_path();
        cr.set_matrix(matrix);
    }
}
