### What check finds.

setting = { $size }, { n-generations }, { n-threads }{ $is_poisoned ->
    [yes] , with a poisoned heap
   *[no] { "" }
  }
progress-first-board = the first board: { $setting }
progress-test = { $test }: { $setting }
progress-diagnosis = looking for the cause: { $setting }
progress-shrinking = looking for a smaller failure: { $setting }

check-pass = PASS: { $passed } of { n-tests } gave { $evidence ->
    [frames] frames that each follow from the one before
    [population] the right counts of live cells
   *[board] the right boards
  }, in { n-runs }: { $names }.
check-not-verified = NOT VERIFIED: the program can be timed, but nothing is known of whether it is right.
check-fail = FAIL: { $failed } of { n-tests } went wrong.
check-unfinished = ERROR: the tests show too little to say whether the program is right.
check-error = ERROR: the program could not be driven, so nothing is known of whether it is right.
check-not-right = the program is not right
check-not-checked = the program could not be checked
check-bug = Bug: { $bug }. { $advice }.
check-then-mend = When that is mended, look at the rest:
check-demands = The verdict holds within these limits, and nothing else was tested:
check-evidence = Evidence: { $evidence }.
check-first-run = The first run, { $failure }.
check-smallest-failure = { $is_own_board ->
    [yes] The first failure is on { $failure }. Below, the input is the program's own earlier board.
   *[no] The smallest failure found is { $failure }.
  }
the-cause = The cause: { $cause }.
the-build-was = It was built with:
the-build-printed = The build printed:
input-was-sent = This input was sent:
this-came-back = This came back:
try-detect = If the program takes or gives its board in another way, this finds out how:
reproduce = The input is saved as { $saved }. { $has_build ->
    [yes] To reproduce, build the program, and run:
   *[no] To reproduce:
  }
reproduce-with-copy = The input is saved as { $saved }. { $has_build ->
    [yes] To reproduce, build the program, copy that file to { $file }, and run:
   *[no] To reproduce, copy that file to { $file }, and run:
  }
reproduce-own = { $has_build ->
    [yes] To see it again, build the program, and run:
   *[no] To see it again:
  }
reproduce-with-constants = To see it again, run this with { $constants } in the sources:
for-the-right-board = For the right board:

picture-input = input
picture-expected = expected
picture-actual = actual
picture-differs = X = differs
picture-part = (rows { $top } to { $bottom }, columns { $left } to { $right })

## Tests and notes

column-test = Test
column-result = Result
column-what-happened = What happened
test-failed-with-seed = { $setting }, seed { $seed }: { $fault }
test-only-anothers-fault = its wrong boards come from a bug that counts against another test
test-shows-nothing = nothing that can be verified was found in its output. { hint-what-to-print }
test-rows-in-another-order = its rows are right, but came in another order in every run. They may be gathered wrongly, or
    be printed by several ranks at once. Have one rank print them all
test-not-detected = no way was found to give it a board, or to read its own
hint-what-to-print = Have it print its board before the first generation and after the last, as rows of 0 and 1
test-skipped = an earlier run on { n-threads } had to be ended
test-too-long = { $setting } would take longer than { $time }

note-slow = Not tested to the end: { $tests }. The program needs more time or memory there than it was
    allowed, which is no fault. With a longer `--timeout`, `lifebench check` gives it more time.
note-ignores-threads = { $threads ->
    [1] The program ran on a single thread, whether it was asked for { $fewest } or { $most }. If it does start threads,
        see that the count reaches it, and that OpenMP is switched on in its build.
   *[other] The program seems to ignore its thread count: it had { n-threads } in all its processes, whether it was asked
        for { $fewest } or { $most }. If it takes the count as an argument, put { "{threads}" } there in its command.
        Goroutines, and tasks in a runtime's pool, look like this even when the count is used.
  }
note-groups-never-finished = No run finished in the tests of { $groups }. Run `lifebench check` with a longer
    `--timeout`.
note-threads-never-finished = No run finished with a thread count of { $counts }. The program may never end there, or
    need `lifebench check` with a longer `--timeout`.
