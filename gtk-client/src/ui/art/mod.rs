//! The pictures, compiled in as SVG and drawn afresh for each size, so that they are always sharp.

mod drawing;
mod figures;
mod picture;
mod stamp;

use std::borrow::Cow;

pub use drawing::{Drawing, Fit};
pub use figures::{Mood, Pose};
use gtk::cairo;
use hoilang_common::{games::race::Grain, protocol::Hand};
use resvg::{tiny_skia, usvg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Art {
    #[default]
    Icon,
    Banner,
    Medal,
    Sparrow,
    Tam(Mood),
    /// A child on the way to the festival, in a shirt of this colour.
    Runner(u32, Pose),
    Gate,
    Tray,
    Grain(Grain),
    BasketBack,
    BasketFront(Grain),
    /// One of three shapes.
    Pebble(usize),
    Mandarin,
    RedPiece,
    BlackPiece,
    GreenPiece,
    Empty,
    Waiting,
    Trouble,
    Village,
    Hand(Hand),
    /// A game's own picture, from [`svg`].
    Svg(&'static str),
}

/// The text of a picture in `resources/art`.
macro_rules! svg {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../resources/art/", $name, ".svg"))
    };
}
pub(crate) use svg;

/// A picture, its turn in degrees, and its width and height in pixels.
type Key = (Art, u16, u32, u32);

impl Art {
    fn source(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Self::Tam(mood) => return figures::tam(mood).into(),
            Self::Runner(shirt, pose) => return figures::runner(shirt, pose).into(),
            Self::Gate => svg!("gate"),
            Self::Svg(source) => source,
            Self::Icon => svg!("icon"),
            Self::Pebble(0) => svg!("pebble-1"),
            Self::Pebble(1) => svg!("pebble-2"),
            Self::Pebble(_) => svg!("pebble-3"),
            Self::Mandarin => svg!("mandarin"),
            Self::RedPiece => svg!("piece-red"),
            Self::BlackPiece => svg!("piece-black"),
            Self::GreenPiece => svg!("piece-green"),
            Self::Empty => svg!("empty"),
            Self::Waiting => svg!("waiting"),
            Self::Trouble => svg!("trouble"),
            Self::Village => svg!("village"),
            Self::Hand(Hand::Rock) => svg!("rock"),
            Self::Hand(Hand::Paper) => svg!("paper"),
            Self::Hand(Hand::Scissors) => svg!("scissors"),
            Self::Banner => svg!("banner"),
            Self::Medal => svg!("medal"),
            Self::Sparrow => svg!("sparrow"),
            Self::Tray => svg!("tray"),
            Self::Grain(Grain::Paddy) => svg!("paddy"),
            Self::Grain(Grain::Rice) => svg!("rice"),
            Self::BasketBack => svg!("basket-back"),
            Self::BasketFront(Grain::Paddy) => svg!("basket-paddy"),
            Self::BasketFront(Grain::Rice) => svg!("basket-rice"),
        })
    }
}

/// The picture's pixels in cairo's own byte order. `None` for an empty area.
fn render((art, turn, width, height): Key) -> Option<Vec<u8>> {
    let tree = usvg::Tree::from_str(&art.source(), &usvg::Options::default(), &usvg::Resolvers::default()).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
    let size = tree.size();
    let across = width as f32;
    let down = height as f32;
    let scale = f32::min(across / size.width(), down / size.height());
    let transform = tiny_skia::Transform::from_translate(-size.width() / 2.0, -size.height() / 2.0)
        .post_scale(scale, scale)
        .post_rotate(turn.into())
        .post_translate(across / 2.0, down / 2.0);
    resvg::render(&tree, transform, &mut pixmap.as_mut());

    let mut bytes = pixmap.take();
    for pixel in bytes.as_chunks_mut().0 {
        *pixel = u32::from_be_bytes(*pixel).rotate_right(8).to_ne_bytes();
    }
    Some(bytes)
}

fn surface(key @ (_, _, width, height): Key) -> Option<cairo::ImageSurface> {
    let (width, height) = (width.cast_signed(), height.cast_signed());
    cairo::ImageSurface::create_for_data(render(key)?, cairo::Format::ARgb32, width, height, 4 * width).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paddy_rice_and_the_tray_differ_in_greyscale_and_so_do_the_two_armies() {
        let grey = |art: Art| {
            let pixels = render((art, 0, 64, 64)).unwrap();
            let pixels =
                pixels.as_chunks().0.iter().map(|&pixel| u32::from_ne_bytes(pixel).to_be_bytes().map(f32::from));
            let mut greys: Vec<f32> =
                pixels.filter(|pixel| pixel[0] == 255.0).map(|[_, r, g, b]| 0.21 * r + 0.72 * g + 0.07 * b).collect();
            greys.sort_by(f32::total_cmp);
            greys[greys.len() / 2]
        };
        let paddy = Art::Grain(Grain::Paddy);
        let rice = Art::Grain(Grain::Rice);
        for (dark, light) in
            [(Art::Tray, paddy), (paddy, rice), (Art::BlackPiece, Art::RedPiece), (Art::GreenPiece, Art::RedPiece)]
        {
            assert!(grey(light) - grey(dark) > 50.0, "{dark:?} is {} and {light:?} is {}", grey(dark), grey(light));
        }
    }
}
