#![no_main]

// The input gives the version and keys, the pieces, the texts and then the moves, without the unused parts between.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (header, tree) = bytes.split_at(bytes.len().min(0x50));
    let texts = tree.iter().rev().cycle().take(0x100).copied();
    let mut file: Vec<u8> = b"XQ".iter().chain(header).copied().chain(texts).collect();
    file.resize(1024, 0);
    hoilang_fuzz::check(&[&file, tree].concat(), None);
});
