### What grade says, and the pages of a class.

no-sandbox = lifebench is no sandbox: the submissions run with your rights, unless the profile has a `prefix`
no-submission = { $file } is neither a folder nor a zip file, so it is no submission
not-on-roster = not on the roster, but graded: { $names }
graded = { $submission }: { $status }, { $score } of { $max_score }
unchanged = { n-submissions } had not changed, and kept the earlier result
progress-grading = { $done } of { $all } graded
grades-kept = Each finished grade is kept; the same command goes on from there.
grades-written = The gradebook is { $gradebook }, and the class's page is { $page }

## Why a submission could not be run

reason-nothing-handed-in = nothing was handed in under this name
reason-too-large = the submission is past the limit of { $limit }
not-unpacked = the submission cannot be unpacked
reason-not-unpacked = { not-unpacked }: { $objection }
reason-zip-files = { not-unpacked }: { $zip } has more than the limit of { $most } files
reason-zip-size = { not-unpacked }: { $zip } unpacks to more than the limit of { $limit }
reason-zip-path = { not-unpacked }: { $zip } has a path that leads outside it: { $path }
reason-no-command = the submission has no { $file } with a `run` line, and the assignment gives none

## Notes, points and questions

grade-ignored-keys = In { $file }, only { $allowed } count, so { $ignored } had no effect.
grade-too-slow-to-time = The program was not timed: { $workload } takes it longer than the limit of { $time }.
grade-not-verified-when-timed = The timed run, on a large board, could not be verified: { $fault }. That costs no points.
grade-not-timed = The program was not timed: { $fault }.
score-not-run = not run
score-no-test = no test could be run
score-tests = { $passed } of { n-tests } passed
score-only-right-programs = only a right program is timed
score-not-timed = it could not be timed within the limits
score-in-doubt = given in doubt: { $doubt }
score-ignores-threads = { $doubt }, and the program ignores its thread count
speedup-seen = the speedup on { $threads } threads is { $value } ({ $low } to { $high }), and { $goal } is asked for
doubt-few-cores = this machine has { n-cores }, too few for { $threads } threads
doubt-no-sequential-run = there is no run on one thread to compare with
doubt-no-verified-run = the program passed on small boards, but its timed run on a large one could not be verified
doubt-few-rounds = the program is too slow for enough rounds
doubt-shared-cores = { $seen }, but the machine's cores were shared
review-slow = too slow to finish { $tests }, which cost no points
review-ignores-threads = it seems to ignore its thread count
review-diagnosis-cut-short = the search for its bug ran out of time, which cost no points, and a larger run_seconds
    gives a longer search
review-no-verdict = it could not be shown to be right or wrong, so this score may be too low
review-speedup = the speedup's points are given in doubt: { $doubt }

## The class's page

class-title = Game of Life: the class
class-summary = { n-submissions }: { $counts }.
class-passed = { $count } passed
class-failed = { $count } failed
class-not-run = { $count } could not be judged
class-not-built = { $count } did not build
class-missing = { $count } missing
class-median = Of those handed in, the median score is { $score } of { $max_score }.
class-reviews-heading = For you to decide
class-scores-heading = Scores
class-bugs-heading = The most common bugs
class-ranking-heading = Ranking by time
class-ranking-about = The whole process of each right program, at its faster thread count. They were timed one after
    another, so each interval is widened by { $drift } for drift, and programs whose intervals then meet share a
    rank. Each machine has a ranking of its own.
class-ranking-on = { $workload }, on { $machine }
column-submission = Submission
column-submissions = Submissions
column-score = Score
column-tests = Tests
column-bugs-or-cause = Bugs or cause
column-question = Question
column-bug = Bug
column-meaning = Meaning
column-its-interval = Its interval

## A student's feedback

feedback-title = Feedback for { $name }
feedback-points = { $score } of { $max_score } points. { $verdict }
feedback-pass = Every board that your program gave was right.
feedback-fail = Your program ran, but failed some tests.
feedback-error = The tests could not show whether your program is right.
feedback-build-failed = Your program did not build.
feedback-missing = There is no submission.
column-group = Group
column-points = Points
column-of = Of
column-why = Why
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
feedback-test-again = To run all the tests again, put the course's profile beside your submission's folder, and run
    this there:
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
