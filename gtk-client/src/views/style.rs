//! The style sheet, in light or dark as the desktop prefers.

use gtk::prelude::*;

const RULES: &str = include_str!("../../../resources/style/style.css");
const LIGHT: &str = include_str!("../../../resources/style/light.css");
const DARK: &str = include_str!("../../../resources/style/dark.css");

pub fn install(window: &impl IsA<gtk::Widget>) {
    // Without this GTK shaves the top mark off stacked letters, and ể reads as ế.
    window.settings().set_gtk_hint_font_metrics(true);
    if !window.display().is_composited() {
        window.add_css_class("opaque-popups");
    }
    let provider = gtk::CssProvider::new();
    gtk::style_context_add_provider_for_display(&window.display(), &provider, gtk::STYLE_PROVIDER_PRIORITY_APPLICATION);
    let load = move |manager: &adw::StyleManager| {
        provider.load_from_data(&[if manager.is_dark() { DARK } else { LIGHT }, RULES].concat());
    };
    load(&adw::StyleManager::default());
    adw::StyleManager::default().connect_dark_notify(load);
}
