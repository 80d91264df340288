//! Small pictures on a board that is drawn with cairo.

use std::{cell::RefCell, collections::HashMap};

use gtk::cairo;

use super::{Art, surface};

/// When there are more than this, as after much resizing, they are dropped.
const MOST_STAMPS: usize = 150;
/// Cairo does not know how dense the screen is while a widget draws, so a stamp has pixels for 200%.
const DENSITY: f64 = 2.0;

thread_local! {
    static STAMPS: RefCell<HashMap<(Art, u32), cairo::ImageSurface>> = RefCell::default();
}

impl Art {
    /// Paints a square picture of this side, centred on a point and turned by some radians.
    pub fn stamp(self, cr: &cairo::Context, (x, y): (f64, f64), side: f64, turn: f64) -> Result<(), cairo::Error> {
        let pixels = (cr.user_to_device_distance(side, 0.0)?.0.abs() * DENSITY).ceil() as u32;
        let Some(surface) = self.surface(pixels) else { return Ok(()) };
        let pixels = f64::from(pixels);
        cr.save()?;
        cr.translate(x, y);
        cr.rotate(turn);
        cr.scale(side / pixels, side / pixels);
        cr.set_source_surface(surface, -pixels / 2.0, -pixels / 2.0)?;
        cr.source().set_filter(cairo::Filter::Bilinear);
        cr.paint()?;
        cr.restore()
    }

    fn surface(self, pixels: u32) -> Option<cairo::ImageSurface> {
        STAMPS.with_borrow_mut(|stamps| {
            if !stamps.contains_key(&(self, pixels)) {
                if stamps.len() >= MOST_STAMPS {
                    stamps.clear();
                }
                stamps.insert((self, pixels), surface((self, 0, pixels, pixels))?);
            }
            stamps.get(&(self, pixels)).cloned()
        })
    }
}
