//! `detect` finds each convention, and `check` then passes the program with that profile.

use lifebench_judge::{
    check::{Remark, Summary, Verdict},
    detect,
};
use lifebench_programs::{
    Cause, Profile, Question, Silent, Stall, Stop, Task,
    profile::{Layout, Shapes, Stream},
};

use crate::{
    made_up::{Field::*, *},
    pretend::{Ending, Grid, Job, right},
    support::{profile_of, summary_of_runs},
};

#[track_caller]
fn passed(command: &str, student: Student) -> (Profile, Summary) {
    let request = student.request(command);
    let runner = move |question: &Question<'_>| student.observe(question);
    let profile = profile_of(&request, &runner);

    let mut small = Profile { threads: vec![1, 2], ..profile.clone() };
    if small.sizes.is_empty() {
        small.sizes.push("24".parse().unwrap());
    }
    let summary = summary_of_runs(small, runner);
    assert_eq!(summary.verdict, Verdict::Pass, "{summary:#?}");
    (profile, summary)
}

#[track_caller]
fn driven(student: Student) -> Profile {
    passed(&student.command(), student).0
}

fn using(cells: Cells) -> Student {
    Student { reads: cells, prints: cells, ..Student::plain() }
}

fn printing(student: Student) -> Student {
    Student { arguments: vec![Generations, Threads, Input], ..student }
}

fn with_size_as_arguments(student: Student) -> Student {
    let arguments = vec![Rows, Columns, Generations, Threads, Input, Output];
    Student { arguments, header: Vec::new(), ..student }
}

const PAIRS: Cells = Cells::Pairs { is_row_first: true, origin: 0, gap: ',' };

#[test]
fn a_grid_without_a_header_is_found() {
    for (is_spaced, separator) in [(false, ""), (true, " ")] {
        let cells = Cells::Grid { live: '1', dead: '0', is_spaced };
        let input = driven(with_size_as_arguments(using(cells))).input;
        assert_eq!((input.header.as_deref(), input.separator.as_str()), (Some(""), separator));
    }
}

#[test]
fn a_header_is_found_with_its_order_and_the_symbols_below_it() {
    let letters = Cells::Grid { live: 'X', dead: '.', is_spaced: true };
    let input = driven(Student { header: vec![Rows, Columns], ..using(letters) }).input;
    assert_eq!((input.header.as_deref(), input.live()), (Some("{rows} {columns}"), "X"));

    let input = driven(Student { header: vec![Columns, Rows], ..Student::plain() }).input;
    assert_eq!(input.header.unwrap(), "{columns} {rows}");
    let input =
        driven(Student { header: vec![Magic, Columns, Rows], ..using(Cells::Numbers) }).input;
    assert_eq!(input.header.unwrap(), "P1\n{columns} {rows}");
}

#[test]
fn a_number_in_the_header_that_means_something_else_is_not_taken_for_the_generations() {
    let (arguments, header) = (vec![Threads, Input], vec![Side, Generations, Spare]);
    let input = driven(Student { arguments, header, ..Student::plain() }).input;
    assert_eq!(input.header.unwrap(), "{rows} {generations} 1");
}

#[test]
fn the_count_below_the_board_and_the_board_on_standard_error_are_found() {
    let profile = driven(Student {
        arguments: vec![Threads],
        has_count_below: true,
        sink: Place::StandardError,
        ..Student::plain()
    });
    assert_eq!(profile.input.footer.as_deref(), Some("{generations}"));
    assert_eq!(profile.output.stream, Some(Stream::Stderr));
}

#[test]
fn symbols_that_are_only_copied_through_are_not_taken_for_cells() {
    let stars = Cells::Grid { live: '*', dead: '-', is_spaced: false };
    let input = driven(Student { care: Care::CopiesThrough, ..using(stars) }).input;
    assert_eq!((input.live(), input.dead.as_str()), ("*", "-"));
}

