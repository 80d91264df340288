#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hoilang_fuzz::check(&[b"h8 ", bytes].concat(), Some("caro")));
