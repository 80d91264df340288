//! What the boards share in drawing themselves.

use adw::prelude::*;
use gtk::cairo;

use crate::games::squares::Squares;

/// A drawing that fails leaves nothing to do but wait for the next frame.
pub type Drawn = Result<(), cairo::Error>;

pub fn set_colour(cr: &cairo::Context, rgb: u32, alpha: f64) {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|part| f64::from(part) / 255.0);
    cr.set_source_rgba(red, green, blue, alpha);
}

/// From now on, a canvas of this size lies in the middle of the area, as large as it can be.
pub fn fit(cr: &cairo::Context, area: &gtk::DrawingArea, (width, height): (f64, f64)) {
    let (across, down) = (f64::from(area.width()), f64::from(area.height()));
    let scale = f64::min(across / width, down / height).max(0.01);
    cr.translate((across - scale * width) / 2.0, (down - scale * height) / 2.0);
    cr.scale(scale, scale);
    cr.rectangle(0.0, 0.0, width, height);
    cr.clip();
}

/// Draws a number centred on a point.
pub fn draw_number(cr: &cairo::Context, number: impl ToString, (x, y): (f64, f64), size: f64) -> Drawn {
    let text = number.to_string();
    cr.select_font_face("sans-serif", cairo::FontSlant::Normal, cairo::FontWeight::Bold);
    cr.set_font_size(size);
    let extents = cr.text_extents(&text)?;
    cr.move_to(x - extents.width() / 2.0 - extents.x_bearing(), y - extents.height() / 2.0 - extents.y_bearing());
    cr.show_text(&text)?;
    cr.new_path();
    Ok(())
}

/// Calls `step` with each frame's way from 0 to 1, or with 1 at once where motion is reduced.
pub fn animate(widget: &impl IsA<gtk::Widget>, ms: u32, step: impl Fn(f64) + 'static) -> adw::TimedAnimation {
    let animation = adw::TimedAnimation::new(widget, 0.0, 1.0, ms, adw::CallbackAnimationTarget::new(step));
    animation.play();
    animation
}

/// A board's picture, which its squares describe for a screen reader.
pub fn canvas() -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation);
    area.overflow(gtk::Overflow::Hidden).css_classes(["sheet"]).build()
}

/// A picture with its squares over it.
pub fn with_squares(area: &gtk::DrawingArea, squares: &Squares) -> gtk::Overlay {
    let overlay = gtk::Overlay::builder().child(area).build();
    overlay.add_overlay(squares);
    overlay
}
