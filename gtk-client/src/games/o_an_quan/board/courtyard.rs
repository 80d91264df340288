//! The Ô ăn quan board as a picture: chalk lines on a tiled courtyard, and pebbles.

use std::f64::consts::{FRAC_PI_2, TAU};

use gtk::cairo::{self, Context};
use hoilang_common::{
    games::o_an_quan::{Holding, PITS, Sowing, Stones},
    rules::Side,
};

use crate::{
    games::drawing::{Drawn, draw_number, set_colour},
    ui::art::Art,
};

/// Everything is laid out on a canvas of this size, which is then scaled.
pub const CANVAS: (f64, f64) = (1000.0, 440.0);
const SQUARE: (f64, f64) = (136.0, 150.0);
const CORNER: (f64, f64) = (160.0, 70.0);
const ROUND_WIDTH: f64 = 140.0;
const INK: u32 = 0x3a2a18;
const RED: u32 = 0xc8452d;

/// Left, top, width and height.
pub type Area = (f64, f64, f64, f64);

/// Which way round the board is seen: the `near` side's row is at the bottom.
#[derive(Clone, Copy, PartialEq)]
pub struct Outlook {
    pub near: Side,
}

/// What is drawn over the stones.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The pit in focus, and its colour.
    pub lit: Option<(usize, u32)>,
    pub last: Option<Sowing>,
    pub pending: Option<Sowing>,
    /// Sowings whose first handful's end is to be shown.
    pub previews: Vec<Sowing>,
    /// The hand, on its way from one pit to another, and how far it has come.
    pub hand: Option<(usize, usize, f64)>,
}

impl Outlook {
    /// A pit's place on the screen: 0 is the left half-round, and 1 to 5 the bottom row.
    fn place(self, pit: usize) -> usize {
        (pit + self.near.index() * PITS / 2) % PITS
    }

    pub fn is_near(self, pit: usize) -> bool {
        self.place(pit) < PITS / 2
    }

    /// The sowing that goes right or left from a pit, as the player sees it.
    pub fn sowing(self, pit: usize, rightwards: bool) -> Sowing {
        Sowing::new(pit, rightwards == self.is_near(pit))
    }

    /// The next pit to the right or left. From a half-round that is in the bottom row, and past it there is none.
    pub fn beside(self, pit: usize, rightwards: bool) -> usize {
        match (self.place(pit), rightwards) {
            (0, false) | (6, true) => pit,
            (6, false) => (pit + PITS - 1) % PITS,
            _ => self.sowing(pit, rightwards).ahead(pit, 1),
        }
    }

    pub fn area(self, pit: usize) -> Area {
        let square = |column: usize, row: f64| {
            (CORNER.0 + SQUARE.0 * column as f64, CORNER.1 + SQUARE.1 * row, SQUARE.0, SQUARE.1)
        };
        match self.place(pit) {
            0 => (CORNER.0 - ROUND_WIDTH, CORNER.1, ROUND_WIDTH, 2.0 * SQUARE.1),
            6 => (CORNER.0 + 5.0 * SQUARE.0, CORNER.1, ROUND_WIDTH, 2.0 * SQUARE.1),
            place @ 1..=5 => square(place - 1, 1.0),
            place => square(11 - place, 0.0),
        }
    }

    /// The strip of courtyard just outside a square pit, where its arrows go.
    pub fn doorstep(self, pit: usize) -> Area {
        let (x, y, width, height) = self.area(pit);
        (x, if self.is_near(pit) { y + height + 8.0 } else { y - 62.0 }, width, 54.0)
    }

    fn centre(self, pit: usize) -> (f64, f64) {
        let (x, y, width, height) = self.area(pit);
        // A half-round's middle lies nearer to its straight side.
        let inwards = if Stones::is_mandarins(pit) { 10.0_f64.copysign(CANVAS.0 / 2.0 - x) } else { 0.0 };
        (x + width / 2.0 + inwards, y + height / 2.0)
    }

