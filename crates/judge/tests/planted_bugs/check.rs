//! Each steady bug gets its name.

use lifebench_judge::{
    Doubt,
    check::{Beyond, Bug, Direction, EdgeFlaw, Evidence, Note, RuleErrors, Verdict},
};
use lifebench_programs::{Cause, Profile, Statement::Fact};

use crate::{pretend::*, support::*};

#[track_caller]
fn on_one_thread(program: impl Program, bug: Bug) -> Evidence {
    named(profile(&[1]), program, &[bug])
}

fn at_edges(flaw: EdgeFlaw) -> Evidence {
    Evidence::AtEdges { flaw, is_only_later: false }
}

fn at_places(wrong: &[(Direction, Option<Beyond>)]) -> Evidence {
    at_edges(EdgeFlaw::Places { has_dead_edges_on_torus: false, wrong: wrong.to_vec() })
}

#[test]
fn a_mistake_along_all_the_edges_is_named() {
    assert_eq!(
        on_one_thread(looking(LIFE, Grid::on_torus), Bug::WrappedEdges),
        at_edges(EdgeFlaw::Wraps { top_to_bottom: true, left_to_right: true })
    );
    assert_eq!(
        on_one_thread(looking(LIFE, joined_rows), Bug::JoinedRows),
        at_edges(EdgeFlaw::JoinedRows)
    );
    assert_eq!(on_one_thread(frozen_ring, Bug::FrozenRing), at_edges(EdgeFlaw::FrozenRing));
    let wiped = |job| evolve(job, |grid, r, c| !grid.is_on_ring(r, c) && LIFE.next(grid, r, c));
    assert_eq!(on_one_thread(wiped, Bug::WipedRing), at_edges(EdgeFlaw::WipedRing));
    assert!(matches!(
        named(on_torus(), right, &[Bug::EdgeCells]),
        Evidence::AtEdges { flaw: EdgeFlaw::Places { has_dead_edges_on_torus: true, .. }, .. }
    ));
}

#[test]
fn a_mistake_at_some_edges_or_one_corner_is_placed() {
    let dead_corner =
        |job| evolve(job, |grid, r, c| (r, c) != (grid.rows - 1, 0) && LIFE.next(grid, r, c));
    assert_eq!(
        on_one_thread(dead_corner, Bug::EdgeCells),
        at_places(&[(Direction::LowerLeft, Some(Beyond::Wiped))])
    );
    let wraps = Some(Beyond::OppositeEdge);
    assert_eq!(
        on_one_thread(looking(LIFE, two_sides_wrap), Bug::EdgeCells),
        at_places(&[(Direction::Upper, wraps), (Direction::Left, wraps)])
    );
    let bad_corner = looking(LIFE, |grid, r, c| (r, c) != (-1, -1) && grid.on_torus(r, c));
    assert_eq!(
        named(on_torus(), bad_corner, &[Bug::EdgeCells]),
        at_places(&[(Direction::UpperLeft, None)])
    );
}

#[test]
fn a_mistake_in_the_loop_is_named() {
    assert_eq!(
        on_one_thread(one_too_many(right), Bug::ExtraGeneration),
        Evidence::GivesNextGeneration
    );
    assert_eq!(on_one_thread(one_too_few, Bug::MissingGeneration), Evidence::GivesGenerationBefore);
    assert_eq!(on_one_thread(in_place(LIFE), Bug::InPlace), Evidence::SeesNewStates);
    assert_eq!(on_one_thread(transposes, Bug::Transposed), Evidence::ResultsAreMirrored);
    assert_eq!(
        on_one_thread(unwritten_survivors(false), Bug::UnwrittenCells),
        Evidence::NothingSurvives
    );
    assert_eq!(
        on_one_thread(unwritten_survivors(true), Bug::UnwrittenCells),
        Evidence::KeepsOlderState { when_live: vec![2, 3], when_dead: vec![] }
    );
}

#[test]
fn a_wrong_count_of_generations_is_named_even_with_a_wrong_rule() {
    assert_eq!(
        on_one_thread(only_one_step, Bug::MissingGeneration),
        Evidence::StaysAtFirstGeneration
    );

    let high_life = || with_rule(Rule { born: &[3, 6], ..LIFE });
    let early =
        named(profile(&[1]), one_too_many(high_life()), &[Bug::ExtraGeneration, Bug::WrongRule]);
    assert_eq!(early, Evidence::StepsWhenAskedForNone);
    let program = high_life();
    let late =
        move |job: Job| program(Job { generations: job.generations.saturating_sub(1), ..job });
    let late = named(profile(&[1]), late, &[Bug::MissingGeneration, Bug::WrongRule]);
    assert_eq!(late, Evidence::StepsOnceForTwo);
}

/// No one board of this size has enough cells to show the program's function.
#[test]
fn a_bug_is_named_from_many_small_boards() {
    let small = Profile { sizes: vec!["12".parse().unwrap()], ..profile(&[2]) };
    named(small, looking(LIFE, Grid::on_torus), &[Bug::WrappedEdges]);
}

#[test]
fn a_program_that_loses_every_cell_may_not_have_understood_its_input() {
    let summary = summary(profile(&[1]), |job: Job| Ok(job.grid.map(|_, _| false)));
    let doubt = Fact(Note::NotUnderstood(Doubt::EmptyBoards));
    assert_eq!((summary.verdict, summary.notes), (Verdict::Error, vec![doubt]));
}

