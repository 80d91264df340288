#![no_main]

// The input gives the mover, changes to a board with two generals, and then the moves. Twice over, it is a library.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (changes, moves) = bytes.split_at(bytes.len().min(9));
    let mut record = b"CCBridge Record\0".to_vec();
    record.resize(2214, 0);
    (record[2120 + 3], record[2120 + 85]) = (0x25, 0x15);
    record[2116] = changes.last().copied().unwrap_or_default();
    for [point, piece] in changes.as_chunks().0 {
        record[2120 + usize::from(point % 90)] = *piece;
    }
    record.extend(moves);
    hoilang_fuzz::check(&record, None);
    hoilang_fuzz::check(&[&b"CCBridgeLibrary\0"[..], &record, &record].concat(), None);
});
