/* Never seeds, and prints only its last board. Its bug: nobody computes the rows that are left over. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int is_live(const char *grid, int side, int row, int column) {
    return row >= 0 && row < side && column >= 0 && column < side && grid[row * side + column];
}

int main(int count, char **arguments) {
    if (count != 3) {
        puts("Usage: life <size> <generations>");
        return 1;
    }
    int side = atoi(arguments[1]), generations = atoi(arguments[2]), rank, ranks;
    MPI_Init(&count, &arguments);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int cells = side / ranks * side;
    char *grid = malloc(side * side), *band = malloc(cells);
    for (int cell = 0; cell < side * side; cell++) grid[cell] = rand() % 3 == 0;
    for (int generation = 0; generation < generations; generation++) {
        for (int own = 0; own < cells; own++) {
            int cell = rank * cells + own, block = 0;
            for (int place = 0; place < 9; place++)
                block += is_live(grid, side, cell / side + place / 3 - 1, cell % side + place % 3 - 1);
            band[own] = block == 3 || (block == 4 && grid[cell]);
        }
        MPI_Allgather(band, cells, MPI_CHAR, grid, cells, MPI_CHAR, MPI_COMM_WORLD);
    }
    for (int cell = 0; rank == 0 && cell < side * side; cell++)
        printf("%d%s", grid[cell], cell % side == side - 1 ? "\n" : "");
    return MPI_Finalize();
}
