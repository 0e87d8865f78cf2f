//! What changes on a large or an oblong board.

use lifebench_programs::FaultKind;

use super::{function::Function, record::Diagnosis};
use crate::check::{
    battery::{Tested, Topic, is_any_wrong, trials_of},
    case::Trial,
    examiner::{Examiner, Halt},
    findings::Evidence,
    summary::Note,
};

/// What the program did on the small square boards.
struct Usual<'a> {
    base_threads: usize,
    function: Option<&'a Function>,
    gives_boards: bool,
    /// Each of them that gave no board is larger than all that did.
    gives_boards_up_to_a_size: bool,
    /// No test of one generation has failed, and no other bug is known.
    is_right: bool,
    is_right_in_long_and_threaded_runs: bool,
}

impl Usual<'_> {
    /// Whether a trial shows a fault that the small boards did not.
    fn is_new(&self, trial: &Trial) -> bool {
        let has_hung = trial.fault() == Some(FaultKind::Hung);
        if !trial.is_wrong() || (has_hung && trial.case.threads > 1) {
            return false;
        }
        // Otherwise only a program that has shown no other fault can blame the board.
        if trial.case.threads != self.base_threads || trial.case.generations > 1 {
            return self.is_right && self.is_right_in_long_and_threaded_runs;
        }
        let size = trial.case.board.size();
        let Some(step) = trial.step() else {
            let is_square = size.rows() == size.columns();
            return if is_square { self.gives_boards_up_to_a_size } else { self.gives_boards };
        };
        self.is_right || self.function.is_some_and(|function| !function.explains(&step))
    }
}

/// `function` is what the program computes in one generation.
pub(super) fn diagnose(
    examiner: &mut Examiner<'_>,
    results: &[Tested],
    function: Option<&Function>,
    diagnosis: &mut Diagnosis,
) -> Result<(), Halt> {
    let small = trials_of(results, &[Topic::Ring]);
    let others = [Topic::EvenBands, Topic::UnevenBands, Topic::Repeats, Topic::Generations];
    let (whole, broken): (Vec<&Trial>, Vec<&Trial>) =
        small.iter().partition(|trial| trial.board().is_some());
    let cells = |trial: &&Trial| trial.case.board.size().cells();
    let largest_whole = whole.iter().map(cells).max().unwrap_or(u64::MAX);
    let usual = Usual {
        base_threads: examiner.base_threads,
        function,
        gives_boards: broken.is_empty(),
        gives_boards_up_to_a_size: broken.iter().all(|trial| cells(trial) > largest_whole),
        is_right: !is_any_wrong(results, &[Topic::Ring]) && !diagnosis.has_any(),
        is_right_in_long_and_threaded_runs: !is_any_wrong(results, &others),
    };
    // A program of fixed sizes ran its small tests on one of them, and may take smaller ones.
    let usual_cells = small.first().map_or(0, cells);
    for topic in [Topic::Large, Topic::Oblong] {
        let is_telling = |trial: &&Trial| {
            let cells = cells(trial);
            usual.is_new(trial)
                && (cells > usual_cells || (topic == Topic::Oblong && cells < usual_cells))
        };
        let Some(trial) = trials_of(results, &[topic]).into_iter().find(is_telling) else {
            continue;
        };
        examiner.halt_if_late()?;
        let new = examiner.on_a_new_board(&trial.case)?;
        let Some(failure) = trial.failure() else { continue };
        if !usual.is_new(&examiner.run(new)?) {
            continue;
        }
        match topic {
            Topic::Large => diagnosis.add(Evidence::OnlyLargeBoardsFail(failure)),
            _ if failure.fault.kind() == FaultKind::Refused => {
                diagnosis.notes.push(Note::RefusesOblongBoards)
            }
            _ => diagnosis.add(Evidence::OnlyOblongBoardsFail(failure)),
        }
    }
    Ok(())
}
