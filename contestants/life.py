"""Conway's Life with NumPy, a band of rows per thread.

    python3 life.py INPUT OUTPUT GENERATIONS THREADS

NumPy lets go of the interpreter's lock inside each operation, so the threads do overlap.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

# No linear algebra is done here, and its idle threads would count as this program's CPU time.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np  # noqa: E402

BLOCK_CELLS = 500_000


def read_board(path):
    with open(path, "rb") as file:
        size = [int(side) for side in file.readline().split()]
        digits = np.frombuffer(b"".join(file.read().split()), dtype=np.uint8)
    return digits.reshape(size[0], size[-1]) - ord("0")


def write_board(path, board):
    rows, columns = board.shape
    text = np.pad(board + ord("0"), ((0, 0), (0, 1)), constant_values=ord("\n"))
    with open(path, "wb") as file:
        file.write(f"{rows}\n".encode() if rows == columns else f"{rows} {columns}\n".encode())
        file.write(text.tobytes())


def step_band(now, following, first, end):
    # Arrays for a whole band would miss the cache, and cost fresh pages in every generation.
    block = max(1, BLOCK_CELLS // now.shape[1])
    stacked, live = np.empty((2, block, now.shape[1]), dtype=np.uint8)
    for top in range(first, end, block):
        bottom = min(top + block, end)
        step_rows(now, following, top, bottom, stacked[: bottom - top], live[: bottom - top])


def step_rows(now, following, top, bottom, stacked, live):
    cells = now[top:bottom]
    np.add(now[top - 1 : bottom - 1], now[top + 1 : bottom + 1], out=live)
    np.add(live, cells, out=stacked)
    # Laid end to end the rows make one long loop, and the dead ring keeps them apart.
    live.reshape(-1)[1:] += stacked.reshape(-1)[:-1]
    live.reshape(-1)[:-1] += stacked.reshape(-1)[1:]
    # Three neighbours, or two and the cell itself.
    live |= cells
    np.equal(live, 3, out=following[top:bottom].view(bool))
    following[top:bottom, 0] = following[top:bottom, -1] = 0


def evolve(board, generations, threads):
    # A ring of dead cells around the board spares every test for the edge.
    now = np.pad(board, 1)
    following = np.zeros_like(now)
    # This split leaves no row over.
    cuts = [1 + band * len(board) // threads for band in range(threads + 1)]
    with ThreadPoolExecutor(threads) as pool:
        each = pool.map if threads > 1 else map
        for _ in range(generations):
            # Collecting the results is the barrier.
            list(each(step_band, [now] * threads, [following] * threads, cuts, cuts[1:]))
            now, following = following, now
    return now[1:-1, 1:-1]


def main():
    if len(sys.argv) != 5:
        sys.exit("usage: life.py INPUT OUTPUT GENERATIONS THREADS")
    board = read_board(sys.argv[1])
    started = time.perf_counter()
    board = evolve(board, int(sys.argv[3]), int(sys.argv[4]))
    print(f"lifebench-seconds: {time.perf_counter() - started:.6f}", file=sys.stderr)
    write_board(sys.argv[2], board)


if __name__ == "__main__":
    main()
