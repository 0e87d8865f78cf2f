//! What changes on a large or an oblong board.

use super::{
    Diagnosis,
    function::{Function, Step},
    trials_of,
};
use crate::{
    FaultKind, Result,
    check::{
        Bug,
        battery::{Tested, Topic},
        trials::{Bench, Trial},
    },
};

pub(super) fn diagnose(
    bench: &mut Bench<'_>,
    results: &[Tested],
    function: Option<&Function>,
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    let small: Vec<&Trial> = trials_of(results, &[Topic::Ring]).collect();
    let (is_small_right, runs_small) = (
        !small.iter().any(|trial| trial.is_wrong()),
        small.iter().all(|trial| trial.board().is_some()),
    );
    let usual = small.first().map(|trial| trial.case.board.size());
    for (topic, bug, kind) in
        [(Topic::Large, Bug::LargeBoards, "small"), (Topic::Oblong, Bug::Transposed, "square")]
    {
        let topics = [topic];
        for trial in trials_of(results, &topics)
            .filter(|trial| trial.is_wrong() && Some(trial.case.board.size()) != usual)
        {
            let is_new = match trial.board() {
                // With threads, only a program that has shown no other fault can blame the board.
                _ if trial.case.threads != bench.base => {
                    diagnosis.findings.is_empty()
                        && trial.fault() != Some(FaultKind::Hung)
                        && !trials_of(
                            results,
                            &[Topic::Threads, Topic::Repeats, Topic::Generations],
                        )
                        .any(Trial::is_wrong)
                        && is_small_right
                }
                None => runs_small && !(trial.fault() == Some(FaultKind::Hung) && bench.base > 1),
                Some(after) => {
                    let step = Step { before: trial.case.board.clone(), after: after.clone() };
                    let is_unexplained = function.is_some_and(|function| {
                        trial.case.generations == 1 && !function.explains(&step)
                    });
                    is_unexplained || is_small_right && diagnosis.findings.is_empty()
                }
            };
            if is_new && topic == Topic::Oblong && trial.fault() == Some(FaultKind::Refused) {
                diagnosis.notes.push("The program refuses oblong boards. If it may, put `shapes = \"square\"` in its profile.".to_owned());
                break;
            }
            if is_new {
                diagnosis.add(
                    bug,
                    format!(
                        "{kind} boards do not fail like {}: {}",
                        trial.case,
                        trial.failure().unwrap_or_default()
                    ),
                );
            }
        }
    }
    Ok(())
}
