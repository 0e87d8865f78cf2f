### The short report that a student hands in.

hand-in-title = Parallel Game of Life: running times
hand-in-about = Program: { $program }. Measured on { $date }.
hand-in-machine = Machine: { $cpu }, { n-usable-cores }, { $memory } of memory, { $os }.
hand-in-virtual = It is a virtual machine.
hand-in-unfinished = The measurement was interrupted, so some times are missing.
hand-in-loaded = Other programs were using the machine, which distorts the times.

hand-in-size = Matrix size
hand-in-generations = Number of generations
hand-in-time = Time ({ $unit })
hand-in-time-unverified = Time ({ $unit }, not verified)
hand-in-uncertainty = Uncertainty ({ $unit })
hand-in-wrong = wrong result
hand-in-failed = failed
hand-in-timeout = timed out
hand-in-not-run = not run
hand-in-key = The uncertainty is the longer side of the time's 95% confidence interval. { $is_weak ->
    [yes] The matrix grows with the threads, so the speedup is the sequential time, times the threads, divided by
        the time.
   *[no] The speedup is the sequential time divided by the time.
  }
hand-in-key-few-samples = A time with fewer than six samples has no interval.
hand-in-key-crowded = † marks more threads than the machine has cores.
hand-in-chart-key = The vertical bars are 95% confidence intervals.
hand-in-findings = Findings

hand-in-method = Verification and method
hand-in-no-times = No time was measured.
hand-in-verified = The final matrix of every timed run was compared, cell by cell, with that of a reference program.
hand-in-verified-cropped = The final matrix of every timed run was compared with that of a reference program, but
    for its position.
hand-in-unverified = The program plays on an endless plane, so its results were not verified.
hand-in-game = The rule is { $rule }, and { $is_torus ->
    [yes] each edge of the matrix joins the opposite one.
   *[no] the cells outside the matrix are dead.
  }
hand-in-runs-each = { $runs ->
    [one] Each time is that of a single run.
   *[other] Each time is the median of { $runs } runs, taken in shuffled order with none discarded.
  }
hand-in-runs-from-to = Each time is the median of { $fewest } to { $most } runs, taken in shuffled order with none
    discarded.
hand-in-clock = { $is_process ->
    [yes] It covers the whole process, with all its input and output.
   *[no] It covers starting the threads and computing, without reading or writing files.
  }
hand-in-tool = The measurements were made with lifebench { $version }.
