//! Pictures in a widget's snapshot, kept in the form that the window's renderer draws fastest.

use std::{cell::RefCell, collections::HashMap};

use gtk::{
    cairo, gdk, glib,
    graphene::{Point, Rect},
    gsk,
    prelude::*,
};

use super::{Art, Key, render, surface};
use crate::ui::scaled::Scaled;

/// When the cached pictures hold more pixels than this, as after much resizing, they are dropped.
const CACHE_PIXELS: u32 = 12_000_000;

thread_local! {
    static PICTURES: RefCell<HashMap<Key, Picture>> = RefCell::default();
}

/// Any renderer can draw either.
enum Picture {
    Texture(gdk::Texture),
    /// For the cairo renderer, which converts the whole of every texture at each frame, however little has changed.
    Surface(cairo::ImageSurface),
}

impl Art {
    /// Draws the picture as large as fits in `area`, turned about its centre.
    pub fn draw(self, widget: &impl IsA<gtk::Widget>, snapshot: &gtk::Snapshot, area: Rect, turn: u16) {
        // On whole pixels, a picture is copied rather than resampled.
        let area = Rect::new(area.x().round(), area.y().round(), area.width().round(), area.height().round());
        let density = widget.scale_factor() as f32 * Scaled::factor_around(widget);
        let pixels = |length: f32| (length * density).round() as u32;
        let key = (self, turn, pixels(area.width()), pixels(area.height()));
        PICTURES.with_borrow_mut(|pictures| {
            if !pictures.contains_key(&key) {
                if pictures.keys().map(|(_, _, width, height)| width * height).sum::<u32>() > CACHE_PIXELS {
                    pictures.clear();
                }
                pictures.extend(Picture::new(key, widget).map(|picture| (key, picture)));
            }
            match pictures.get(&key) {
                Some(Picture::Texture(texture)) => snapshot.append_texture(texture, &area),
                Some(Picture::Surface(surface)) => drop(paint(&snapshot.append_cairo(&area), surface, area)),
                None => {}
            }
        });
    }
}

impl Art {
    /// The same, unturned, and facing left if it is `mirrored`.
    pub fn draw_facing(self, widget: &impl IsA<gtk::Widget>, snapshot: &gtk::Snapshot, area: Rect, mirrored: bool) {
        snapshot.save();
        if mirrored {
            snapshot.translate(&Point::new((2.0 * area.center().x()).round(), 0.0));
            snapshot.scale(-1.0, 1.0);
        }
        self.draw(widget, snapshot, area, 0);
        snapshot.restore();
    }
}

impl Picture {
    fn new(key: Key, widget: &impl IsA<gtk::Widget>) -> Option<Self> {
        let renderer = widget.native().and_then(|window| window.renderer());
        if renderer.is_some_and(|renderer| renderer.is::<gsk::CairoRenderer>()) {
            surface(key).map(Self::Surface)
        } else {
            texture(key).map(Self::Texture)
        }
    }
}

fn paint(cr: &cairo::Context, surface: &cairo::ImageSurface, area: Rect) -> Result<(), cairo::Error> {
    let scale = f64::from(area.width()) / f64::from(surface.width());
    cr.translate(area.x().into(), area.y().into());
    cr.scale(scale, scale);
    cr.set_source_surface(surface, 0.0, 0.0)?;
    cr.paint()
}

fn texture(key @ (_, _, width, height): Key) -> Option<gdk::Texture> {
    let format = if cfg!(target_endian = "big") {
        gdk::MemoryFormat::A8r8g8b8Premultiplied
    } else {
        gdk::MemoryFormat::B8g8r8a8Premultiplied
    };
    let bytes = glib::Bytes::from_owned(render(key)?);
    Some(
        gdk::MemoryTexture::new(width.cast_signed(), height.cast_signed(), format, &bytes, width as usize * 4).upcast(),
    )
}
