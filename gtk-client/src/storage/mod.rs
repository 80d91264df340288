//! What the client keeps on disk: profiles and saved games.

pub mod files;
mod profile_file;
mod writer;

pub use profile_file::{DEFAULT_PROFILE, ProfileFile, ProfileName, private_folder};
pub use writer::Writer;
