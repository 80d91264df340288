//! Messages are checked and embedded by macros, so Cargo has to be told that they are sources.

fn main() {
    println!("cargo::rerun-if-changed=../resources/i18n");
}
