### What a study shows of one program, for the first page and the hand-in.

time-on-threads = { $time } on { n-threads }
finding-one-core = The program keeps only about one core busy ({ $cores } on average), even when it is given { $threads } threads.
    Either it ignores that number, or its threads hardly work at the same time, as when a generation is too brief to share.
finding-several-cores = The program keeps about { $cores } cores busy, whether it is given 1 thread or { $threads }. So it seems to
    ignore that number, and the run called sequential is not.
finding-largest-run = The largest { $is_largest_of_all ->
   *[yes] run
    [no] finished run
  }, { $board } for { n-generations }, takes { $times }{ $is_unsure ->
    [yes] , though from too few runs to be sure.
   *[no] .
  }
finding-no-sequential-run = With no run on 1 thread, there is no speedup.

gain-faster = run { $typical } as fast as one
gain-slower = run slower than one, at { $typical } its speed
gain-weak = do { $typical } as much work each second as one
finding-speedup = { $threads } threads { $gain }.
finding-typical-speedup = { $threads } threads typically { $gain }, with speedups from { $lowest } to { $highest }.

speedup-on-threads = { $speedup } on { $threads } threads
finding-beyond-the-cores = { $is_no_help ->
    [yes] More threads than cores typically bring no further gain: the speedup is { $speedups }.
   *[no] With more threads than cores, the typical speedup is { $speedups }.
  }
finding-in-doubt = { $is_single ->
    [yes] But one run of each cannot tell how much of that is noise.
   *[no] But so few runs cannot tell how much of that is noise.
  }

finding-efficiency = On { $threads } threads the typical efficiency is { $efficiency }.
finding-extremes = On { $threads } threads the speedup is lowest for { $lowest }, and highest for { $highest }.
finding-slower = In { $rows } of { $of } parallel configurations, the threads made the program clearly slower than the
    sequential run.
finding-failures = { $rows } of { $of } configurations failed, gave a wrong result or timed out.
finding-not-run = { $rows } of { $of } configurations { $rows ->
    [one] was
   *[other] were
  } not run.

verified-not-at-all = The times of { $program } are not verified: nothing in its output shows whether it computed the
    right boards.
verified-by-frames = { $program } made its own boards. In every run behind a time, each of its last frames followed from the one
    before, cell by cell.
verified-by-counts = { $program } made its own boards. In every run behind a time, its counts of live cells were right for its
    start, which is weaker evidence than a board.
verified-from-its-start = { $program } made its own boards. In every run behind a time, its last board followed from its start,
    cell by cell.
