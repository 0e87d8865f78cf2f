//! Points from tests and times. Where the evidence cannot decide, the student has the points and the
//! teacher is asked.

use lifebench_programs::{
    check::{Remark, Status, Test},
    profile::{Group, Points, SpeedupPoints},
};

use super::{Grade, GradeStatus, Score, Times, timing::whole_cores};
use crate::{stats::median, units};

pub(super) fn award(grade: &mut Grade, points: &Points) {
    let tests: Vec<Test> = grade.check.iter().flat_map(|check| check.tests.clone()).collect();
    let has_run = matches!(grade.status, GradeStatus::Pass | GradeStatus::Fail);
    for group in Group::ALL.into_iter().filter(|&group| points.of(group) > 0.0) {
        let count = |status: Option<Status>| {
            tests
                .iter()
                .filter(|test| {
                    test.group == group && status.is_none_or(|status| test.status == status)
                })
                .count()
        };
        let (passed, judged) = (count(Some(Status::Pass)), count(None) - count(Some(Status::Slow)));
        let (share, detail) = match judged {
            _ if !has_run => (0.0, "not run".to_owned()),
            // Nothing speaks against a right program, and nothing for a wrong one.
            0 => (
                f64::from(u8::from(grade.status == GradeStatus::Pass)),
                "no test could be run".to_owned(),
            ),
            _ => (
                passed as f64 / judged as f64,
                format!("{passed} of {} passed", units::count(judged, "test")),
            ),
        };
        let max_points = points.of(group);
        grade.scores.push(Score {
            name: group.to_string(),
            points: (100.0 * share * max_points).round() / 100.0,
            max_points,
            detail,
        });
    }
    let slow = tests.iter().filter(|test| test.status == Status::Slow).map(|test| &test.name);
    if let names @ [_, ..] = &slow.collect::<Vec<_>>()[..] {
        grade
            .review
            .push(format!("too slow to finish {}, which cost no points", units::listed(names)));
    }
    let ignores_threads =
        grade.check.as_ref().is_some_and(|check| check.remarks.contains(&Remark::IgnoresThreads));
    if ignores_threads {
        grade.review.push("it seems to ignore its thread count".to_owned());
    }

    let goal = &points.speedup;
    if goal.points > 0.0 {
        let (is_earned, detail) = match judge_speedup(grade, goal) {
            Ok(judged) => judged,
            Err(doubt) if ignores_threads => {
                (false, format!("{doubt}, and the program ignores its thread count"))
            }
            Err(doubt) => {
                grade.review.push(format!("the speedup's points are given in doubt: {doubt}"));
                (true, format!("given in doubt: {doubt}"))
            }
        };
        grade.scores.push(Score {
            name: "speedup".to_owned(),
            points: if is_earned { goal.points } else { 0.0 },
            max_points: goal.points,
            detail,
        });
    }
}

pub(super) fn is_speedup_open(times: &Times, goal: &SpeedupPoints) -> bool {
    let speedup = times.rows.last().and_then(|row| times.speedup(row));
    speedup.is_some_and(|speedup| {
        speedup.interval.is_none_or(|(low, high)| (low..=high).contains(&goal.at_least))
    })
}

/// Whether the points are earned, and why. An error says why this machine cannot tell.
fn judge_speedup(grade: &Grade, goal: &SpeedupPoints) -> Result<(bool, String), String> {
    const WHOLE_CORES: f64 = 0.85;

    if grade.status != GradeStatus::Pass {
        return Ok((false, "only a right program is timed".to_owned()));
    }
    let Some((times, row, _)) = grade.timed() else {
        return Ok((false, "it could not be timed within the limits".to_owned()));
    };
    let cores = whole_cores(&grade.machine);
    if row.threads > cores || cores == 1 {
        return Err(format!(
            "this machine has {}, too few for {} threads",
            units::count(cores, "core"),
            row.threads.max(2)
        ));
    }
    let speedup = times.speedup(row).ok_or("there is no run on one thread to compare with")?;
    let (low, high) = speedup.interval.ok_or("the program is too slow for enough rounds")?;
    let seen = format!(
        "the speedup on {} threads is {:.2} ({low:.2} to {high:.2}), and {} is asked for",
        row.threads, speedup.value, goal.at_least
    );
    let speed = |index: usize| median(&mut times.rows[index].machine_speeds.clone());
    let cores_share =
        speed(times.rows.len() - 1).zip(speed(0)).map_or(1.0, |(together, alone)| together / alone);
    match () {
        () if low >= goal.at_least => Ok((true, seen)),
        () if high >= goal.at_least => Err(seen),
        () if cores_share < WHOLE_CORES && high / cores_share >= goal.at_least => {
            Err(format!("{seen}, but the machine's cores were shared"))
        }
        () => Ok((false, seen)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up;

    fn speedup_points(parallel: [f64; 2], machine_speed: f64, cores: usize) -> (f64, usize) {
        let mut grade = made_up::grade("ana", cores, parallel);
        grade.times.as_mut().unwrap().rows[1].machine_speeds = vec![machine_speed; 8];
        award(
            &mut grade,
            &Points {
                speedup: SpeedupPoints { points: 20.0, at_least: 1.5, ..Default::default() },
                ..Default::default()
            },
        );
        (grade.scores.last().unwrap().points, grade.review.len())
    }

    #[test]
    fn noise_and_a_small_machine_cost_no_points_but_ask_the_teacher() {
        assert_eq!(speedup_points([0.5, 0.55], 10.0, 2), (20.0, 0));
        assert_eq!(speedup_points([0.9, 0.95], 10.0, 2), (0.0, 0));
        assert_eq!(speedup_points([0.6, 0.9], 10.0, 2), (20.0, 1));
        assert_eq!(speedup_points([0.9, 0.95], 5.0, 2), (20.0, 1));
        assert_eq!(speedup_points([0.9, 0.95], 10.0, 1), (20.0, 1));
    }
}
