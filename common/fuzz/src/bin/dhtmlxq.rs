#![no_main]

// Each line of the input is a field's name, a colon and its value.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let field = |(name, value): (&str, &str)| format!("[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]");
    let fields = String::from_iter(text.lines().filter_map(|line| line.split_once(':')).map(field));
    hoilang_fuzz::check(format!("[DhtmlXQ]{fields}[/DhtmlXQ]").as_bytes(), None);
});