    fn outline(self, cr: &Context, pit: usize) -> Drawn {
        let (x, y, width, height) = self.area(pit);
        if !Stones::is_mandarins(pit) {
            cr.rectangle(x, y, width, height);
            return Ok(());
        }
        let left = self.place(pit) == 0;
        cr.save()?;
        cr.translate(if left { x + width } else { x }, y + height / 2.0);
        cr.scale(if left { -width } else { width }, height / 2.0);
        cr.new_sub_path();
        cr.arc(0.0, 0.0, 1.0, -FRAC_PI_2, FRAC_PI_2);
        cr.close_path();
        cr.restore()
    }

    pub fn draw(self, cr: &Context, stones: &Stones, marks: &Marks) -> Drawn {
        draw_ground(cr)?;
        cr.set_line_join(cairo::LineJoin::Round);
        cr.set_line_cap(cairo::LineCap::Round);
        for pit in 0..PITS {
            self.outline(cr, pit)?;
            set_colour(cr, marks.lit.filter(|&(lit, _)| lit == pit).map_or(0xfbe9b0, |(_, colour)| colour), 1.0);
            cr.fill()?;
        }
        (0..PITS).try_for_each(|pit| self.outline(cr, pit))?;
        set_colour(cr, 0x8a5414, 1.0);
        cr.set_line_width(4.0);
        cr.stroke()?;
        (0..PITS).try_for_each(|pit| self.draw_pit(cr, pit, stones))?;

        for (sowing, colour, dashes) in [(marks.last, 0x8a5414, &[][..]), (marks.pending, INK, &[2.0, 10.0])] {
            if let Some(sowing) = sowing {
                let (x, y, width, height) = self.doorstep(sowing.pit);
                cr.set_dash(dashes, 0.0);
                draw_arrow(
                    cr,
                    (x + width / 2.0, y + height / 2.0),
                    sowing == self.sowing(sowing.pit, true),
                    30.0,
                    colour,
                )?;
                cr.set_dash(&[], 0.0);
            }
        }
        for &sowing in &marks.previews {
            let end = sowing.ahead(sowing.pit, stones.citizens(sowing.pit).into());
            let (x, y) = self.centre(end);
            set_colour(cr, RED, 1.0);
            cr.set_line_width(4.0);
            cr.arc(x, y, 59.0, 0.0, TAU);
            cr.stroke()?;
            // Six stones end in the same pit either way, so the two arrows sit apart.
            let rightwards = sowing == self.sowing(sowing.pit, true);
            let badge = (x + if rightwards { 19.0 } else { -19.0 }, y - 56.0);
            cr.arc(badge.0, badge.1, 16.0, 0.0, TAU);
            cr.fill()?;
            draw_arrow(cr, badge, rightwards, 9.0, 0xffffff)?;
        }
        marks.hand.map_or(Ok(()), |(from, to, way)| self.draw_hand(cr, stones.in_hand(), from, to, way))
    }

    fn draw_pit(self, cr: &Context, pit: usize, stones: &Stones) -> Drawn {
        let (x, y) = self.centre(pit);
        let count = stones.citizens(pit);
        let (left, top, width, height) = self.area(pit);
        if stones.has_mandarin(pit) {
            let shift = if count > 0 { 48.0 } else { 0.0 };
            Art::Mandarin.stamp(cr, (x, y - shift), 94.0, 0.0)?;
            draw_heap(cr, (x, y + 50.0), count, 44.0, pit)?;
        } else {
            draw_heap(cr, (x, y - 5.0), count, 52.0, pit)?;
        }
        let corner_x = match self.place(pit) {
            6 => left + 20.0,
            _ => left + width - 20.0,
        };
        set_colour(cr, INK, if count == 0 { 0.55 } else { 1.0 });
        draw_number(cr, count, (corner_x, top + height - if Stones::is_mandarins(pit) { 24.0 } else { 19.0 }), 26.0)
    }

