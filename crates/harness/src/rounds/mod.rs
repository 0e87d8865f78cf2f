//! The one loop that takes interleaved samples: for a sweep, its instruments, and a grade.

mod allotment;
mod order;

pub use allotment::Demand;
pub use order::Group;
use order::Rounds;

use crate::Result;

/// Runs whose times are to be compared.
pub trait Experiment {
    type Turn: Copy;

    /// What still wants samples. It is asked before each round.
    fn wants(&mut self) -> Wants<Self::Turn>;

    fn take(&mut self, turn: Self::Turn, round: u32) -> Result<()>;
}

pub struct Wants<Turn> {
    pub groups: Vec<Group<Turn>>,
    pub seconds_left: f64,
}

/// Takes shuffled rounds until nothing more is wanted, or fits the time.
pub fn take_rounds(experiment: &mut impl Experiment, seed: u64, first_round: u32) -> Result<()> {
    let mut rounds = Rounds::new(seed);
    for round in first_round..u32::MAX {
        let Wants { groups, seconds_left } = experiment.wants();
        let turns = rounds.next(groups, seconds_left);
        if turns.is_empty() {
            break;
        }
        for turn in turns {
            experiment.take(turn, round)?;
        }
    }
    Ok(())
}
