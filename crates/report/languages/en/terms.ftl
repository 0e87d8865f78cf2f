### Counts, units and headings that several pages use.

n-configurations = { $configurations ->
    [one] 1 configuration
   *[other] { GROUPED($configurations) } configurations
  }
n-conventions = { $conventions ->
    [one] 1 convention
   *[other] { $conventions } conventions
  }
n-programs = { $programs } programs
n-rows = { $rows ->
    [one] 1 row
   *[other] { GROUPED($rows) } rows
  }
n-runs = { $runs ->
    [one] 1 run
   *[other] { GROUPED($runs) } runs
  }
n-samples = { $samples ->
    [one] 1 sample
   *[other] { GROUPED($samples) } samples
  }
n-submissions = { $submissions ->
    [one] 1 submission
   *[other] { GROUPED($submissions) } submissions
  }
n-tests = { $tests ->
    [one] 1 test
   *[other] { $tests } tests
  }
large-number = { $thousands ->
   *[0] { $number }
    [1] { $number } thousand
    [2] { $number } million
    [3] { $number } billion
    [4] { $number } trillion
  }
about = about { $time }
so-many-of = { $passed } of { $all }
more-lines = … { $lines } more lines …
seconds = seconds
milliseconds = milliseconds
microseconds = microseconds
warning = Warning:
console-note = note: { $text }
console-warning = warning: { $text }
console-error = error: { $text }

configuration = { $workload }, { n-threads }
machine-summary = { $cpu }, { n-usable-cores }, { $os }
build-summary = lifebench { $version }, commit { $commit }, { $profile } build
label-dead-edges = dead edges
label-torus = torus
label-not-verified = not verified

status-ok = ok
status-wrong = wrong
status-failed = failed
status-timeout = timeout
status-skipped = skipped
not-taken = not taken
key-not-taken = A run that is not taken is one that the program's profile rules out{ $is_joined ->
    [yes] , or that no folder has.
   *[no] .
  }
estimated = ≈ { $time } (estimate)
key-estimate = ≈ marks a configuration that was not run. Its time is only foreseen from the others, may be far off,
    and enters no speedup or ranking.
key-blind-estimate = Here those were too few or too short to tell start-up from work, so it may be wrong many times over.
no-loop-time = no time of its own
skipped-by-interruption = What was skipped had not been timed before the interruption.
skipped-by-budget-or-timeout = What was skipped did not fit the time allowed, or a smaller run had timed out.
skipped-by-budget = What was skipped did not fit the time allowed.

column-board = Board
column-generations = Generations
column-interval = Interval
column-program = Program
column-rank = Rank
column-status = Status
column-time = Time
column-time-over = Time ÷ { $baseline }
