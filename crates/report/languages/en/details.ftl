### details.md

details-title = Game of Life: the details
not-measured = Not measured: the sweep ran out of time or stopped early.
when-measured = { $is_race ->
    [yes] These times are from one warm process, unlike the race's.
   *[no] Where the table has the same run, the figures are the table's.
  } { $in_rounds ->
   *[yes] The runs made for this section took their turns in the table's rounds.
    [no] The runs made for this section came after the sweep, so a ratio to a time of the table includes the
        machine's drift.
  }

## Ranking

ranking-heading = Ranking
ranking-about = Each program runs at its best thread count, which is the fewest threads that no other count clearly
    beats. A ratio is a geometric mean over the workloads that both programs finished, and its range is that of
    those workloads. The intervals come from the rounds that the two shared, and all hold together with 95%
    confidence. Programs that cannot be told apart share a rank.
ranking-few-samples = A ratio without an interval rests on fewer than { $fewest } shared rounds of some workload, so
    its rank is less sure.
ranking-process-heading = By the whole process
ranking-loop-heading = By the loop alone
ranking-of-engines = These are the engine's times, in memory.
ranking-of-processes = The time from start to exit, with all input and output.
ranking-of-loops = The time that each program reports for its own loop.
ranking-columns = The last three columns are for { $workload }.
no-ranking = There is no ranking, since it needs a workload with sound times from { $is_alone ->
    [yes] two programs.
   *[no] lifebench and another program.
  }
not-ranked = Not ranked, for a failed run or for want of such a time: { $programs }.
rank-unbounded = unbounded
column-range = Range
column-workloads = Workloads
column-best = Best
loop-too-long = Loop times longer than their process are left out: { $program } reports { $time } within { $whole }.
    It may be printing CPU time, or another unit.
loop-too-short = Loop times that no CPU could reach are left out: { $program } reports { $time } for { $workload }.

## Cores and memory

resources-heading = Cores and memory
resources-about = CPU time over wall time is the number of cores that were busy on average, over all of a program's
    processes. Peak memory is the resident size of its largest process, and is never below the few MiB of the
    launcher that starts it.
column-workload = Workload
column-busy-cores = CPU ÷ wall
column-peak-memory = Peak memory
column-remark = Remark
remark-same-threads = was seen with { n-threads } every time: it ignores its thread count, or its threads are brief
remark-more-cores = keeps more cores busy than it is given threads
remark-outside-the-loop = most of its time is start-up and I/O
slow-first-run = The first run of { $program } was far slower than all its later ones: { $first } against a median
    of { $median } ({ $run }). It may keep a cache or its answers between runs.

## Times

timing-key = Each cell is the median { $is_race ->
    [yes] time of the whole process
   *[no] time
  } ± its 95% interval{ $has_speedups ->
   *[yes] , then the { $is_weak ->
        [yes] scaled speedup (threads × sequential time ÷ time).
       *[no] speedup over the sequential run.
      }
    [no] .
  }
timing-key-weak = This is weak scaling: the rows grow with the threads, so the ideal time is constant.
timing-key-crowded = † marks more threads than the { n-usable-cores }.
timing-key-few-samples = A time without ± has fewer than { $fewest } samples, too few for an interval.
timing-key-few-rows = On a board with fewer rows than threads, lifebench uses one thread per row.
timing-title-from-to = { $board }, { $first } to { $last } threads
timing-title-one-count = { $board }, { n-threads }
timing-title-unverified = { $title } (unbounded, not verified)

## Charts

charts-whiskers = A whisker is a 95% interval, where there were samples enough for one.
question-speedup = How much do threads help?
question-ranking = How does it compare with lifebench's own engine?
question-programs = Does the order of the programs change with the length of the run?
question-time = Does the time grow in step with the generations?
question-throughput = Is a larger board slower, cell for cell?
question-samples = How steady were the times? Two clusters of dots suggest a machine with two speeds.
time-chart = Time against generations
samples-chart = Every sample
throughput-chart = Throughput by size
programs-chart = Each program at its best thread count
ranking-chart = Time ÷ that of { $baseline }
series-ranked = ranked
series-not-ranked = { $is_endless ->
    [yes] endless board, not ranked
   *[no] not verified, not ranked
  }
axis-ratio = Shorter is faster.{ $has_intervals ->
    [yes] { " " }A black line shows how far off the ratio may be.
   *[no] { "" }
  }
axis-generations = Generations (log scale)
axis-time = Time (log scale)
axis-over-median = Time ÷ its median (log scale)
axis-board = { $is_weak ->
    [yes] Board per thread
   *[no] Board
  }
axis-rate = { $is_in_billions ->
    [yes] Billion
   *[no] Million
  } cell updates a second

## Scaling

scaling-heading = Scaling
scaling-not-measured = Scaling needs a sequential run and one with more threads, which this sweep lacks.
scaling-about = { $is_weak ->
    [yes] This is weak scaling. Each cell is the efficiency (sequential time ÷ time) with its 95% interval, then
        Gustafson's serial fraction. Karp–Flatt and Amdahl's law describe a fixed board, and do not apply.
   *[no] This is strong scaling: the board stays the same as threads are added. Each cell is the efficiency
        (speedup ÷ threads) with its 95% interval, then the Karp–Flatt serial fraction: the share of the work that
        behaves as if it could not be divided. A fraction that grows with the threads points to the cost of keeping
        them in step.
  }