#[test]
fn pairs_are_found_with_their_order() {
    let input = driven(Student {
        arguments: vec![Threads, Input],
        header: vec![Rows, Columns, Generations, Population],
        reads: Cells::Pairs { is_row_first: false, origin: 0, gap: ' ' },
        ..Student::plain()
    })
    .input;
    assert_eq!(input.pair, "{column} {row}");
    assert_eq!(input.header.unwrap(), "{rows} {columns} {generations}\n{population}");

    let profile = driven(with_size_as_arguments(using(PAIRS)));
    assert_eq!((profile.input.pair.as_str(), profile.shapes), ("{row},{column}", Shapes::Any));
}

#[test]
fn a_picture_is_found_with_its_live_level() {
    for level in [255, 1] {
        let input = driven(using(Cells::Picture(level))).input;
        assert_eq!((input.layout, input.live()), (Layout::Pgm, level.to_string().as_str()));
    }
}

#[test]
fn the_last_board_is_found_among_other_text() {
    driven(printing(Student { dressing: Dressing::EveryGeneration, ..Student::plain() }));
    driven(printing(Student { dressing: Dressing::Ranked, ..Student::plain() }));
    driven(printing(Student { dressing: Dressing::BlankLines, ..using(PAIRS) }));

    let prints = Cells::Grid { live: '█', dead: ' ', is_spaced: false };
    let output =
        driven(printing(Student { prints, dressing: Dressing::Framed, ..Student::plain() })).output;
    assert_eq!((output.live.as_deref(), output.dead.as_deref()), (Some("█"), Some(" ")));
}

#[test]
fn a_size_that_is_built_in_is_found() {
    for (rows, columns) in [(20, 40), (60, 60)] {
        let fixed_size = Some((rows, columns));
        let profile = driven(Student { header: Vec::new(), fixed_size, ..Student::plain() });
        assert_eq!(profile.sizes, [format!("{rows}x{columns}").parse().unwrap()]);
    }
}

#[test]
fn the_arguments_of_a_bare_command_are_found_as_words_or_as_flags() {
    for (has_flags, has_usage_message) in [(false, true), (true, true), (false, false)] {
        let arguments = vec![Input, Threads, Generations, Output];
        let student = Student { arguments, has_flags, has_usage_message, ..Student::plain() };
        assert_eq!(passed("./life", student.clone()).0.run, student.command());
    }
}

#[test]
fn the_right_board_and_then_a_status_other_than_0_passes_with_a_remark() {
    let student = Student { exit_status: 5, ..Student::plain() };
    let (profile, _) = passed(&student.command(), student.clone());
    assert!(profile.any_exit_status);

    let sizes = vec!["24".parse().unwrap()];
    let strict = Profile { sizes, ..Profile::of_command(&student.command()) };
    let summary = summary_of_runs(strict, move |question: &Question<'_>| student.observe(question));
    assert_eq!(summary.verdict, Verdict::Pass);
    assert!(summary.remarks.contains(&Remark::ExitStatus));
}

#[test]
fn a_refusal_with_a_reason_is_a_demand() {
    assert!(driven(Student { wants_even_bands: true, ..Student::plain() }).threads_divide_rows);
}

#[test]
fn a_crash_is_no_demand() {
    let aborting: [fn(Job) -> Ending; 2] = [
        |job| if job.threads > 2 { Err(Cause::Crashed("SIGABRT".into())) } else { right(job) },
        |job| match job.grid.rows % job.threads {
            0 => right(job),
            _ => Err(Cause::Crashed("SIGABRT".into())),
        },
    ];
    for evolve in aborting {
        let student = Student { evolve, ..Student::plain() };
        let runner = |question: &Question<'_>| student.observe(question);
        let profile = profile_of(&student.request(&student.command()), &runner);
        assert_eq!((profile.threads, profile.threads_divide_rows), (vec![], false));
    }
}

#[test]
fn a_program_that_reads_one_side_is_given_no_oblong() {
    assert_eq!(driven(Student::plain()).shapes, Shapes::Square);
}

#[test]
fn a_live_symbol_that_no_list_has_is_found_from_a_dead_board() {
    let reads = Cells::Grid { live: '%', dead: '.', is_spaced: false };
    let prints = Cells::Grid { live: '#', dead: '.', is_spaced: false };
    assert_eq!(driven(Student { reads, prints, ..Student::plain() }).input.live(), "%");
}

#[test]
fn lists_that_count_from_1_are_found() {
    let from_1 = Cells::Pairs { is_row_first: true, origin: 1, gap: ' ' };
    let profile = driven(Student { header: vec![Side, Population], ..using(from_1) });
    assert_eq!((profile.input.origin, profile.output.origin), (1, Some(1)));
}

#[test]
fn an_argument_that_is_only_a_part_of_the_files_name_is_found() {
    let student = Student::plain();
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            let path = format!("patterns/{}.txt", process.arguments[2]);
            process.stderr.extend(format!("--Reading {path}--\n").bytes());
            process.arguments[2] = path;
            student.main(process)
        })
    };
    let profile = profile_of(&student.request(&student.command()), &runner);
    assert_eq!(profile.run, "./life {generations} {threads} pattern {output}");
    assert_eq!(profile.input.file.unwrap(), "patterns/pattern.txt");
}

