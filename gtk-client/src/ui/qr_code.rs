//! A link as a code for a phone's camera. A press shows it large.

use std::{cell::RefCell, rc::Rc};

use gtk::{cairo, prelude::*};
use qrcode::{Color, EcLevel};

use super::widgets::{Styled, centred_text, stacked};
use crate::i18n::tr;

const LARGE: i32 = 360;
/// The white border, in modules.
const MARGIN: usize = 3;

pub struct QrCode {
    pub root: gtk::MenuButton,
    link: gtk::Label,
    code: Rc<RefCell<Option<qrcode::QrCode>>>,
    areas: [gtk::DrawingArea; 2],
}

impl QrCode {
    pub fn new(size: i32) -> Self {
        let code = Rc::<RefCell<Option<qrcode::QrCode>>>::default();
        let areas = [size, LARGE].map(|size| {
            let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation);
            let area = area.content_width(size).content_height(size).halign(gtk::Align::Center).build();
            let code = code.clone();
            area.set_draw_func(move |_, cr, _, _| {
                // A failure leaves a blank, and the link can still be typed.
                let _ = code.borrow().as_ref().map(|code| draw(cr, code, size));
            });
            area
        });
        let link = centred_text("", &["heading"]);
        let popover = gtk::Popover::builder().child(&stacked!(Vertical, 6; areas[1], link)).build();
        let root = gtk::MenuButton::builder().child(&areas[0]).popover(&popover).has_frame(false);
        let root = root.tooltip_text(tr!("web-scan")).build().classes(&["qr-code"]).middle();
        for button in [root.clone().upcast()].into_iter().chain(root.first_child()) {
            button.update_property(&[gtk::accessible::Property::Label(&tr!("web-scan"))]);
        }
        Self { root, link, code, areas }
    }

    pub fn show(&self, link: Option<String>) {
        self.root.set_visible(link.is_some());
        if let Some(link) = link.filter(|link| *link != self.link.text()) {
            self.link.set_text(&link);
            // Fewer and larger modules can be read from further away.
            self.code.replace(qrcode::QrCode::with_error_correction_level(link, EcLevel::L).ok());
            self.areas.iter().for_each(gtk::DrawingArea::queue_draw);
        }
    }
}

/// Black on white in any theme, since not every camera reads the other way.
fn draw(cr: &cairo::Context, code: &qrcode::QrCode, size: i32) -> Result<(), cairo::Error> {
    let module = f64::from(size) / (code.width() + 2 * MARGIN) as f64;
    cr.set_source_rgb(1.0, 1.0, 1.0);
    cr.paint()?;
    for (at, _) in code.to_colors().iter().enumerate().filter(|(_, colour)| **colour == Color::Dark) {
        let [x, y] = [at % code.width(), at / code.width()].map(|index| (index + MARGIN) as f64 * module);
        cr.rectangle(x, y, module, module);
    }
    cr.set_source_rgb(0.0, 0.0, 0.0);
    cr.fill()
}