above-the-ideal = above the ideal
slower-than-sequential = slower than sequential
perhaps = perhaps { $claim }
scaling-few-samples = An efficiency from fewer than { $fewest } samples has no interval.
scaling-fit = Amdahl's law, fitted by least squares to the thread counts that have a core each:
column-serial-fraction = Serial fraction
column-ceiling = Speedup ceiling
ceiling-does-not-apply = does not apply
ceiling-none-seen = none seen
scaling-crowded = Threads without a core each (†) get no serial fraction, and enter no fit.
scaling-no-fit = There is no Amdahl fit, which needs three thread counts with a core each.
scaling-outside-the-model = A serial fraction lies between 0 and 1, so the model does not apply to a run that is
    slower than the sequential one, or faster than the ideal.
scaling-above-the-ideal = Some speedups are above the ideal. The usual cause is cache: each core brings its own, so
    a band can fit where the whole board does not.
scaling-perhaps-above-the-ideal = An efficiency above 100% may be noise here, or cache: a band can fit a core's cache
    where the whole board does not.
scaling-shared-cores = Beyond the physical cores, threads share a core's logic units, which one vector kernel already
    keeps busy.
scaling-control-loop = A brief control loop that shares nothing runs after each sample. Set round by round against
    its own sequential run, its median speedup on { $threads } threads was { $speedup } (interval { $interval }).
    That describes the machine in those moments, and is no ceiling for a program.

## Synchronisation

sync-heading = Synchronisation
sync-about = Four ways to keep { $threads } in step, on { $workload }.
sync-time-with = { $time } with { $kernel }
sync-one-generation = One generation takes { $times } on one thread. Threads help only while a meeting costs much
    less than the work between two meetings. A meeting is timed in a long series with no work between, so no core
    has time to fall idle.
column-way = Way
column-how = How the threads meet
column-one-meeting = One meeting
sync-ghost = a spinning barrier, every few generations
sync-spin = that barrier, every generation
sync-sleep = a mutex and a condition variable
sync-spawn = new threads for every generation
sync-chart = lifebench: Speedup on { $threads } threads, by way of synchronising
sync-axis = Way of synchronising
sync-even = as fast as one thread

## Where the time went

breakdown-heading = Where the time went
breakdown-thread-start = Starting one thread and waiting until it has run takes { $time }.
breakdown-about = Shares of lifebench's time over all its threads, from the instrumented run with the median time.
    Ghost rows are the neighbours' edge rows, which a thread copies and computes again so that the threads meet less
    often. Waiting is at the barrier, and with more threads than cores it includes waiting for a core. Start-up is
    starting the threads and waiting for their end, and converting the board's layout.
breakdown-kernel = The { $kernel } kernel, { n-generations }:
column-computing = Computing
column-ghost-rows = Ghost rows
column-waiting = Waiting
column-start-up = Start-up

## Kernel ladder

ladder-heading = Kernel ladder
ladder-not-measured = Not measured: the sweep ran out of time or stopped early, or its board is too large for the
    bytes kernel.
ladder-about = Each of lifebench's kernels on one thread, from memory to memory: { $workload }.
column-kernel = Kernel
column-rate = Cell updates a second
column-over-bytes = Over bytes
column-share-of-limit = Share of its logic limit
ladder-logic-limit = The logic limit is the speed of a core that does nothing but the rule's logic gates, at the peak
    rate measured in this run.
ladder-limit = For { $kernel } it is { $instructions } instructions a second × { $cells } cells ÷ { $gates } gates =
    { $updates } updates a second.

## Verification

verification-heading = Verification
verification-about = Every sample's final board is compared, cell by cell and outside the timer, with that of the
    plain bytes kernel. The SHA-256 is that of the board's matrix file, as sha256sum prints it.
verification-exceptions = That does not hold for the following.
verification-cropped = The output of { $program } is cropped to the live cells, so it is compared but for its
    position.
verification-none = The output of { $program } is not compared, since its plane has no edge.
verification-samples = The verified times rest on { n-samples }.
column-population = Population
failures-heading = Failures
column-configuration = Configuration
column-reason = Reason

## Setup

setup-heading = Setup
column-item = Item
column-value = Value
setup-cpu = CPU
setup-cores = Cores
setup-all-cores = { $physical } physical, { setup-logical-cores }
setup-logical-cores = { $logical } logical, { $usable } usable
setup-caches = Data caches
setup-memory = Memory
setup-os = OS
setup-virtual = Virtual machine
unknown = unknown
not-known = not known
yes-or-no = { $is_so ->
    [yes] yes
   *[no] no
  }
setup-build = Build
setup-compiler = Compiler
setup-rule = Rule
setup-boards = Boards
setup-random = random, density { $density }, seed { $seed }
setup-own-boards = made by the program itself
setup-boundary = Boundary
setup-edges = { $is_torus ->
    [yes] torus
   *[no] dead cells outside
  }
setup-timer = Timer
setup-timed = { $is_race ->
    [yes] the whole process, from its start to its exit
   *[no] from a board in memory to the final board in memory, with starting the threads
  }
setup-date = Date
setup-build-of = Build of { $name }
setup-version-of = Version of { $name }
setup-command-of = Command of { $name }
sampling-none = No configuration has a sample.
samples-from-to = { $fewest } to { n-samples }
sampling = Each time is the median of { $samples }, taken in shuffled rounds with no outlier removed. Sampling
    { $ending }; the medians within ±{ $target } are { $precise } of { $all }.
sampling-interrupted = was interrupted
sampling-out-of-time = stopped when the time budget ended
sampling-fixed = stopped at the fixed count
sampling-precise = stopped when each interval was narrow enough, or at { $most } samples
