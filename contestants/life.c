/* Conway's Life with POSIX threads: a byte per cell, a band of rows per thread.
 *
 *   cc -O3 -pthread -o life life.c
 *   ./life INPUT OUTPUT GENERATIONS THREADS
 */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long rows, columns, generations, threads;
/* Each grid has a ring of dead cells around the board, so no cell needs a test for the edge. */
static unsigned char *grids[2];

static unsigned char *row_of(long generation, long row) {
    return grids[generation % 2] + (row + 1) * (columns + 2) + 1;
}

static void fail(const char *what, const char *cause) {
    fprintf(stderr, "%s: %s\n", what, cause);
    exit(1);
}

/* A barrier. macOS has no pthread_barrier_t. */
static void wait_for_all(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static pthread_cond_t all_arrived = PTHREAD_COND_INITIALIZER;
    static long arrived, meeting;
    pthread_mutex_lock(&lock);
    long mine = meeting;
    if (++arrived == threads) {
        arrived = 0;
        meeting++;
        pthread_cond_broadcast(&all_arrived);
    }
    while (meeting == mine) pthread_cond_wait(&all_arrived, &lock);
    pthread_mutex_unlock(&lock);
}

static void step_row(const unsigned char *here, unsigned char *restrict next, long width) {
    const unsigned char *above = here - (width + 2), *below = here + (width + 2);
    for (long x = 0; x < width; x++) {
        unsigned char live = above[x - 1] + above[x] + above[x + 1] + here[x - 1] + here[x + 1]
                           + below[x - 1] + below[x] + below[x + 1];
        next[x] = (live == 3) | ((live == 2) & here[x]);
    }
}

static void *work(void *argument) {
    long band = *(long *)argument;
    /* This split leaves no row over. */
    long first = band * rows / threads, end = (band + 1) * rows / threads;
    for (long generation = 0; generation < generations; generation++) {
        for (long row = first; row < end; row++)
            step_row(row_of(generation, row), row_of(generation + 1, row), columns);
        wait_for_all();
    }
    return NULL;
}

static void read_board(const char *path) {
    FILE *file = fopen(path, "r");
    char header[64];
    if (!file) fail(path, "cannot open");
    if (!fgets(header, sizeof header, file)) fail(path, "empty");
    if (sscanf(header, "%ld %ld", &rows, &columns) == 1) columns = rows;
    if (rows < 1 || columns < 1) fail(path, "line 1 is not a size");
    for (int i = 0; i < 2; i++)
        if (!(grids[i] = calloc(rows + 2, columns + 2))) fail(path, "too large");
    for (long row = 0; row < rows; row++) {
        unsigned char *cells = row_of(0, row);
        if (fscanf(file, " ") == EOF || fread(cells, 1, columns, file) != (size_t)columns)
            fail(path, "ends early");
        for (long x = 0; x < columns; x++)
            if ((cells[x] -= '0') > 1) fail(path, "a cell is neither 0 nor 1");
    }
    fclose(file);
}

static void write_board(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) fail(path, "cannot create");
    if (rows == columns) fprintf(file, "%ld\n", rows);
    else fprintf(file, "%ld %ld\n", rows, columns);
    for (long row = 0; row < rows; row++) {
        unsigned char *cells = row_of(generations, row);
        for (long x = 0; x < columns; x++) cells[x] += '0';
        fwrite(cells, 1, columns, file);
        fputc('\n', file);
    }
    if (ferror(file) || fclose(file)) fail(path, "cannot write");
}

/* Wall time. clock() would add up the time of all threads. */
static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (argc != 5) fail("usage", "life INPUT OUTPUT GENERATIONS THREADS");
    generations = atol(argv[3]);
    threads = atol(argv[4]);
    if (generations < 0 || threads < 1 || threads > 1024) fail("usage", "a count is out of range");
    read_board(argv[1]);

    double started = now();
    pthread_t workers[1024];
    long bands[1024];
    for (long band = 0; band < threads; band++) {
        bands[band] = band;
        if (pthread_create(&workers[band], NULL, work, &bands[band])) fail("threads", "cannot start");
    }
    for (long band = 0; band < threads; band++) pthread_join(workers[band], NULL);
    fprintf(stderr, "lifebench-seconds: %.6f\n", now() - started);

    write_board(argv[2]);
    return 0;
}
