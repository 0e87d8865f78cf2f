### What bench-table, report and compare say on the console.

hazard-debug-build = This is a debug build; measure with a release build.
hazard-busy-at-start = Other programs kept { $cores } cores busy at the start, which distorts speedups.
hazard-busy = Other programs kept { $cores } cores busy during the sweep, which distorts times and speedups.
hazard-governor = The CPU's frequency governor is { $name }, so the clock speed may vary between runs.

forecast = The whole sweep should take { $time }.
forecast-over-budget = The budget ends the sweep after { $time }. One run of every configuration would take { $all },
    so the largest will probably only be estimated.
to-make-it-shorter = To make it shorter, press Ctrl-C and run it again with one of these, in place of any like flag:
shorter-by-samples = --samples 1 runs every configuration once, in { $time }, with no margin of error
shorter-by-size = --sizes { $size } --samples 1 --out size-{ $size } runs only the smallest boards, in { $time };
    `lifebench report` joins several folders
shorter-by-budget = --budget 60 stops after so many seconds, and estimates what is left
progress-sampling = { $round ->
    [0] warm-up
   *[other] round { $round }
  }, { $run }
progress-left = { $time } left: { $task }
run-failed = { $status }: { $run }: { $reason }
it-hangs = it hangs: { $fault }
page-written = This page is { $page }, and { $whole } has it with the charts and the details
nothing-measured = nothing was measured, so { $folder } still holds the earlier sweep
samples-kept = { n-samples } kept in { $folder }; to go on, run `{ $command }`
rows-failed = { $failures } of { n-configurations } gave no verified result; the report has the reasons

## The folder

torn-line = { $file }: line { $line } is torn, and is left out
samples-moved = the earlier samples have moved to { $to }
kept-edited = { $original } had been edited, so your version is kept as { $copy }
kept-unknown = { $original } existed already, so that version is kept as { $copy }
kept-earlier = there is no telling whether the pages of an earlier release were edited, so copies are kept in
    { $folder }
sweep-unfinished = this sweep is unfinished; to finish it, run `{ $command }`
folder-given-twice = the folder { $folder } is given twice
folder-has-only-pages = this folder has a report but no run.json; name the folders that were measured
several-need-out = a report of several folders needs one of its own; add --out DIR, or --hand-in FILE
out-holds-a-sweep = this folder holds a sweep's own report; give --out another
hand-in-unknown-form = { $file }: the extension picks the form; choose .html, .md, .tex or .csv
hand-in-name-is-taken = the sweep's own file has this name; choose another
no-such-program = no program is named `{ $name }`; the sweep has { $names }
hand-in-on-the-first = the sweep has several contestants, so the report is on { $program }; --program picks another
only-loop-times = with no contestant, the sweep timed the engine in memory, and no whole process
no-loop-times = { $program } printed no time of its own that can be true, so there is none for --timing loop; have it
    print a line such as `lifebench-seconds: 1.25`, or leave out --timing
notes-are-no-text = the notes must be plain text; save them as a .txt file
notes-are-empty = the file of notes is empty
hand-in-written = The report on { $program } is { $file }

## Resuming

resuming = resuming after { n-samples }
retrying = trying again what had timed out: { n-configurations }
nothing-to-resume = { $folder } holds nothing to resume, so the sweep starts
resume-other-plan = cannot resume, since the plan differs in { $parts }; to resume the stored sweep, run `{ $command }`
resume-no-input = cannot resume, since the sweep needs its input file again; run `{ $command }`
resume-other-machine = cannot resume, since the samples are from another machine ({ $machine })
resume-other-build = cannot resume, since the samples are from another build ({ $build })
resume-other-program = cannot resume, since the program { $name } has changed since its samples were taken, or the
    sweep was started in another working folder; undo the change to its code, go to that folder, or leave out --resume
    to measure it afresh

## Comparing

column-old = Old
column-new = New
column-new-over-old = New ÷ old
column-verdict = Verdict
comparison-summary = { $counts }. The intervals allow for { $drift } of drift, for any change in the machine's own
    speed or load, and for testing { n-configurations } at once. `same` means within { $same }. With fewer than six
    samples there is no interval, and only a gross change is called.
differ-machines = the machines differ: old is { $old }; new is { $new }
differ-builds = the builds differ: { $is_only_by_hash ->
    [yes] two programs from { $old }
   *[no] old is { $old }; new is { $new }
  }
differ-plans = the plans differ in { $parts }
which-sweep = { $is_old ->
    [yes] the old sweep
   *[no] the new sweep
  }
differ-unfinished = { which-sweep } is unfinished
differ-hazard = { which-sweep } warned: { $hazard }
differ-unmatched = left out, as only one sweep has them: { n-configurations }
incomparable-clocks = one sweep timed whole processes and the other the engine alone, so they cannot be compared
incomparable-plans = the sweeps have no configuration in common: { $differences }
regressed = { n-configurations } regressed
judged-little = too little could be judged: { $unclear } of { n-configurations } came out unclear, so a regression
    may have been missed; take more samples on a quieter machine
