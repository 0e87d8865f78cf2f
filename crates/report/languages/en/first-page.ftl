### table.md

title = Game of Life: { $has_several ->
    [yes] programs compared
   *[no] times and speedups
  }{ $is_weak ->
    [yes] , weak scaling
   *[no] { "" }
  }
random-boards = random boards
its-own-boards = its own boards
with-joined-edges = { $boards } with joined edges
by-the-rule = { $boards } by the rule { $rule }
what-was-run = { $programs } evolved { $boards } on { $is_virtual ->
    [yes] a virtual machine
   *[no] a machine
  } with { n-usable-cores } ({ $cpu }).
unfinished-table = The measuring was interrupted, so this table is unfinished.
next-page = The setup, and all else that was measured
to-repeat = To repeat the run:
to-measure-the-rest = To measure the rest:
to-measure-the-rest-in = What was not run, { n-configurations }, should take { $time } for one run each. To measure it:

gave-a-wrong-board = { $programs } gave a wrong board
gave-no-board = { $programs } failed to give a board
timed-out = { $programs } timed out
some-runs-failed = In one or more runs, { $clauses }; the details say how.

## One program's table

times-heading = Times in { $unit }
times-of-heading = Times of { $program } in { $unit }
column-best-of = { $baseline }'s best
key-whole-process = A time includes starting the program, and all its input and output.
key-best-threads = Programs are compared on their best numbers of threads.
key-weak = The board grows with the threads, so the ideal time stays the same.
key-speedup = In brackets is the speedup: the sequential (1-thread) time divided by this one{ $is_weak ->
    [yes] , times the threads.
   *[no] .
  }
key-crowded = † marks more threads than cores.
finding-beside-the-engine = For comparison, it takes on average { $ratio } as long as lifebench's own engine.

## Several programs

race-baseline-wins = { $baseline } ranks first, and { $second } takes { $ratio } as long on average.
race-other-wins = { $first } ranks first, and takes { $ratio } as long as { $baseline } on average.
race-not-verified = { $programs } showed nothing that could be checked, and so got no rank.
or-their-own-boards = { $boards } (or a program's own, if it reads none)
race-endless-board = { $programs } played another game, on an endless board, and so got no rank.
race-tie = { $programs } share rank { $rank }, since these runs cannot put { $is_pair ->
    [yes] them
   *[no] them all
  } in a sure order.
caveat-chained = A chain of close calls can join programs in one rank. So { $first } shares a rank with { $second },
    though it is clearly faster.
caveat-paired = Two programs are ranked by comparing their runs with each other, which can be sharper than their
    intervals are. That decides between { $first } and { $second }.
caveat-other-workloads = Two programs are ranked on the workloads that both finished. { $first } and { $second }
    finished different ones, so their ratios do not compare.
no-rank = none
race-column = { $board }, { $generations } gen.
race-cell = { $time } on { $threads }
race-key-cell = Each cell is a time, on the fewest threads that no other number of threads clearly beat.
race-key-weak = The board grows with the threads, so the ratio is of times per cell.
race-key-mean = The ratio is an average (a geometric mean) over the boards and generation counts that both programs
    finished.
race-key-columns = The table shows { $columns } of the { $workloads } pairs of a board and a generation count.

## Why the speedup is not the thread count

losses-heading = Why the speedup is not the thread count
loss-outside-the-loop = Starting the program, reading and writing take { $shares } of the sequential time.
under-one-percent-of = under 1% of
percent-of = { $share } of
loss-thread-start = { $is_on_idle_core ->
    [yes] Starting one thread on an idle core
   *[no] Starting one thread
  } takes { $time }: { $comparison } the shortest sequential time.
loss-meetings = Swapping border rows and waiting for each other take { $shares } of a { $generations }-generation
    run on { $threads } threads.
loss-shared-cores = The processor has only { $physical ->
    [one] 1 physical core
   *[other] { $physical } physical cores
  }, so beyond that two threads share one core's circuits.
loss-turns = Only { n-threads } can run at a time. Any more take turns.
loss-turns-and-waiting = Only { n-threads } can run at a time. Any more take turns, and spend { $shares } of a
    { $generations }-generation run waiting.
loss-other-programs = Other programs were using the cores too.
loss-machine = This machine holds threads back: even { $threads } independent test threads typically ran only
    { $speedup } as fast as one.

## How sure the figures are

certainty-heading = How sure these figures are
no-verified-time = No verified time was measured.
runs-each = { $runs ->
    [one] Each time is that of a single run.
   *[other] Each time is the median of { $runs } runs.
  }
runs-from-to = Each time is the median of { $fewest } to { $most } runs.
margin = The margin of error, at 95% confidence, is ±{ $widest }%.
margins = The margin of error, at 95% confidence, is typically ±{ $typical }%, and at worst ±{ $widest }%.
no-margin = That is too few to give it a margin of error.
some-without-margin = That leaves out { $unsure } of the { $all } times, for too few runs.
the-others-verified = Every other run behind a time gave the same final board as a plain reference program.
all-verified = Every timed run's final board matched a plain reference program's.
shown-only-if-verified = A time is shown only where every run gave the same final board as a plain reference program.
verified-but-endless = Except on the endless board, every run behind a time gave the same final board as a plain
    reference program.
none-verified = These runs are on an endless board, and were not verified.
