//! What the views are built from: widgets, pictures, styles and common words. It knows of no game and no feature.

pub mod art;
pub mod placeholder;
pub mod podium;
pub mod pointer;
pub mod qr_code;
pub mod rows;
pub mod scaled;
pub mod style;
mod view;
pub mod widgets;
pub mod words;

pub use view::View;
