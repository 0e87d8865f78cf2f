### What holds an outside program's threads back.

limit-start-up = start-up and I/O
limit-meetings = meetings of the threads
limit-uneven-work = uneven work
limit-contention = contention
limit-too-few-cores = too few cores

lost-time = On { $workload }, { $threads } threads give a speedup of { $speedup }{ $is_any_lost ->
    [yes] , so { $lost } of their time is lost.
   *[no] , so none of their time is lost.
  }
lost-to-nothing = That is close to the ideal.
above-the-ideal-run = That is above the ideal, which usually comes of noise or of each core's own cache.
lost-unclear = These times cannot tell why.
lost-to-fixed-core-use = More threads kept no more cores busy, and these times cannot tell why.
lost-on-shared-cores = These times cannot tell why, since the machine did not give each thread a whole core.
lost-to = About { $shares }.
share-to-cause = { $share } of the time goes to { $cause }
lost-to-either = Both causes fit and these times cannot tell them apart, so the chart calls that share unclear.
lost-from-few-runs = This rests on few runs, and more would make it surer.
lost-needs-other-runs = More causes can be told apart if both the sizes and the generation counts vary widely.

cause-in-runs = { $all ->
    [one] About { $share } of the time goes to { $cause } ({ $run }).
   *[other] In { $runs } of the { $all } parallel configurations, the limit is { $cause }, at up to about { $share } of
        the time ({ $run }).
  }
advice-on-start-up = No thread shares the starting, reading and writing, or in Java and C# the JIT compiler's warm-up.
    Read and write whole rows, print less, or run more generations.
advice-on-warm-up = Within the program's own timer, this is usually a JIT compiler's warm-up, or setting up the board.
    Run more generations.
advice-on-meetings = This cost comes with every generation, however small the board: usually a barrier, new threads,
    messages or printing. Start the threads once, let them meet once a generation, or use a larger board.
advice-on-uneven-work = Threads wait when one has more rows than the others, or when a part of each generation runs on
    one thread, such as copying the board. See that the thread count is really used, give them equal bands,
    swap the two boards instead of copying, and start
    all the threads before you wait for any.
advice-on-contention = Threads hinder each other when they share a lock or a counter, write to neighbouring cells, or
    wait for the same memory. Give each its own band of rows and its own counters, with no lock and a byte per cell.
advice-on-too-few-cores = { $has_hyperthreads ->
    [yes] Physically this processor has only { n-cores }, so more threads share a core's circuits or take turns.
   *[no] This machine has { n-cores }, so more threads take turns.
  } Only a machine with more cores shows what they can gain.

share-ideal = ideal time
share-unclear = unclear
axis-share-of-time = Share of the run's time
limits-heading = What limits the speedup
limits-about = Each run's time, as shares. The ideal time is the sequential one{ $is_weak ->
    [yes] .
   *[no] {" "}divided by the threads.
  } The rest is
    split by wall and CPU times: start-up and I/O is the time of no generations at all, and meetings are what a
    generation would lose on a board of no cells. Uneven work leaves cores idle, and contention makes the threads
    slower than one. A share is unclear if noise or the machine could have made it, or if two causes fit it.
column-limited-by = limited by
limited-by-nothing = nothing
