### What grade says, and the pages of a class.

no-sandbox = lifebench is no sandbox: the submissions run with your rights, unless the profile has a `prefix`
roster-read = the roster has { $students ->
    [1] 1 student
   *[other] { $students } students
  }, { $with_work } of them with work
roster-key = { $read }, by its column `{ $heading }`
graded = { $submission }: { $status }, { $score } of { $max_score }
graded-without-mark = { $submission }: { $status }, no mark yet
not-graded = { $submission } was not graded: { $failure }
unchanged = { n-submissions } had not changed, and kept the earlier result
progress-grading = { $done } of { $all } graded
grades-kept = Each finished grade is kept; the same command goes on from there.
grades-written = The gradebook is { $gradebook }, and the class's page is { $page }
roster-written = The roster to import is { $roster }, with the grades in { $column }
filled-column = column { $name }, scaled to its { $scale } points
filled-column-unscaled = column { $name }, where lifebench found no scale, so they are as in the gradebook
grades-incomplete = { n-submissions } could not be graded on this machine, which is not the fault of any student. Mend
    the cause above, and run the same command again

## Why a submission could not be run

reason-nothing-handed-in = nothing was handed in under this name
reason-too-large = the submission is past the limit of { $limit }
not-unpacked = the submission cannot be unpacked
reason-not-unpacked = { not-unpacked }: { $objection }
reason-zip-files = { not-unpacked }: { $zip } has more than the limit of { $most } files
reason-zip-size = { not-unpacked }: { $zip } unpacks to more than the limit of { $limit }
reason-zip-path = { not-unpacked }: { $zip } has a path that leads outside it: { $path }
reason-unknown-archive = { not-unpacked }: { $archive } is neither a zip nor a tar archive
reason-nested-too-deep = { not-unpacked }: { $archive } lies inside { $most } other archives
reason-no-program = no program in C, C++, Java, C# or Python was found in the submission
reason-undetected = lifebench found no way to test the program. { $cause }
reason-not-graded = lifebench has not graded it
reason-no-verdict = the tests could not show whether it is right
reason-no-command = the submission has no { $file } with a `run` line, and the assignment gives none

## Notes, points and questions

grade-ignored-keys = In { $file }, { $ignored } had no effect: only the assignment can set that.
grade-no-files = It holds no file.
grade-files-seen = Its first files: { $files }.
grade-not-marked-on = { $is_a_console_game ->
    [yes] A console game is not marked on some groups of tests
   *[no] Some groups of tests could not be put to this program
  }: { $groups }. Their points are shared among the others.
grade-too-slow-to-time = The program was not timed: { $workload } takes it longer than the limit of { $time }.
grade-not-verified-when-timed = The timed run, on a large board, could not be verified: { $fault }. That costs no points.
grade-not-timed = The program was not timed: { $fault }.
score-not-run = not run
score-no-test = no test could be run
score-tests = { $passed } of { n-tests } passed
score-only-right-programs = only a right program is timed
score-not-timed = it could not be timed within the limits
score-no-threads = the program starts no threads
score-in-doubt = given in doubt: { $doubt }
score-ignores-threads = { $doubt }, and the program ignores its thread count
speedup-seen = the speedup on { $threads } threads is { $value } ({ $low } to { $high }), and { $goal } is asked for
doubt-few-cores = this machine has { n-cores }, too few for { $threads } threads
doubt-no-sequential-run = there is no run on one thread to compare with
doubt-no-verified-run = the program passed on small boards, but its timed run on a large one could not be verified
doubt-few-rounds = the program is too slow for enough rounds
doubt-not-timed = the program could not be timed within the limits
doubt-shared-cores = { $seen }, but the machine's cores were shared
review-slow = too slow to finish { $tests }, which cost no points
review-ignores-threads = it seems to ignore its thread count
review-diagnosis-cut-short = the search for its bug ran out of time, which cost no points, and a larger run_seconds
    gives a longer search
review-no-verdict = it could not be shown to be right or wrong, so this score may be too low
review-no-mark = it has no mark yet
review-no-threads = it starts no threads, and so has no points for them
review-earlier-attempts = only its latest attempt was graded, and the download has an earlier one
review-build-was-guessed = it did not build, and lifebench chose the command: the compiler's errors are in its feedback
review-may-build-elsewhere = it has no mark yet: its build asks for a tool, a library, a newer compiler or a system
    that this machine lacks
review-several-programs = it holds several programs: { $graded } was graded, and not { $others }
review-not-tried = not tried
review-archive-left-shut = an archive in it was not looked at ({ $reason })
review-upload-replaced = { $latest } was taken for a later upload of { $earlier }, which was left out
review-tested-only-within = the program allowed only a narrower test: { $demands }
concern-stale = its files, the profile or the release have changed since it was graded, so its score does not go back
review-speedup = the speedup's points are given in doubt: { $doubt }
concern-failure = lifebench could not grade it on this machine: { $failure }
concern-not-graded = it has not been graded yet
concern-not-on-roster = it matches no single student of the roster
concern-no-submission = this file is no folder, archive or source, and so is nobody's submission
concern-changed-since-mark = its files, or how the download packs them, have changed since you gave your mark, which
    still counts
