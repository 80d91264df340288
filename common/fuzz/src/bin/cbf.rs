#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    hoilang_fuzz::check(format!("<ChineseChessRecord>{text}</ChineseChessRecord>").as_bytes(), None);
});
