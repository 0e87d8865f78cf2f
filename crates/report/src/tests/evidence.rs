//! What `judge` finds, in a student's words.

use lifebench_judge::check::{Beyond, Direction, EdgeFlaw, Evidence, RuleErrors, Setting};

use crate::{Language, Words};

#[track_caller]
fn assert_says(evidence: Evidence, words: &str) {
    let sentence = evidence.words(Language::english());
    assert!(sentence.contains(words), "{sentence}");
}

#[test]
fn each_flaw_at_the_edges_has_its_words() {
    let places = |wrong: &[(Direction, Option<Beyond>)]| EdgeFlaw::Places {
        has_dead_edges_on_torus: wrong.is_empty(),
        wrong: wrong.to_vec(),
    };
    let wraps = Some(Beyond::OppositeEdge);
    for (flaw, words) in [
        (
            EdgeFlaw::Wraps { top_to_bottom: true, left_to_right: true },
            "the top edge sees the bottom one",
        ),
        (EdgeFlaw::JoinedRows, "far end"),
        (EdgeFlaw::FrozenRing, "ever changes"),
        (EdgeFlaw::WipedRing, "comes back dead"),
        (
            places(&[(Direction::LowerLeft, Some(Beyond::Wiped))]),
            "the lower-left corner is always dead",
        ),
        (
            places(&[(Direction::Upper, wraps), (Direction::Left, wraps)]),
            "the top edge sees the opposite edge and the left edge",
        ),
        (places(&[(Direction::UpperLeft, None)]), "the upper-left corner is wrong"),
        (places(&[]), "has dead edges"),
    ] {
        assert_says(Evidence::AtEdges { flaw, is_only_later: false }, words);
    }
}

#[test]
fn each_flaw_in_the_loop_has_its_words() {
    assert_says(Evidence::GivesNextGeneration, "next generation");
    assert_says(Evidence::GivesGenerationBefore, "generation before");
    assert_says(Evidence::SeesNewStates, "new states");
    assert_says(Evidence::ResultsAreMirrored, "exchanged");
    assert_says(Evidence::NothingSurvives, "no live cell ever survives");
    assert_says(
        Evidence::KeepsOlderState { when_live: vec![2, 3], when_dead: vec![] },
        "a live cell with 2 or 3 neighbours keeps",
    );
}

#[test]
fn the_function_that_a_program_computes_is_put_in_words() {
    assert_says(
        Evidence::BreaksRule(RuleErrors { also_born: vec![6], ..RuleErrors::default() }),
        "a dead cell is also born with 6 neighbours",
    );
    assert_says(
        Evidence::BreaksRule(RuleErrors { also_survives: vec![4], ..RuleErrors::default() }),
        "a live cell also survives with 4 neighbours",
    );
    assert_says(Evidence::Miscounts(vec![(Direction::Centre, 1)]), "a cell counts itself");
    assert_says(
        Evidence::Miscounts(vec![(Direction::UpperLeft, 2), (Direction::UpperRight, 0)]),
        "is counted twice and the upper-right neighbour is never counted",
    );
}

#[test]
fn each_flaw_of_threads_has_its_words() {
    let size = "23".parse().unwrap();
    let setting = Setting { size, generations: 1, threads: 3, is_poisoned: false };
    let leftovers = |lines| Evidence::LeftoversAreWrong { setting, lines, are_columns: false };
    assert_says(leftovers(1), "leaves 1 row over");
    assert_says(leftovers(2), "leaves 2 rows over");
    assert_says(Evidence::ChangesOnlyAtSeams(setting), "border between two bands");
}
