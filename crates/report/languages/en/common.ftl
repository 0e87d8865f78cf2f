### What the hand-in shares with other pages.

language-tag = en
decimal-mark = .
csv-delimiter = ,
date = { $year }-{ $month }-{ $day }
list-and = { $others } and { $last }
list-or = { $others } or { $last }

n-cores = { $cores ->
    [one] 1 core
   *[other] { $cores } cores
  }
n-generations = { $generations ->
    [one] 1 generation
   *[other] { GROUPED($generations) } generations
  }
n-threads = { $threads ->
    [one] 1 thread
   *[other] { $threads } threads
  }
n-usable-cores = { $cores ->
    [one] 1 usable core
   *[other] { $cores } usable cores
  }
per-thread = { $size } per thread
workload = { $size }, { n-generations }

times = Times
sequential = Sequential
speedup = Speedup
efficiency = Efficiency
column-threads = Threads
charts-heading = Charts
speedup-chart = Speedup over the sequential run
efficiency-chart = Efficiency (speedup divided by threads)
ideal = ideal
