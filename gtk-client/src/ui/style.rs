//! The style sheet, in light or dark as the desktop or the player prefers.

use gtk::prelude::*;
use hoilang_model::Theme;

const RULES: &str = include_str!("../../../resources/style/style.css");
const LIGHT: &str = include_str!("../../../resources/style/light.css");
const DARK: &str = include_str!("../../../resources/style/dark.css");

pub fn install(window: &impl IsA<gtk::Widget>) {
    // Without this GTK shaves the top mark off stacked letters, and ể reads as ế.
    window.settings().set_gtk_hint_font_metrics(true);
    obey_reduced_motion(&window.settings());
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

pub fn choose(theme: Theme) {
    adw::StyleManager::default().set_color_scheme(match theme {
        Theme::System => adw::ColorScheme::Default,
        Theme::Light => adw::ColorScheme::ForceLight,
        Theme::Dark => adw::ColorScheme::ForceDark,
    });
}

/// Every animation obeys `gtk-enable-animations`. From GTK 4.22 a desktop can also ask for less motion by itself.
fn obey_reduced_motion(settings: &gtk::Settings) {
    const REDUCED_MOTION: &str = "gtk-interface-reduced-motion";
    let is_reduced = |settings: &gtk::Settings| {
        settings.property_value(REDUCED_MOTION).transform::<i32>().is_ok_and(|level| level.get::<i32>() != Ok(0))
    };
    if settings.find_property(REDUCED_MOTION).is_none() {
        return;
    }
    if is_reduced(settings) {
        settings.set_gtk_enable_animations(false);
    }
    settings.connect_notify_local(Some(REDUCED_MOTION), move |settings, _| match is_reduced(settings) {
        true => settings.set_gtk_enable_animations(false),
        false => settings.reset_property("gtk-enable-animations"),
    });
}
