//! The tables of a GTFS feed, separated by form feeds.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let names = [
        "stop_times.txt",
        "stops.txt",
        "trips.txt",
        "routes.txt",
        "transfers.txt",
        "calendar.txt",
        "calendar_dates.txt",
        "pathways.txt",
    ];
    let mut tables = data.split(|&byte| byte == b'\x0c');
    fewest_fuzz::feed(&names.map(|name| (name, tables.next().unwrap_or_default())), "")
});