#[test]
fn a_board_of_reals_inside_its_ghost_ring_is_found() {
    let student = Student { prints: Cells::Numbers, ..printing(Student::plain()) };
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            student.main(process)?;
            let rows = String::from_utf8_lossy(&process.stdout).replace(' ', ".0 ");
            let ring = "0.0 ".repeat(rows.lines().count() + 2);
            let rows: Vec<String> = rows.lines().map(|row| format!("0.0 {row}0.0")).collect();
            process.stdout = format!("{ring}\n{}\n{ring}\n", rows.join("\n")).into_bytes();
            Ok(())
        })
    };
    assert!(profile_of(&student.request(&student.command()), &runner).output.ghost_ring);
}

#[test]
fn a_header_with_words_is_learnt_from_the_programs_own_file() {
    let student = Student::plain();
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            let [input, output] = [2, 3].map(|place| process.arguments[place].clone());
            let Some(board) = process.read(&input).unwrap().strip_prefix(b"Size: ").map(Vec::from)
            else {
                process.write(&output, b"Size: 3\n000\n000\n000\n".to_vec());
                return Ok(());
            };
            process.stdin = board;
            let arguments = vec![Generations, Threads, Output];
            process.arguments.remove(2);
            Student { arguments, ..student.clone() }.main(process)
        })
    };
    let profile = profile_of(&student.request(&student.command()), &runner);
    assert_eq!(profile.input.header.unwrap(), "Size: {rows}");
}

#[test]
fn a_program_that_sleeps_after_each_frame_is_waited_for() {
    const SECONDS_PER_FRAME: f64 = 1.0;

    // It refuses the first guess at once, which shortens the time limit of all that follow.
    let student = Student {
        header: vec![Rows, Columns],
        care: Care::Refuses,
        dressing: Dressing::EveryGeneration,
        ..printing(Student::plain())
    };
    let runner = |question: &Question<'_>| {
        let asleep = SECONDS_PER_FRAME * question.task.generations as f64;
        let mut observation = student.observe(question);
        if observation.bad_ending.is_none() && asleep > question.seconds {
            let task = Task { generations: 0, ..question.task };
            observation = student.observe(&Question { task, ..*question });
            observation.bad_ending =
                Some(Cause::OutOfTime { seconds: question.seconds, stall: Stall::Idle });
        }
        if !observation.stdout.is_empty() {
            observation.usage.seconds += asleep.min(question.seconds);
        }
        observation
    };
    let profile = profile_of(&student.request(&student.command()), &runner);
    assert_eq!(profile.input.header.as_deref(), Some("{rows} {columns}"));
}

#[test]
fn the_symbols_of_a_program_that_copies_any_character_are_found() {
    let cells = Cells::Grid { live: '*', dead: '-', is_spaced: false };
    let student = with_size_as_arguments(Student { care: Care::CopiesThrough, ..using(cells) });
    let runner = |question: &Question<'_>| student.observe(question);
    let request = student.request(&student.command());
    let found = detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap().unwrap();
    assert_eq!((found.profile.input.live(), found.profile.input.dead.as_str()), ("*", "-"));
    assert!(found.tries < 20, "{}", found.tries);
}

