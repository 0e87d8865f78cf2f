"""Draws a torus for ever, sleeps between its frames, and holds its output back when that goes to a pipe."""

import random
import time

ROWS, COLUMNS = 15, 30

Grid = list[list[bool]]


def lives_on(grid: Grid, row: int, column: int) -> bool:
    steps = (-1, 0, 1)
    block = sum(grid[(row + down) % ROWS][(column + across) % COLUMNS] for down in steps for across in steps)
    return block == 3 or block == 4 and grid[row][column]


grid: Grid = [[random.random() < 0.35 for _ in range(COLUMNS)] for _ in range(ROWS)]
while True:
    print("\033[H" + "\n".join("".join("o" if cell else "." for cell in row) for row in grid))
    grid = [[lives_on(grid, row, column) for column in range(COLUMNS)] for row in range(ROWS)]
    time.sleep(0.2)
