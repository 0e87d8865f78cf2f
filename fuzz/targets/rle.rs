#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifebench_fuzz::check(b"x = ", bytes));