#[test]
fn a_program_that_places_an_oblong_in_its_own_way_is_kept_to_squares() {
    let centring = |job: Job| {
        let offset = (job.grid.columns - job.grid.rows) / 2;
        let grid = job.grid.map(|row, column| job.grid.on_torus(row, column + offset));
        right(Job { grid, ..job })
    };
    let student = with_size_as_arguments(Student { evolve: centring, ..Student::plain() });
    assert_eq!(driven(student.clone()).shapes, Shapes::Square);

    let runner = |question: &Question<'_>| student.observe(question);
    let request = student.request(&student.command());
    let found = detect::detect(&request, &runner, Stop::NEVER, &Silent).unwrap().unwrap();
    assert!(found.basis.are_oblongs_in_doubt);
}

/// The board as an index of `row * rows + column` finds it in memory.
fn with_the_wrong_stride(grid: &Grid) -> Grid {
    grid.map(|row, column| {
        let index = row * grid.rows + column;
        grid.at(index / grid.columns, index % grid.columns)
    })
}

#[test]
fn a_wrong_index_into_an_oblong_is_no_demand_for_squares() {
    let in_its_step: fn(Job) -> Ending = |job| match job.generations {
        0 => right(job),
        _ => right(Job { grid: with_the_wrong_stride(&job.grid), ..job }),
    };
    let on_wide_boards: fn(Job) -> Ending = |job| match job.grid.rows < job.grid.columns {
        true => right(Job { grid: with_the_wrong_stride(&job.grid), ..job }),
        false => right(job),
    };
    let past_its_array: fn(Job) -> Ending = |job| match job.grid.rows > job.grid.columns {
        true => Err(Cause::Crashed("SIGABRT".into())),
        false => right(Job { grid: with_the_wrong_stride(&job.grid), ..job }),
    };
    for evolve in [in_its_step, on_wide_boards, past_its_array] {
        let student = with_size_as_arguments(Student { evolve, ..Student::plain() });
        let runner = |question: &Question<'_>| student.observe(question);
        assert_eq!(profile_of(&student.request(&student.command()), &runner).shapes, Shapes::Any);
    }
}

#[test]
fn prompts_that_come_one_after_another_are_all_answered() {
    let arguments = vec![Input, Output, Threads, Generations];
    let student = Student { arguments, ..Student::plain() };
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            let typed = String::from_utf8_lossy(&process.stdin).into_owned();
            let mut answers = typed.split_whitespace();
            process.arguments.clear();
            for prompt in ["Input file: ", "Output file: ", "Threads: ", "Generations: "] {
                process.stdout.extend(prompt.bytes());
                process.arguments.push(answers.next().ok_or(Cause::ExitStatus(1))?.to_owned());
                // The later prompts stay hidden until the first answer names a file.
                process.read(&process.arguments[0]).ok_or(Cause::ExitStatus(1))?;
            }
            student.main(process)
        })
    };
    let typed = profile_of(&student.request("./life"), &runner).stdin.unwrap();
    let answers: Vec<&str> = typed.split_whitespace().collect();
    assert_eq!(answers[..4], ["{input}", "{output}", "{threads}", "{generations}"]);
}

#[test]
fn a_last_number_that_the_program_does_without_is_left_out() {
    let student = Student { arguments: vec![Input, Generations], ..Student::plain() };
    let runner = |question: &Question<'_>| {
        process::observe(question, |process| {
            // The third is a mode, which works as a thread count would until it is 3.
            let is_mode = |word: &String| ["0", "1", "2"].contains(&word.as_str());
            if process.arguments.len() < 2 || !process.arguments[2..].iter().all(is_mode) {
                return Err(process.refuse("Usage: ./life <input> <generations> <x>"));
            }
            student.main(process)
        })
    };
    let profile = profile_of(&student.request("./life"), &runner);
    assert_eq!(profile.run, "./life {input} {generations}");
}
