use std::{env, path::Path};

use lifebench_harness::{Error, Host, Result, flags::SweepFlags};

pub fn main(flags: &SweepFlags) -> Result<()> {
    let host = Host {
        command: "lifebench bench-table",
        default_out: Path::new("results"),
        data_folder: None,
        lifebench: &|| {
            env::current_exe().map_err(|cause| Error::cannot("find", "this program", cause))
        },
    };
    lifebench_harness::bench_table(flags, &host)
}
