/* Conway's Life with MPI: a byte per cell, a band of rows per rank, and a swap of edge rows in every
 * generation.
 *
 *   mpicc -O3 -o life_mpi life_mpi.c
 *   mpirun -np RANKS ./life_mpi INPUT OUTPUT GENERATIONS
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char *what, const char *cause) {
    fprintf(stderr, "%s: %s\n", what, cause);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* Each row has a dead cell at both ends, so no cell needs a test for the edge. */
static unsigned char *new_rows(int rows, int columns) {
    unsigned char *cells = calloc(rows, columns + 2);
    if (!cells) fail("board", "too large");
    return cells;
}

static unsigned char *read_board(const char *path, int size[2]) {
    FILE *file = fopen(path, "r");
    char header[64];
    if (!file || !fgets(header, sizeof header, file)) fail(path, "cannot read");
    if (sscanf(header, "%d %d", &size[0], &size[1]) == 1) size[1] = size[0];
    if (size[0] < 1 || size[1] < 1) fail(path, "line 1 is not a size");
    unsigned char *board = new_rows(size[0], size[1]);
    for (long row = 0; row < size[0]; row++) {
        unsigned char *cells = board + row * (size[1] + 2) + 1;
        if (fscanf(file, " ") == EOF || fread(cells, 1, size[1], file) != (size_t)size[1])
            fail(path, "ends early");
        for (int x = 0; x < size[1]; x++)
            if ((cells[x] -= '0') > 1) fail(path, "a cell is neither 0 nor 1");
    }
    fclose(file);
    return board;
}

static void write_board(const char *path, unsigned char *board, const int size[2]) {
    FILE *file = fopen(path, "w");
    if (!file) fail(path, "cannot create");
    fprintf(file, "%d %d\n", size[0], size[1]);
    for (long row = 0; row < size[0]; row++) {
        unsigned char *cells = board + row * (size[1] + 2) + 1;
        for (int x = 0; x < size[1]; x++) cells[x] += '0';
        fwrite(cells, 1, size[1], file);
        fputc('\n', file);
    }
    if (ferror(file) || fclose(file)) fail(path, "cannot write");
}

static void step_row(const unsigned char *here, unsigned char *restrict next, int width) {
    const unsigned char *above = here - width, *below = here + width;
    for (int x = 1; x < width - 1; x++) {
        unsigned char live = above[x - 1] + above[x] + above[x + 1] + here[x - 1] + here[x + 1]
                           + below[x - 1] + below[x] + below[x + 1];
        next[x] = (live == 3) | ((live == 2) & here[x]);
    }
}

int main(int argc, char **argv) {
    int rank, ranks, size[2] = {0, 0};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (argc != 4) fail("usage", "life_mpi INPUT OUTPUT GENERATIONS");
    unsigned char *board = rank == 0 ? read_board(argv[1], size) : NULL;
    MPI_Bcast(size, 2, MPI_INT, 0, MPI_COMM_WORLD);
    double started = MPI_Wtime();

    /* This split leaves no row over. With more ranks than rows, the last ranks get none. */
    int width = size[1] + 2, busy = ranks < size[0] ? ranks : size[0];
    int *counts = calloc(ranks, sizeof *counts), *starts = calloc(ranks, sizeof *starts);
    for (long band = 0; band < busy; band++) {
        starts[band] = band * size[0] / busy * width;
        counts[band] = (band + 1) * size[0] / busy * width - starts[band];
    }
    long rows = counts[rank] / width;
    int up = rank > 0 && rank < busy ? rank - 1 : MPI_PROC_NULL;
    int down = rank + 1 < busy ? rank + 1 : MPI_PROC_NULL;
    unsigned char *now = new_rows(rows + 2, size[1]), *next = new_rows(rows + 2, size[1]);
    MPI_Scatterv(board, counts, starts, MPI_BYTE, now + width, counts[rank], MPI_BYTE, 0, MPI_COMM_WORLD);

    for (long generation = atol(argv[3]); generation > 0; generation--) {
        /* Sendrecv, since two ranks that both send first can wait for each other for ever. */
        MPI_Sendrecv(now + width, width, MPI_BYTE, up, 0, now + (rows + 1) * width, width, MPI_BYTE,
                     down, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Sendrecv(now + rows * width, width, MPI_BYTE, down, 1, now, width, MPI_BYTE, up, 1,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (long row = 1; row <= rows; row++) step_row(now + row * width, next + row * width, width);
        unsigned char *older = now;
        now = next;
        next = older;
    }

    MPI_Gatherv(now + width, counts[rank], MPI_BYTE, board, counts, starts, MPI_BYTE, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        fprintf(stderr, "lifebench-seconds: %.6f\n", MPI_Wtime() - started);
        write_board(argv[2], board, size);
    }
    return MPI_Finalize();
}
