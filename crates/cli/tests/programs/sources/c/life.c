/* The Brazilian assignment with OpenMP: all its settings are constants, and it prints only counts. */
#include <omp.h>
#include <stdio.h>

#define N 2048
#define GERACOES 2000
#define NUM_THREADS 4

static char grids[2][N][N];

static int count_live(int now) {
    int live = 0;
    for (int row = 0; row < N; row++)
        for (int column = 0; column < N; column++) live += grids[now][row][column];
    return live;
}

static void step(int now) {
#pragma omp parallel for num_threads(NUM_THREADS)
    for (int row = 0; row < N; row++)
        for (int column = 0; column < N; column++) {
            int block = 0;
            for (int place = 0; place < 9; place++)
                block += grids[now][(row + place / 3 + N - 1) % N][(column + place % 3 + N - 1) % N];
            grids[!now][row][column] = block == 3 || (block == 4 && grids[now][row][column]);
        }
}

int main(void) {
    const int start[10][2] = {{1, 2},   {2, 3},   {3, 1},   {3, 2},   {3, 3},
                              {10, 31}, {10, 32}, {11, 30}, {11, 31}, {12, 31}};
    for (int cell = 0; cell < 10; cell++) grids[0][start[cell][0]][start[cell][1]] = 1;
    for (int generation = 1; generation <= GERACOES; generation++) {
        step((generation - 1) % 2);
        printf("Geracao %d: %d vivos\n", generation, count_live(generation % 2));
    }
    return 0;
}
