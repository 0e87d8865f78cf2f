//! Made-up grades, for tests.

use crate::record::{Grade, GradeStatus, Times, TimesOn};

/// A second on one thread, and each of the `parallel` times in turn on two.
pub fn times(parallel: [f64; 2], rounds: usize) -> Times {
    let on = |threads: usize, seconds: [f64; 2]| TimesOn {
        threads,
        seconds: seconds.into_iter().cycle().take(rounds).collect(),
        machine_speeds: vec![10.0; rounds],
    };
    let rows = vec![on(1, [1.0; 2]), on(2, parallel)];
    Times { is_own_board: false, seed: 1, size: "1000".parse().unwrap(), generations: 200, rows }
}

/// A right submission, before its points are given.
pub fn grade(name: &str, cores: usize, parallel: [f64; 2]) -> Grade {
    Grade {
        status: GradeStatus::Pass,
        profile_name: "course.toml".to_owned(),
        times: Some(times(parallel, 8)),
        host: "made-up".to_owned(),
        ..Grade::blank(name, lifebench_harness::made_up::machine(cores))
    }
}
