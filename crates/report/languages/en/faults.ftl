### What went wrong in a build or a run. Each is a clause, with no full stop.

the-program = the program
the-build = the build
fault-with-stderr = { $cause }; standard error ends: { $text }
fault-with-stdout = { $cause }; it printed: { $text }

fault-not-started = cannot start { $program }: { $objection }{ $is_in_folder ->
    [yes] ; write ./{ $program } for the file in this folder
   *[no] { "" }
  }
fault-no-run-bit = cannot start { $program }: the file is not marked as executable; run chmod +x on it
fault-windows-line-ends = cannot start { $program }: the script has Windows line ends (CRLF); save it with LF
fault-no-interpreter = cannot start { $program }: its first line asks for { $interpreter }, which is not there
fault-files-not-placed = the program's files, and those that its profile names, do not fit into one folder:
    { $objection }
fault-folder-replaced = the working folder was removed, or replaced by a link
fault-not-rebuilt = the program does not build with these values for its constants
fault-exit-status = { $subject } ended with exit status { $status }
fault-crashed = { $subject } crashed with { $signal }
fault-killed = { $subject } was killed

fault-out-of-time = no result within { $time }
fault-idle = no result within { $time }, and every thread was waiting
fault-not-one-generation = no result within { $time }, nor for one generation
fault-memory = { $subject } passed the limit of { $mib } MiB of memory
fault-out-of-memory = { $subject } ran out of memory
fault-processes = { $subject } passed the limit of { $most } processes
fault-output = the output passed the limit of { $limit }, far more than one board
fault-files = the files passed the limit of { $limit }, far more than one board

fault-nothing-printed = no board came on standard output, and the command has no { "{output}" }
fault-nothing-on-stderr = no board came on standard error
fault-no-output-file = no output file was written
fault-empty-output-file = the output file is empty
fault-unreadable = the output is not a board: { $objection }
fault-no-board = the output is not a board: it has no { n-rows } of { $cells ->
    [one] 1 cell
   *[other] { GROUPED($cells) } cells
  }
fault-wrong-size = the board is { $actual }, not { $expected }
fault-wrong-row-count = the last board has { n-rows }, not { $expected }
fault-cell-outside = the list has row { $row }, column { $column }, outside a board of { $size }
fault-wrong-cells = { $wrong ->
    [one] 1 cell of { GROUPED($cells) } differs
   *[other] { GROUPED($wrong) } cells of { GROUPED($cells) } differ
  }, the first at row { $row }, column { $column }
fault-wrong-frame = { $frame ->
    [0] one of the last frames
   *[other] frame { $frame }
  } does not follow from the one before: { $cells }
fault-wrong-count = generation { $generation } has { $actual ->
    [one] 1 live cell
   *[other] { GROUPED($actual) } live cells
  }, not { GROUPED($expected) }
fault-no-counts = no line of the output fits the profile's `count`
fault-too-few-frames = the output has no two boards to hold against each other
fault-stopped-early = the output shows only { $shown } of { n-generations }
fault-jumbled = rows are missing or out of place, as when several threads or ranks print at once
fault-start-varies = two runs of one generation gave different boards, so the start is not repeatable
