### What detect says, and the comments in its profile.

progress-searching = tried { n-conventions }
progress-demands = finding what the program demands
detected-and-saved = Found after trying { n-conventions }. Next:
detected = Found after trying { n-conventions }. With -o FILE, it is saved for `lifebench check --profile FILE`.
detected-sizes = The program does not take every size, so the profile keeps it to those that it was seen to take. Add
    any others that it supports.
detected-threads = The program refuses { $refused } as its thread count, so the profile leaves that out.
detected-must-divide = The program refuses boards that its threads do not divide, so the profile leaves those out.
detected-no-thread-count = The program is told its thread count only in OMP_NUM_THREADS. If it takes one in another
    way, put { "{threads}" } there in the profile, or its threads will not be tested.
detected-oblongs-not-understood = The answer to an oblong board did not follow from it, so the profile keeps to square
    ones. If the program should take both, that is a bug: set shapes = "any".
detected-exit-status = The program ends with exit status { $status } after it has given its board, and the profile
    allows that. A program that succeeds should end with 0: in C, write `int main` and `return 0`.
detected-counts-the-start = The program shows every generation, and counts the starting board as the first. So the
    profile asks it for { "{frames}" }, which is one more than the generations.
detected-built-in-generations = The program ran for { n-generations } in every try, so the profile keeps it to
    that. Fewer bugs can then be named. If it takes the number as an argument, put { "{generations}" } there in the
    command.
detected-torus = The program wraps its edges, so the profile says that the board is a torus. If your assignment has
    dead edges, that is a bug: set boundary = "dead".
detected-some-edges-wrap = Only { $count } of the 4 edges wrap, which is no known convention, so the profile keeps
    dead edges.
detected-not-verifiable = Nothing that can be verified was found in the program's output, so it will be timed as not verified, and
    `check` will not pass it. { hint-what-to-print }.
detected-margins = The outer lines of each frame never change, or only copy the opposite edge. So the profile takes them
    for a border, and the board for what lies inside.
detected-endless = The program did not end while it was watched. `check` takes enough of its output and ends it, but
    `bench-table` cannot time it.
detected-workload-unknown = The program's size or its number of generations is built in, and could not be seen. To time
    it, state them as `sizes` and `generations` in the profile.
detected-start-repeats = The program shows only its last board. It starts alike in every run, so a run of one
    generation stands for its start.
check-took-a-torus = The program wraps its edges, so it is checked as a torus. If your assignment has dead edges, that is a
    bug: add --boundary dead.
detected-by-check = The program is built and run like this:
detected-to-save = To see or change all that was found, or to time the program, save its profile:
start-not-used = The board of --start was not needed, or does not fit the program's output, so the profile leaves it out.
other-programs = The program in { $main } is used. The folder has { $others ->
    [one] another, { $names }.
   *[other] { $others } others, { $are_all ->
        [yes] which are
       *[no] among them
      } { $names }.
  } To use another, give its file in place of the folder.

## When nothing is proved

undetected = after trying { n-conventions }, none was proved for this program, so no profile was written
undetected-not-started = the program does not start, so no profile was written
undetected-not-built = the program does not build, so no profile was written
undetected-furthest = The try that got furthest:
undetected-sent-bytes = a board as raw bytes
undetected-then = Then: { $ending }.
undetected-ended-normally = the program ended normally
nothing-came-back = Nothing came back.
undetected-next = Next: { $step }
undetected-cut-short = The time was up before every likely convention had been tried. With a larger --timeout, the search
    goes on for longer.

hint-built-in-count = If its number of generations is built in, have it take that as an argument.
obstacle-does-not-start = The program does not start.
step-does-not-start = build it, and see that the same command starts it by hand in this folder.
obstacle-no-try-finished = No try finished. The program may wait for a key, run for ever, or take long to start.
step-no-try-finished = if it is only slow, give a longer --timeout. If it works only on certain thread counts, give
    --threads.
obstacle-always-crashes = Every try crashed in the same way, whatever was sent. The program may crash before it reads
    its board, or want it in a form that was not tried.
step-always-crashes = run it by hand on a board of your own. If it crashes then too, look for a very large array on the
    stack. If not, put that board in this folder, where `detect` will learn from it.
obstacle-always-fails = Every try ended in an error. { $are_arguments_guessed ->
    [yes] The program most likely wants other arguments.
   *[no] The program most likely wants its board in a form that was not tried.
  }
step-always-fails = { $are_arguments_guessed ->
    [yes] give its arguments, as in './life { "{input}" } { "{generations}" } { "{threads}" }'. If it asks for
        them instead, write a profile with the answers in `stdin`.
   *[no] compare what was sent with a file that it accepts, and write the profile by hand.
  } If it works only at one size or on certain thread counts, give --sizes or --threads.
obstacle-reads-no-board = The program seems to read no board: it ended normally whatever it was sent, and gave no
    board back.
obstacle-gives-no-board = The program gave no board back, on a stream or in a file.
step-gives-no-board = have it print its board before the first generation and after the last. If it does, give any flag
    that makes it print, --sizes if it takes only one size, and a longer --timeout if it is slow. If it prints only
    counts of live cells, give its first board with --start. { hint-built-in-count }
