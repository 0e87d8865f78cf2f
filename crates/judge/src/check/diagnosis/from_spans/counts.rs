//! The bugs that counts of live cells can show.

use lifebench_engine::{Boundary, Rule};
use lifebench_programs::{Profile, Result, Stop, own_board::Populations, reference::Game};

use super::Sequential;
use crate::check::{
    diagnosis::Diagnosis,
    findings::{EdgeFlaw, Evidence, RuleErrors},
    own_board::Run,
};

/// Counts show no cell, so a bug is named only if another game gives every one of them.
pub(super) fn examine_counts<'a>(
    wrong: &[&'a Run],
    profile: &Profile,
    stop: Stop,
    found: &mut Sequential<'a>,
    diagnosis: &mut Diagnosis,
) -> Result<()> {
    /// One count may agree by chance.
    const FEWEST_COUNTS: usize = 3;
    let (game, run) = (profile.game(), wrong[0]);
    let gives_all = |game: Game| -> Result<bool> {
        let mut counts = 0;
        for run in wrong {
            let Some(start) = run.start.clone() else { return Ok(false) };
            let mut populations = Populations::new(game, start, stop);
            if populations.compare(&run.series.counts, run.setting.generations, false)?.is_err() {
                return Ok(false);
            }
            counts += run.series.counts.len();
        }
        Ok(counts >= FEWEST_COUNTS)
    };
    let is_torus = game.boundary == Boundary::Torus;
    let other_edges =
        Game { boundary: if is_torus { Boundary::Dead } else { Boundary::Torus }, ..game };
    if gives_all(other_edges)? {
        let flaw = match is_torus {
            true => EdgeFlaw::Places { has_dead_edges_on_torus: true, wrong: Vec::new() },
            false => EdgeFlaw::Wraps { top_to_bottom: true, left_to_right: true },
        };
        diagnosis.add(Evidence::AtEdges { flaw, is_only_later: false });
        found.at_the_edges = Some(run);
        return Ok(());
    }
    // The same courses set HighLife as their second task.
    let high_life: Rule = "B36/S23".parse()?;
    for boundary in [game.boundary, other_edges.boundary] {
        if game.rule == Rule::CONWAY && gives_all(Game { rule: high_life, boundary })? {
            diagnosis.add(Evidence::BreaksRule(RuleErrors {
                also_born: vec![6],
                ..RuleErrors::default()
            }));
        }
    }
    (found.against_the_rule, found.is_step_known) = (Some(run), false);
    Ok(())
}