note-stalled = { $stalls } of { n-runs } had to be ended, after far more time than the others needed. { $is_fault ->
    [yes] That is too often for a pause of the machine.
   *[no] The same input then gave an answer, so this may have been a pause, and is not held against the program.
  }
note-exit-status = The program gives its board and then ends with exit status { $status }, not 0. That is not held
    against the board. In C, write `int main` and `return 0`; until then, `bench-table` needs
    `any_exit_status = true` in the profile.
note-fails-after-the-right-board = Each failed run had given the right board before it went wrong. Look at what the
    program does last, such as freeing memory or joining its threads.
note-varies-on-one-thread = Even on one thread, { evidence-varies }. Look for memory that is never set, a random
    start, or threads of its own.
note-refuses-oblong-boards = The program refuses oblong boards. If it may, put `shapes = "square"` in its profile.
note-refuses-uneven-bands = The program refuses boards that its threads do not divide. If it may, put
    `threads_divide_rows = true` in its profile.
note-only-uneven-bands-fail = No bug could be named, but every failure is on a board whose rows the threads do not
    divide. Look at who computes the rows that are left over.
note-diagnosis-out-of-time = The search for the cause was stopped after { $time }, so it may not have named every
    bug. For a longer search, run `lifebench check` with a larger `--timeout`.
note-no-known-bug = { $is_right_on_one_thread ->
    [yes] The failures match no known bug. Every run with one thread is right.
   *[no] The failures match no known bug.
  }
note-generations-seen = { $starts ->
    [one] The verdict rests on { n-generations } from 1 start.
   *[other] The verdict rests on { n-generations } from { $starts } starts.
  }
note-all-cases-seen = All 18 cases of the rule occurred: a live and a dead cell, each with 0 to 8 neighbours.
note-cases-unseen = { $seen } of the rule's 18 cases occurred. These did not, and so are untested: { $cases }.{ $is_weak ->
    [yes] { " " }A larger or random start would test more.
   *[no] { "" }
  }
case-live = a live cell with { $neighbours }
case-dead = a dead cell with { $neighbours }
note-start-too-weak = No fault was seen, but the program's start shows too little of the rule for a pass. Start from a
    random board, or at least from a glider.
note-only-counts = Only counts of live cells were seen. They are weaker evidence than boards, since a wrong board may
    have the right count, and they seldom show which bug it is.
note-not-tested = Not tested, which is not held against the program: { $setting }, where { $fault }.
note-wrong-in-some-runs = The fault showed in { $wrong } of { n-runs }. It may need a rare pattern, or come of memory that
    is never set.

## Why the answers do not show that the program understood its input

doubt-no-board = No board came back for a random one, so the program may not have understood its input.
doubt-empty-boards = Every board came back empty, so the program may not have understood its input.
doubt-unchanged-boards = Every board came back as it was sent. The program may not have understood its symbols or its
    generations, or it prints the starting board.
doubt-unrelated-boards = The boards that came back do not follow from those that were sent. The program may read its
    input in another way, or make its own board.
doubt-swapped-symbols = The boards would be right if live and dead were exchanged, so the profile may have the
    symbols the wrong way round.
doubt-misread = Asked for no generation at all, the program gave back its board with some cells changed. So it does not
    read the file as it was written, or it does not print all that it has read.
doubt-no-births = No dead cell came to life. The program may not know the symbol that was sent for a dead cell, or its
    rule has no birth.
doubt-not-after-its-count = The program is not told its number of generations, and its boards are not those that the
    rule gives. It may have a bug, or read its input in another way, and only a run of one generation can show which.
    Have it take the number as an argument.
doubt-count-varies = The profile has the number of generations as built in, but a board was right for another number.
    The program may stop early, miscount on several threads, or take the number from somewhere else.
doubt-count-not-shown = Every board that was right had settled before the last generation, so nothing shows that the
    program runs for as many as the profile says. Have it take their number as an argument.
doubt-same-for-any-generations = The answer is the same for any number of generations, so the program may not be told
    their number in the way that it wants.
