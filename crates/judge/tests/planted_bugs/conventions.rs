//! `detect` finds each layout of a board, and `check` then passes the program with that profile.

use lifebench_judge::check::Verdict;
use lifebench_programs::{
    Profile, Question,
    profile::{Layout, Shapes},
};

use crate::{detect::profile_of, layouts::*, support::summary_of_runs};

const FILES: &str = "life {generations} {threads} {input} {output}";
const PRINTS: &str = "life {generations} {threads} {input}";
const SIZE_AS_ARGUMENTS: &str = "life {rows} {columns} {generations} {threads} {input} {output}";

#[track_caller]
fn driven(command: &str, student: Student) -> Profile {
    let runner = move |question: &Question<'_>| student.observe(question);
    let profile = profile_of(command, &runner);

    let mut small = Profile { threads: vec![1, 2], ..profile.clone() };
    if small.sizes.is_empty() {
        small.sizes.push("24".parse().unwrap());
    }
    let summary = summary_of_runs(small, runner);
    assert_eq!(summary.verdict, Verdict::Pass, "{summary:#?}");
    profile
}

fn using(cells: Cells) -> Student {
    Student { reads: cells, prints: cells, ..PLAIN }
}

#[test]
fn a_grid_without_a_header_is_found() {
    for (is_spaced, separator) in [(false, ""), (true, " ")] {
        let cells = Cells::Grid { live: '1', dead: '0', is_spaced };
        let input = driven(SIZE_AS_ARGUMENTS, Student { header: "", ..using(cells) }).input;
        assert_eq!((input.header.as_deref(), input.separator.as_str()), (Some(""), separator));
    }
}

#[test]
fn a_header_is_found_with_its_order_and_the_symbols_below_it() {
    let letters = Cells::Grid { live: 'X', dead: '.', is_spaced: true };
    let input = driven(PRINTS, Student { header: "rc", ..using(letters) }).input;
    assert_eq!((input.header.as_deref(), input.live()), (Some("{rows} {columns}"), "X"));

    let input = driven(FILES, Student { header: "cr", ..PLAIN }).input;
    assert_eq!(input.header.unwrap(), "{columns} {rows}");
}

#[test]
fn pairs_are_found_with_their_order() {
    let counted = Student { header: "r/c/g/p", reads: Cells::ColumnFirstPairs, ..PLAIN };
    let input = driven("life {threads} {input}", counted).input;
    assert_eq!(input.pair, "{column} {row}");
    assert_eq!(input.header.unwrap(), "{rows}\n{columns}\n{generations}\n{population}");

    let profile = driven(SIZE_AS_ARGUMENTS, Student { header: "", ..using(Cells::RowFirstPairs) });
    assert_eq!((profile.input.pair.as_str(), profile.shapes), ("{row},{column}", Shapes::Any));
}

#[test]
fn a_picture_is_found_with_its_live_level() {
    for level in [255, 1] {
        let input = driven(FILES, using(Cells::Picture(level))).input;
        assert_eq!((input.layout, input.live()), (Layout::Pgm, level.to_string().as_str()));
    }
}

#[test]
fn the_last_board_is_found_among_other_text() {
    driven(PRINTS, Student { dressing: Dressing::EveryGeneration, ..PLAIN });
    driven(PRINTS, Student { dressing: Dressing::Ranked, ..PLAIN });

    let blocks = Cells::Grid { live: '█', dead: ' ', is_spaced: false };
    let output =
        driven(PRINTS, Student { prints: blocks, dressing: Dressing::Framed, ..PLAIN }).output;
    assert_eq!((output.live.as_deref(), output.dead.as_deref()), (Some("█"), Some(" ")));
}

#[test]
fn a_size_that_is_built_in_is_found() {
    let profile = driven(FILES, Student { header: "", fixed_size: Some((20, 40)), ..PLAIN });
    assert_eq!(profile.sizes, ["20x40".parse().unwrap()]);
}