    fn draw_hand(self, cr: &Context, count: u8, from: usize, to: usize, way: f64) -> Drawn {
        let [(x, y), (to_x, to_y)] = [from, to].map(|pit| {
            let (x, y) = self.centre(pit);
            (
                x,
                if Stones::is_mandarins(pit) {
                    y - 130.0
                } else if self.is_near(pit) {
                    y + 92.0
                } else {
                    y - 92.0
                },
            )
        });
        let centre = (x + (to_x - x) * way, y + (to_y - y) * way);
        cr.arc(centre.0, centre.1, 44.0, 0.0, TAU);
        set_colour(cr, 0xfffef8, 1.0);
        cr.fill_preserve()?;
        set_colour(cr, RED, 1.0);
        cr.set_line_width(4.0);
        cr.stroke()?;
        draw_heap(cr, centre, count, 35.0, 0)?;
        set_colour(cr, RED, 1.0);
        draw_number(cr, count, (centre.0 + 64.0, centre.1), 28.0)
    }
}

fn draw_ground(cr: &Context) -> Drawn {
    set_colour(cr, 0xf3cd66, 1.0);
    cr.paint()?;
    set_colour(cr, 0xd9a838, 0.45);
    cr.set_line_width(2.0);
    for row in 0..8 {
        for column in 0..10 {
            cr.rectangle(f64::from(column * 110 - row % 2 * 55), f64::from(row * 55), 110.0, 55.0);
        }
    }
    cr.stroke()
}

/// Pebbles on a sunflower's spiral, which keeps them apart and so countable.
fn draw_heap(cr: &Context, (x, y): (f64, f64), count: u8, radius: f64, seed: usize) -> Drawn {
    let gap = (radius / (f64::from(count).sqrt() + 0.6)).min(15.5);
    (0..usize::from(count)).try_for_each(|nth| {
        let angle = nth as f64 * 2.39996 + seed as f64;
        let distance = gap * (nth as f64 + 0.5).sqrt();
        let place = (x + distance * angle.cos(), y + distance * angle.sin());
        Art::Pebble((nth + seed) % 3).stamp(cr, place, gap * 1.85, angle * 1.7)
    })
}

fn draw_arrow(cr: &Context, (x, y): (f64, f64), rightwards: bool, reach: f64, colour: u32) -> Drawn {
    let tip = if rightwards { reach } else { -reach };
    let barb = reach.min(16.0) * 0.7;
    set_colour(cr, colour, 1.0);
    cr.set_line_width(4.0);
    cr.move_to(x - tip, y);
    cr.line_to(x + tip, y);
    cr.move_to(x + tip - barb.copysign(tip), y - barb);
    cr.line_to(x + tip, y);
    cr.line_to(x + tip - barb.copysign(tip), y + barb);
    cr.stroke()
}

/// A side's captures in a row: mandarins first, and then citizens in fives.
pub fn draw_holding(cr: &Context, holding: Holding, width: f64, height: f64) -> Drawn {
    let mandarins = usize::from(holding.mandarins);
    let citizens = usize::from(holding.citizens + holding.gathered);
    let unit = (width / (mandarins + citizens.div_ceil(5)).max(1) as f64).min(height);
    let slot = |nth: usize| (unit * (nth as f64 + 0.5), height / 2.0);
    (0..mandarins).try_for_each(|nth| Art::Mandarin.stamp(cr, slot(nth), unit * 0.95, 0.0))?;
    (0..citizens).try_for_each(|nth| {
        let (x, y) = slot(mandarins + nth / 5);
        let angle = (nth % 5) as f64 * TAU / 5.0;
        Art::Pebble(nth % 3).stamp(
            cr,
            (x + unit * 0.26 * angle.sin(), y - unit * 0.26 * angle.cos()),
            unit * 0.34,
            angle,
        )
    })
}
