### What detect says, and the comments in its profile.

progress-searching = tried { n-conventions }
progress-demands = finding what the program demands
detected-and-saved = Found after trying { n-conventions }. Next:
detected = Found after trying { n-conventions }. With -o FILE, it is saved for `lifebench check --profile FILE`.
detected-one-size = The program gave no board of { $refused }, so the profile keeps it to { $kept }. Add any other
    sizes that it supports.
detected-torus = The program wraps its edges, so the profile says that the board is a torus. If your assignment has
    dead edges, that is a bug: set boundary = "dead".
detected-some-edges-wrap = Only { $count } of the 4 edges wrap, which is no known convention, so the profile keeps
    dead edges.

## When nothing fits

undetected = after trying { n-conventions }, none fits this program; a profile can also be written by hand
undetected-furthest = The try that got furthest:
undetected-sent-picture = a raw PGM picture
undetected-then = Then: { $ending }.
undetected-ended-normally = the program ended normally
nothing-came-back = Nothing came back.
hint-no-input = The command has no { "{input}" }, so the board came on standard input, and under each file name found
    in the program.
hint-no-generations = The command has no { "{generations}" }, so only headers that hold the count were tried.
hint-no-size = If the program takes the size as arguments, add { "{rows}" } and { "{columns}" }.
hint-no-sizes-given = If it works only at one size or on certain thread counts, give --sizes or --threads.
hint-another-board = A board of the right size came back, but not the one that was sent. A program that makes up its
    own starting board cannot be checked.
hint-no-try-finished = No try finished. The program may wait for a key, or need a longer --timeout.

## The profile's comments

profile-about = How lifebench drives this program. `lifebench detect` found it; change what is not meant.
profile-build = if set, it runs first, in a copy of this file's folder
profile-torus = the edges wrap; if they should not, write "dead"
profile-dead-edges = or "torus"
profile-rule = only if another rule than Conway's is meant
profile-no-others = it supports no others
profile-any-shape = oblong boards too
profile-square = or "any"
profile-must-divide = it refuses other boards
profile-input-file = the name that the program opens
profile-input-argument = The board is in the file { "{input}" }.
profile-standard-input = The board comes on standard input.
profile-layout = grid, pairs or pgm
profile-header = what comes before the cells
profile-usual-header = The header is { "{rows}" }, or { "{rows} {columns}" } for an oblong board.
profile-input-pair = a line for each live cell
profile-greatest-value = the picture's greatest value
profile-live = a live cell
profile-dead = a dead cell
profile-separator = between the cells of a row
profile-origin = the number of the first row and column
profile-output-file = where the program leaves its answer
profile-output-argument = The answer is the last board in the file { "{output}" }.
profile-standard-output = The answer is the last board on standard output.
profile-output-pair = the order; any punctuation is read
profile-time-pattern = the program's own timing line
profile-time-unit = s, ms, us or ns