concern-mark-unclaimed = you gave a mark under this name or id, which nobody in this run has
concern-work-is-gone = its work is not in this download, so its earlier grade is kept in the gradebook, unless you add
    --again. Only a score of your own goes into the roster
concern-grade-unclaimed = this folder has an earlier grade of somebody who is in neither this download nor a roster, and so
    not in the gradebook
concern-roster-had-a-grade = the roster had { $cell } for it, which { $is_kept ->
    [yes] was kept
   *[no] the new grade replaces
  }
concern-grade-column = There is no new { $file } until you name its column with --grade-column: the grades could go
    under { $headings }. Nothing will be graded twice.
concern-roster-not-renewed = { $file } is from an earlier run, and may lack the latest grades.
concern-most-wrap = { $wrapping } of the { $checked } programs that were tested wrap their edges, and lose points for
    it. If you asked for that, add --boundary torus.
concern-console-game = it was marked as a console game, without threads, while most of the class uses them

## The class's page

class-title = Game of Life: the class
class-summary = { n-submissions }: { $counts }.
class-passed = { $count } passed
class-failed = { $count } failed
class-not-run = { $count } could not be judged
class-not-built = { $count } did not build
class-missing = { $count } missing
class-median = Of those handed in and marked, the median score is { $score } of { $max_score }.
class-reviews-heading = What to look at
class-nothing-to-review = Nothing needs your decision.
class-how-to-settle = To settle a row, give --marks a file with the columns submission, score and comment.
class-no-mark = no mark yet
class-by-teacher = marked by you, out of { $max_score }
class-stale = stale, out of { $max_score }
class-late = late
class-scores-heading = Scores
class-bugs-heading = The most common bugs
class-ranking-heading = Ranking by time
class-ranking-about = The whole process of each right program, at its faster thread count. They were timed one after
    another, so each interval is widened by { $drift } for drift, and programs whose intervals then meet share a
    rank, even through a third. A time of too few runs for an interval is taken to be off by up to { $doubt }×. Each
    machine has a ranking of its own. The compilers' flags may differ, and are in each one's feedback.
class-ranking-on = { $workload }, on { $machine }
column-submission = Submission
column-submissions = Submissions
column-score = Score
column-tests = Tests
column-bugs-or-cause = Bugs and remarks
column-bug = Bug
column-meaning = Meaning
column-its-interval = Its interval

## A student's feedback

feedback-title = Feedback for { $name }
feedback-points = { $score } of { $max_score } points. { $verdict }
feedback-no-mark = No mark yet: your teacher will look at it. { $verdict }
feedback-teachers-points = { $score } of { $max_score } points, given by your teacher. { $verdict }
feedback-teachers-comment = Your teacher's comment:
feedback-automatic-heading = Points from the tests, which your teacher has replaced
feedback-sure-heading = Points so far
feedback-sum = Sum
feedback-pass = Every board that your program gave was right.
feedback-fail = Your program ran, but failed some tests.
feedback-error = The tests could not show whether your program is right.
feedback-build-failed = Your program did not build.
feedback-missing = There is no submission.
column-group = Group
column-points = Points
column-of = Of
column-why = Why
feedback-recipe-heading = What was tested
feedback-folder = The program is in { $folder }, where an archive counts as a folder.
feedback-files = { $is_detected ->
    [yes] lifebench chose the commands below, and these files:
   *[no] Its sources:
  } { $files }.
feedback-game = The assignment has the rule { $rule } and { $wraps ->
    [yes] edges that wrap
   *[no] dead cells beyond the edges
  }.
feedback-passed-over = About your submission: { $choice }.
feedback-built-by = It was built by:
feedback-run-by = It was run by:
feedback-constants = In a copy of the sources, these constants were set for each run:
feedback-furthest-heading = What was tried
feedback-detect-again = To try again, run this in your program's folder, with any flag that is named above. If it writes
    the file, hand that in with your program:
feedback-build-heading = The build
feedback-build-again = To reproduce, run this in your submission's folder:
feedback-build-printed = It printed:
feedback-findings-heading = What was found
feedback-evidence-heading = { $has_run ->
   *[yes] The smallest failure
    [no] The first run
  }
feedback-own-board-heading = The first failure, with the program's own earlier board as the input
feedback-save-input = To reproduce, save this input under the name in the command below:
feedback-then-run = Then run:
feedback-large-input = The input is a random board, too large to show whole:
feedback-was-run = It was run like this:
feedback-try-detect = If your program takes or gives its board in another form, `lifebench detect` finds a profile
    for it. Hand that in as lifebench.toml.
feedback-test-again = To run all the tests again, run this in your program's folder{ $has_profile ->
    [yes] , with the course's profile in the folder above
   *[no] {""}
  }:
feedback-times = The whole process on { $workload }, as the median of { n-runs }{ $has_interval ->
    [yes] {" "}with its 95% interval
   *[no] , which is too few for an interval
  }. { $is_own_board ->
    [yes] The program made its own boards.
   *[no] Each run had a fresh board, with the seeds from { $seed } on.
  } Machine: { $machine }.
feedback-chart = Time by thread count
feedback-time-again = To time it yourself, copy the profile into your submission's folder. If you have a
    lifebench.toml, put its lines in the place of the profile's. Then run:
feedback-time-here = To time it yourself, run this in your program's folder:
