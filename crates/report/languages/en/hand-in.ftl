### The short report that a student hands in.

hand-in-title = Parallel Game of Life: running times
hand-in-about = Program: { $program }. Measured on { $date }.
hand-in-machine = Machine: { $cpu }, { n-usable-cores }, { $memory } of memory, { $os }.
hand-in-virtual = It is a virtual machine.
hand-in-unfinished = The measurement was interrupted{ $lacks_times ->
    [yes] , so some times are missing.
   *[no] , so the times rest on fewer runs than were planned.
  }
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
hand-in-why-no-time = Why there is no time
hand-in-estimate = Estimate, not measured ({ $unit })
hand-in-key-uncertainty = The uncertainty is the longer side of the time's 95% confidence interval.
hand-in-key-speedup = { $is_weak ->
    [yes] The matrix grows with the threads, so the speedup is the sequential time, times the threads, divided by
        the time.
   *[no] The speedup is the sequential time divided by the time.
  }
hand-in-key-few-samples = { $has_intervals ->
    [yes] A time from fewer than six runs has none.
   *[no] No uncertainty is given, since that needs six runs of a configuration.
  }
hand-in-key-crowded = † marks more threads than the machine has cores.
hand-in-chart-key = The vertical bars are 95% confidence intervals{ $are_all ->
    [yes] .
   *[no] , where a speedup has one.
  }
hand-in-findings = Findings
hand-in-notes = Discussion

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
hand-in-rule = The rule is { $rule }.
hand-in-runs-each = { $runs ->
    [one] Each time is that of a single run.
   *[other] Each time is the median of { $runs } runs, taken in shuffled order with none discarded.
  }
hand-in-runs-from-to = Each time is the median of { $fewest } to { $most } runs, taken in shuffled order with none
    discarded.
hand-in-process-clock = It covers the whole process, with all its input and output.
hand-in-own-clock = It is the time that the program itself printed, so it covers only what the program chose to time.
hand-in-engine-clock = It covers starting the threads and computing, without reading or writing files.
hand-in-failure = On { $run }, there is no time: { $reason }.
hand-in-build-heading = Compiler and commands
hand-in-engine = The program is { $build }, compiled by { $compiler }.
hand-in-compiler = Compiler or runtime: { $version }.
hand-in-built-with = The program was built with:
hand-in-not-built = The program was given ready to run, so its compiler's flags, if it has any, are not known.
hand-in-constants = These constants were set in its sources for each configuration: { $constants }.
hand-in-run-as = It was run with{ $has_placeholders ->
    [yes] {" "}this command, in which each name in braces was filled in:
   *[no] :
  }
hand-in-typed = Its questions were answered with { $answers }, where a name in braces is the configuration's value.
hand-in-measured-by = The measurements were made with lifebench { $version }:
