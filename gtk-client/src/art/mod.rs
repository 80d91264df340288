//! The pictures, compiled in as SVG and drawn afresh for each size, so that they are always sharp.

mod drawing;

use std::{cell::RefCell, collections::HashMap};

use gtk::{gdk, glib, graphene::Rect, prelude::*};
use hoilang_common::{Game, protocol::Hand, race::Grain};
use resvg::{tiny_skia, usvg};

pub use drawing::Drawing;

/// When the cached textures hold more pixels than this, as after much resizing, they are dropped.
const CACHE_PIXELS: i32 = 12_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Art {
    #[default]
    Icon,
    Banner,
    Medal,
    Sparrow,
    Tray,
    Grain(Grain),
    BasketBack,
    BasketFront(Grain),
    Emblem(Game),
    Hand(Hand),
    Diagram(Diagram),
}

/// The illustrations of How to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Diagram {
    SowStart,
    SowScatter,
    SowCapture,
    SowEnd,
    CaroFive,
    CaroBlocked,
    CaroSix,
}

/// A picture, its turn in degrees, and its width and height in pixels.
type Key = (Art, u16, u32, u32);

thread_local! {
    static TEXTURES: RefCell<HashMap<Key, gdk::Texture>> = RefCell::default();
}

impl Art {
    fn source(self) -> &'static str {
        macro_rules! svg {
            ($name:literal) => {
                include_str!(concat!("../../../resources/art/", $name, ".svg"))
            };
        }
        match self {
            Self::Emblem(Game::OAnQuan) => svg!("o-an-quan"),
            Self::Emblem(Game::Caro) => svg!("caro"),
            Self::Emblem(Game::CoTuong) => svg!("co-tuong"),
            Self::Icon | Self::Emblem(_) => svg!("icon"),
            Self::Hand(Hand::Rock) => svg!("rock"),
            Self::Hand(Hand::Paper) => svg!("paper"),
            Self::Hand(Hand::Scissors) => svg!("scissors"),
            Self::Diagram(Diagram::SowStart) => svg!("sow-start"),
            Self::Diagram(Diagram::SowScatter) => svg!("sow-scatter"),
            Self::Diagram(Diagram::SowCapture) => svg!("sow-capture"),
            Self::Diagram(Diagram::SowEnd) => svg!("sow-end"),
            Self::Diagram(Diagram::CaroFive) => svg!("caro-five"),
            Self::Diagram(Diagram::CaroBlocked) => svg!("caro-blocked"),
            Self::Diagram(Diagram::CaroSix) => svg!("caro-six"),
            Self::Banner => svg!("banner"),
            Self::Medal => svg!("medal"),
            Self::Sparrow => svg!("sparrow"),
            Self::Tray => svg!("tray"),
            Self::Grain(Grain::Paddy) => svg!("paddy"),
            Self::Grain(_) => svg!("rice"),
            Self::BasketBack => svg!("basket-back"),
            Self::BasketFront(Grain::Paddy) => svg!("basket-paddy"),
            Self::BasketFront(_) => svg!("basket-rice"),
        }
    }

    /// Draws the picture as large as fits in `area`, turned about its centre.
    pub fn draw(self, widget: &impl IsA<gtk::Widget>, snapshot: &gtk::Snapshot, area: Rect, turn: u16) {
        // On whole pixels, a texture is copied rather than resampled.
        let area = Rect::new(area.x().round(), area.y().round(), area.width().round(), area.height().round());
        let pixels = |length: f32| length as u32 * widget.scale_factor().unsigned_abs();
        let key = (self, turn, pixels(area.width()), pixels(area.height()));
        TEXTURES.with_borrow_mut(|textures| {
            if !textures.contains_key(&key) {
                if textures.values().map(|texture| texture.width() * texture.height()).sum::<i32>() > CACHE_PIXELS {
                    textures.clear();
                }
                textures.extend(render(key).map(|texture| (key, texture)));
            }
            if let Some(texture) = textures.get(&key) {
                snapshot.append_texture(texture, &area);
            }
        });
    }
}

/// `None` for an empty area.
fn render((art, turn, width, height): Key) -> Option<gdk::Texture> {
    let tree = usvg::Tree::from_str(art.source(), &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
    let (size, across, down) = (tree.size(), width as f32, height as f32);
    let scale = f32::min(across / size.width(), down / size.height());
    let transform = tiny_skia::Transform::from_translate(-size.width() / 2.0, -size.height() / 2.0)
        .post_scale(scale, scale)
        .post_rotate(turn.into())
        .post_translate(across / 2.0, down / 2.0);
    resvg::render(&tree, transform, &mut pixmap.as_mut());

    let (width, height, stride) = (width.cast_signed(), height.cast_signed(), width as usize * 4);
    let bytes = glib::Bytes::from_owned(pixmap.take());
    let drawn = gdk::MemoryTexture::new(width, height, gdk::MemoryFormat::R8g8b8a8Premultiplied, &bytes, stride);
    // Converted once to cairo's own byte order, or the cairo renderer would do so at every frame.
    let mut native = vec![0; bytes.len()];
    drawn.download(&mut native, stride);
    let format = if cfg!(target_endian = "big") {
        gdk::MemoryFormat::A8r8g8b8Premultiplied
    } else {
        gdk::MemoryFormat::B8g8r8a8Premultiplied
    };
    Some(gdk::MemoryTexture::new(width, height, format, &glib::Bytes::from_owned(native), stride).upcast())
}