#[test]
fn a_border_that_goes_wrong_after_the_first_generation_is_named() {
    let wraps_later = |job: Job| {
        let later = job.generations.saturating_sub(1);
        let grid = right(Job { generations: job.generations - later, ..job.clone() })?;
        looking(LIFE, Grid::on_torus)(Job { grid, generations: later, ..job })
    };
    let evidence = on_one_thread(wraps_later, Bug::WrappedEdges);
    assert!(matches!(evidence, Evidence::AtEdges { is_only_later: true, .. }), "{evidence:?}");
}

#[test]
fn the_function_that_a_program_computes_is_found() {
    let none = RuleErrors::default;
    for (rule, errors) in [
        (Rule { born: &[3, 6], ..LIFE }, RuleErrors { also_born: vec![6], ..none() }),
        (Rule { born: &[2, 3], ..LIFE }, RuleErrors { also_born: vec![2], ..none() }),
        (Rule { survives: &[2, 3, 4], ..LIFE }, RuleErrors { also_survives: vec![4], ..none() }),
        (Rule { survives: &[3], ..LIFE }, RuleErrors { dies: vec![2], ..none() }),
    ] {
        assert_eq!(on_one_thread(with_rule(rule), Bug::WrongRule), Evidence::BreaksRule(errors));
    }
    for (weights, miscounts) in [
        ([1; 9], vec![(Direction::Centre, 1)]),
        ([2, 1, 0, 1, 0, 1, 1, 1, 1], vec![(Direction::UpperLeft, 2), (Direction::UpperRight, 0)]),
    ] {
        let found = on_one_thread(with_rule(Rule { weights, ..LIFE }), Bug::WrongNeighbours);
        assert_eq!(found, Evidence::Miscounts(miscounts));
    }
}

#[test]
fn leftover_rows_are_named() {
    let bugs = [Bug::LeftoverRows];
    let unwritten = named(profile(&[1, 3]), leaves_rows_over(LIFE), &bugs);
    assert!(matches!(unwritten, Evidence::LeftoversAreWrong { lines: 2, are_columns: false, .. }));

    let junk = |job: Job| {
        let (covered, luck) = (job.grid.rows / job.threads * job.threads, luck_below(3) as isize);
        let grid = right(job)?;
        Ok(grid.map(|r, c| if r < covered { grid.at(r, c) } else { (c + luck) % 3 == 0 }))
    };
    let junk = named(profile(&[1, 2]), junk, &bugs);
    assert!(matches!(junk, Evidence::LeftoversAreWrong { lines: 1, are_columns: false, .. }));

    let dropped = named(profile(&[1, 4]), drops_rows, &bugs);
    assert!(matches!(dropped, Evidence::UnevenBoardBreaks(_)));
}

#[test]
fn seams_are_named() {
    let skips_first_row = |job: Job| {
        let threads = job.threads;
        evolve(job, |grid, row, column| {
            let is_skipped = row > 0 && row == grid.band_of(row, threads).start;
            if is_skipped { grid.at(row, column) } else { LIFE.next(grid, row, column) }
        })
    };
    named(profile(&[1, 2]), blind_at_seams, &[Bug::Seams]);
    named(profile(&[1, 3]), skips_first_row, &[Bug::Seams]);
}

#[test]
fn a_mistake_that_only_some_sizes_show_is_named_with_the_first_of_them() {
    let size_of = |evidence: Evidence| match evidence {
        Evidence::OnlyLargeBoardsFail(failure) | Evidence::OnlyOblongBoardsFail(failure) => {
            failure.setting.size.to_string()
        }
        other => panic!("{other:?}"),
    };
    let short_index = looking(LIFE, |grid, row, column| {
        let index = row * grid.columns + column;
        if index > 0xFFFF { grid.flat(index & 0xFFFF) } else { grid.at(row, column) }
    });
    assert_eq!(size_of(named(on_any_size(), short_index, &[Bug::LargeBoards])), "300x300");

    let fixed_array = |job: Job| if job.grid.rows > 512 { Err(Cause::Killed) } else { right(job) };
    assert_eq!(size_of(named(on_any_size(), fixed_array, &[Bug::LargeBoards])), "1000x1000");

    assert_eq!(
        size_of(named(with_oblong(), looking(LIFE, rows_as_stride), &[Bug::Transposed])),
        "20x40"
    );
}

#[test]
fn two_bugs_get_two_names() {
    let one = || profile(&[1]);
    let high_life = Rule { born: &[3, 6], ..LIFE };
    named(one(), looking(high_life, Grid::on_torus), &[Bug::WrongRule, Bug::WrappedEdges]);
    named(one(), one_too_many(frozen_ring), &[Bug::ExtraGeneration, Bug::FrozenRing]);
    let hardy = Rule { survives: &[2, 3, 4], ..LIFE };
    named(one(), in_place(hardy), &[Bug::InPlace, Bug::WrongRule]);
    let blind_spot = Rule { weights: [1, 1, 0, 1, 0, 1, 1, 1, 1], ..LIFE };
    named(
        profile(&[1, 3]),
        leaves_rows_over(blind_spot),
        &[Bug::WrongNeighbours, Bug::LeftoverRows],
    );
    let short_and_joined = looking(LIFE, |grid, row, column| {
        let index = row * grid.columns + column;
        grid.flat(if index > 0xFFFF { index & 0xFFFF } else { index })
    });
    named(on_any_size(), short_and_joined, &[Bug::JoinedRows, Bug::LargeBoards]);
}
