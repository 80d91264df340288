//! A stand-in for a file manager in the window tests: a small window from which one file can be dragged.

use gtk::{gdk, gio, glib, prelude::*};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    glib::set_prgname(Some("drag_source"));
    gtk::init()?;
    let file = gio::File::for_path(std::env::args().nth(1).ok_or("name the file to drag")?);
    let window = gtk::Window::builder().decorated(false).build();
    let source = gtk::DragSource::new();
    source.set_content(Some(&gdk::ContentProvider::for_value(&file.to_value())));
    window.add_controller(source);
    window.set_default_size(100, 100);
    window.present();
    glib::MainLoop::new(None, false).run();
    Ok(())
}