doubt-frames-stand = The program shows the same board again and again. It may have a bug, or need another answer to go
    on: see `stdin_each` in its profile.
doubt-frames-unrelated = The program's later boards are nothing like what the rule makes of its earlier ones. It may have
    a bug, skip generations or start anew, or its output may have been misread. Have it print every generation.

## What a profile demands. Each is an item of a list.

demand-sizes = only boards of { $sizes }
demand-square-boards = only square boards
demand-generations = only runs of { n-generations }
demand-threads = only thread counts of { $counts }
demand-threads-divide-rows = only boards whose rows the threads divide
demand-no-thread-count = no thread count but OMP_NUM_THREADS, so without OpenMP only its default count was run (put
    { "{threads}" } in its command to test the others)
demand-its-own-start = only the boards that the program made itself
demand-small-boards = no large boards
demand-no-edges = not the edges, where no life was seen
demand-either-edges = dead edges or a torus, since it states neither
demand-not-the-first-generation = not the first generation, whose board stood for the start, so one generation too many or too few would not show
demand-torus = a torus, whose edges wrap
demand-counts-the-start = a count of generations that includes the starting board
demand-no-last-newline = a file without a line end after its last row

## Each bug in a few words, and where to look for it

bug-wrapped-edges = wrapped edges
advice-wrapped-edges = Cells outside the board are dead, so a neighbour's index must not go round with %. If the
    assignment asks for a torus, test with --boundary torus
bug-joined-rows = a row's end is joined to the next row
advice-joined-rows = In a flat array, test the column as well as the index
bug-frozen-ring = the outer ring is frozen
advice-frozen-ring = The first and last rows and columns must be computed too
bug-wiped-ring = the outer ring is wiped
advice-wiped-ring = The first and last rows and columns are part of the board, and must be computed
bug-extra-generation = one generation too many
advice-extra-generation = Look for <= in the loop over the generations
bug-missing-generation = one generation too few
advice-missing-generation = Look at the loop's bounds, and at which buffer is written out
bug-in-place = updating in place
advice-in-place = New cells overwrite old ones that their neighbours still need; use a second buffer
bug-transposed = rows and columns are mixed up
advice-transposed = Look at the order of the indices, and for one side in place of the other, as in a loop's
    bound or the stride of a flat array
bug-leftover-rows = leftover rows
advice-leftover-rows = When the threads do not divide the board, somebody must still compute the rest
bug-seams = errors along band seams
advice-seams = Look at each band's first and last row, and at what it sees of its neighbours
bug-race = results vary between runs (a race)
advice-race = Threads must all finish a generation before any starts the next, and share no counter or index
bug-wrong-rule = the rule is wrong
advice-wrong-rule = Look at the comparisons with the count of neighbours
bug-wrong-neighbours = the wrong neighbours are counted
advice-wrong-neighbours = Look at the offsets: each of the eight once, and never the cell itself
bug-edge-cells = some cells at or beside the edge are wrong
advice-edge-cells = Look at which cells on and beyond that edge or corner count as neighbours, as with `> 0`
    for `>= 0`
bug-unwritten-cells = some cells are never written
advice-unwritten-cells = Every branch must write the next board, which still holds an older generation
bug-uninitialised-memory = memory is read before it is set
advice-uninitialised-memory = malloc, new[] and local arrays do not give zeros; use calloc, or clear the border and both buffers
bug-large-boards = large boards go wrong
advice-large-boards = Look for an array of fixed size, a short line buffer, or an index of 16 bits
bug-deadlock = it never finishes (a deadlock)
advice-deadlock = Look for a signal that should be a broadcast, a barrier that one thread skips, or a blocking send
    that nobody receives

## Evidence. Each is a clause, with no full stop.

evidence-next-generation = each wrong board is the right one of the next generation
evidence-one-step-for-none = asked for 0 generations, the program computes one
evidence-generation-before = each wrong board is the right one of the generation before
evidence-first-generation = the board never gets past the first generation, as if the buffers were not swapped
evidence-one-step-for-two = asked for 2 generations, the program computes one
evidence-new-states = each cell follows from the new states of the neighbours before it, and the old states of the
    rest
