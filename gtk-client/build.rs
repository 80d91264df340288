//! What Cargo cannot work out by itself.

fn main() {
    // Messages are checked and embedded by macros.
    println!("cargo::rerun-if-changed=../resources/i18n");
    // Unpacked, the relocations are a megabyte that is read at every start. Any glibc with GTK 4.8 can unpack them.
    println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
}
