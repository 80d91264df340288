//! TLS at both ends: the certificate that a hall shows, and whose certificates are believed.

mod flaw;
mod serving;
mod trust;

pub use flaw::{Flaw, flaw_in};
pub(crate) use serving::{Certificate, read_chain, read_key};
pub(crate) use trust::trusting;
pub use trust::trusting_the_system;
