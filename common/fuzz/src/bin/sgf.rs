#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hoilang_fuzz::check(&[b"(;", bytes].concat(), None));