obstacle-other-size = The program gave a board of { $size }, which is not the size that was sent.
step-other-size = if its size is built in, give that with --sizes. If it makes its own board, have it print that before the
    first generation too, or give it with --start.
obstacle-own-board = Boards came back, but none had anything to do with the board that was sent. The program most
    likely reads no board, and makes its own.
step-own-board = have it print its board before the first generation too, or give that with --start. If it does read a
    board, compare what was sent with a file that it accepts, and write the profile by hand. { hint-built-in-count }
step-unproved = compare what was sent with a file that the program accepts, and write the profile by hand. If it has a
    size built in, give that with --sizes.
step-same-for-any-generations = have it take the number of generations as an argument, and put
    { "{generations}" } there in the command.
obstacle-only-one-size = The program was understood on a board of { $size }, and failed on each other size.
step-only-one-size = if it is meant for that size alone, say so with --sizes.
obstacle-count-is-one-off = In every try, the program gave the right board for { n-generations }. If it was
    meant to run for { GROUPED($round) }, its loop is off by one or it prints the wrong buffer. No answer can show which number was
    meant.
obstacle-unexplained-number = One of the numbers that the program takes may change what it does, and it could not be
    shown whether that is its thread count.
step-unexplained-number = give the command with a placeholder or a fixed value for each argument, as in
    './life { "{input}" } { "{generations}" } { "{threads}" }'.

## The profile's comments

profile-about = How lifebench drives this program. `lifebench detect` found it; change what is not meant.
profile-proved-board = Proved: on a random board, { $is_exact ->
    [yes] every cell of the answer was right after 1, 2 and 3 generations.
   *[no] the answer follows from the board and changes with the generations, though not all of it is right.
  }
profile-proved-built-in-count = Proved: on random boards, every cell of the answer was right for { n-generations }.
profile-proved-sizes = Proved: the answer follows from boards of { $sizes }.
profile-assumed-stated-sizes = Assumed: it takes the other sizes below.
profile-assumed-any-size = Assumed: it takes other sizes too.
profile-assumed-threads = Assumed: { "{threads}" } is its thread count, which no answer can show.
profile-assumed-openmp = Assumed: it takes its thread count from OMP_NUM_THREADS, or takes none.
profile-assumed-squares = Assumed: it is meant only for square boards, since its answers to oblong ones were not right.
profile-assumed-number = Assumed: { $number } will do for each number that it wants for a purpose of its own.
profile-stdin = what is typed at its prompts
profile-build = if set, it runs first, in a copy of this file's folder
profile-torus = the edges wrap; if they should not, write "dead"
profile-dead-edges = or "torus"
profile-rule = only if another rule than Conway's is meant
profile-no-others = it supports no others
profile-any-shape = oblong boards too
profile-square = or "any"
profile-built-in-count = it runs for no other number
profile-must-divide = it refuses other boards
profile-any-exit-status = it does not end with status 0
profile-input-file = the name that the program opens
profile-input-argument = The board is in the file { "{input}" }.
profile-standard-input = The board comes on standard input.
profile-layout = grid, pairs, pgm, bytes, runs or rle
profile-header = what comes before the cells
profile-footer = what comes after them
profile-last-newline = the last line has no line end
profile-usual-header = The header is { "{rows}" }, or { "{rows} {columns}" } for an oblong board.
profile-input-pair = a line for each live cell
profile-live-value = the value of a live cell
profile-live = a live cell
profile-dead = a dead cell
profile-separator = between the cells of a row
profile-origin = the number of the first row and column
profile-output-file = where the program leaves its answer
profile-output-stream = where the program prints its answer
profile-output-argument = The answer is the last board in the file { "{output}" }.
profile-standard-output = The answer is the last board on standard output.
profile-ghost-ring = the answer has one more cell on each side
profile-output-pair = the order; any punctuation is read
profile-time-pattern = the program's own timing line
profile-time-unit = s, ms, us or ns
profile-seen-frames = Seen: it makes its own board, and shows one generation after another.
profile-seen-last-board = Seen: it makes its own board, and shows the last one. Its start is known, as `start` says.
profile-seen-counts = Seen: it makes its own board, and prints counts of live cells. They are weaker evidence than boards.
profile-seen-nothing = Seen: nothing that can be verified.
profile-stdin-each = typed once for each generation
profile-stdin-last = typed last, to end it
profile-folder = where the program is, from this file's folder
profile-its-build = it runs first, in a copy of the program's folder
profile-version = its first line goes in the report
profile-edges-unseen = or "torus"; its output did not show which
profile-verify = exact, frames, population or none
profile-test-size = `check` runs it on about this size
profile-endless = it is ended when it has shown enough
profile-start = how its first board is known
profile-start-pattern = Its first board, in RLE, which lies at the top left:
profile-margins = lines that are no cells: top, bottom, left, right
profile-window = the frames show only so much of the board
profile-every = generations from one frame to the next
profile-count = the lines that count the live cells