evidence-mirrored = each result appears at the place with its row and column exchanged
evidence-oblong = square boards do not have this fault, seen on { $failure }
evidence-large = small boards do not have this fault, seen on { $failure }
evidence-nothing-survives = no live cell ever survives, as when a survivor is not written into a buffer that started
    dead
evidence-live-keeps-older-state = a live cell with { $live } keeps the state of two generations ago
evidence-dead-keeps-older-state = a dead cell with { $dead } keeps the state of two generations ago
evidence-both-keep-older-state = a live cell with { $live }, or a dead cell with { $dead } keeps the state of two
    generations ago
evidence-no-count-decides = the result follows from the eight neighbours, but not from any count of them
evidence-only-later = from the second generation on, { $flaw }
evidence-hidden-ring = the edges would be right if a ring of cells that is never printed lay round the board, with live
    cells in it that { $is_frozen ->
    [yes] never change
   *[no] change (if the frames are meant to show only a part of the board, state their size as `window`)
  }
evidence-second-buffer = from every start the first generation was right and the second was wrong at the edges, as when
    the second buffer's border is never set
evidence-near-edges = every wrong cell is in the two outer rows or columns
evidence-one-frame = the program drew its first frame, and then kept a core busy and gave { $fault }
evidence-new-memory = the result of { $setting } changes when new memory is filled with other bytes
evidence-varies = the same input ({ $setting }) gave different results
evidence-varies-on-own-threads = { evidence-varies }, and the program had { $threads } threads though it was asked
    for one
evidence-hangs = { $setting } gave { $fault }, though other runs finished
evidence-uneven-board = boards that the threads divide come back whole, but not { $failure }
evidence-leftover-rows = { $setting } leaves { n-rows } over, and the errors are there
evidence-leftover-columns = { $setting } leaves { $columns ->
    [one] 1 column
   *[other] { $columns } columns
  } over, and the errors are there
evidence-seams = with more threads, as in { $setting }, every cell that changes is next to a border between two bands

neighbours = { $list } { $is_one ->
    [yes] neighbour
   *[no] neighbours
  }
rule-also-born = a dead cell is also born with { $neighbours }
rule-not-born = a dead cell is not born with { $neighbours }
rule-also-survives = a live cell also survives with { $neighbours }
rule-dies = a live cell dies with { $neighbours }

evidence-counts-itself = a cell counts itself
evidence-miscounted = { $times ->
    [0] { $place } is never counted
   *[other] { $place } is counted twice
  }
neighbour-upper-left = the upper-left neighbour
neighbour-upper = the upper neighbour
neighbour-upper-right = the upper-right neighbour
neighbour-left = the left neighbour
neighbour-right = the right neighbour
neighbour-lower-left = the lower-left neighbour
neighbour-lower = the lower neighbour
neighbour-lower-right = the lower-right neighbour

edges-frozen = no cell of the outer ring ever changes
edges-wiped = every cell of the outer ring comes back dead
edges-joined-rows = a cell at the end of a row counts the cells at the far end of the rows beside it
edges-top-to-bottom = the top edge sees the bottom one
edges-left-to-right = the left edge sees the right one
edges-dead-on-torus = the program has dead edges, but on a torus each edge must join the opposite one
place-top = the top edge
place-bottom = the bottom edge
place-left = the left edge
place-right = the right edge
place-centre = the middle
place-upper-left = the upper-left corner
place-upper-right = the upper-right corner
place-lower-left = the lower-left corner
place-lower-right = the lower-right corner
beyond-dead-cells = { $place } sees dead cells beyond it
beyond-opposite-edge = { $place } sees the opposite edge
beyond-next-row = { $place } sees the far end of the next row
beyond-own-copies = { $place } sees copies of itself beyond it
beyond-live-cells = { $place } sees live cells beyond it
beyond-frozen = { $place } never changes
beyond-wiped = { $place } is always dead
beyond-unknown = { $place } is wrong
