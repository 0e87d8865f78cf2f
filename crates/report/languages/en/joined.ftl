### One report from several results folders.

joined-from = This report joins the folders { $folders }, which have the same machine and programs.
joined-overlap = { $configurations ->
    [one] One configuration is
   *[other] { GROUPED($configurations) } configurations are
  } in more than one folder. The samples are not pooled. Each row is from a folder that measured the most of its size and
    generation count, unless another found a bug there.
joined-speedups = { $speedups ->
    [one] One speedup sets
   *[other] { $speedups } speedups set
  } times from two folders against each other, so a change in the machine's speed between them counts too.
overlap-heading = Measured more than once
overlap-about = Each of these configurations is in several folders, and the report rests on only one of them.
column-shown = Shown
column-left-out = Left out

side-by-side-title = Game of Life: results side by side
side-by-side-about = These folders cannot share one table. Their times stand side by side, and no samples are pooled.
column-folder = Folder
column-machine = Machine
column-differs = Differs from { $folder } in
apart-machine = the machine
apart-programs = the programs
apart-version = the program's version
apart-unknown-version = perhaps the program's version
apart-boards = the boards
apart-engine = lifebench's build or kernels
side-by-side-times = Times side by side, in { $unit }
side-by-side-key = In brackets is the speedup over the same row's time on 1 thread. The folders were measured at
    different moments, so a small difference between two rows may be the machine's.
side-by-side-key-weak = Where the board grows with the threads, that is also multiplied by the threads.
side-by-side-key-clocks = Some rows are of whole processes and others of the engine in memory, so their times do not compare.
