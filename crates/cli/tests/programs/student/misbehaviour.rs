//! The mistakes that give no board. A process that never ends holds a lock on `LIFE_LOCK`, if it is set.

use std::{
    env, fs,
    io::{self, Write},
    process::{self, Command},
    thread,
    time::{Duration, Instant},
};

use crate::Traits;

fn child(traits: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([traits, "0", "1"]);
    command
}

#[allow(clippy::zombie_processes, reason = "some children are left behind on purpose")]
pub fn start(traits: &Traits, threads: usize) {
    if traits.has("crashes") {
        eprintln!("\x1B[31mindex 7 | <out> of bounds\x1B[0m");
        process::exit(3);
    }
    if traits.has("writes-nothing") {
        process::exit(0);
    }
    while traits.has("floods") {
        let noise = [b'1'; 1 << 16];
        let _ = (io::stdout().write(&noise), io::stderr().write(&noise));
    }
    for number in (0..).take_while(|_| traits.has("fills-folder")) {
        fs::write(format!("{number}.log"), vec![1; 1 << 20]).unwrap();
    }
    while traits.has("eats-memory") {
        std::hint::black_box(vec![1_u8; 1 << 20].leak());
        thread::sleep(Duration::from_millis(1));
    }
    if traits.has("waits-for-child") {
        child("hangs").status().unwrap();
    }
    // It leaves a worker that has used a third of a second, and goes on.
    if traits.has("leaves-child") {
        let mut worker = child("works+hangs");
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut worker, 0);
        io::Read::read_exact(
            &mut worker.stdout(process::Stdio::piped()).spawn().unwrap().stdout.take().unwrap(),
            &mut [0],
        )
        .unwrap();
    }
    if traits.has("works") {
        let (started, cpu_ticks) = (Instant::now(), || {
            fs::read_to_string("/proc/self/stat").ok()?.split(' ').nth(13)?.parse::<u32>().ok()
        });
        while cpu_ticks().map_or(started.elapsed() < Duration::from_millis(330), |ticks| ticks < 33)
        {
            (0..100_000).for_each(|number| _ = std::hint::black_box(number));
        }
    }
    if traits.has("hangs") || traits.value("hangs-on") == Some(&threads.to_string()) {
        let _held = env::var_os("LIFE_LOCK").map(|path| {
            let file = fs::OpenOptions::new().create(true).append(true).open(path).unwrap();
            file.lock().unwrap();
            (&file).write_all(b"held").unwrap();
            file
        });
        println!();
        thread::sleep(Duration::from_secs(600));
    }
}
