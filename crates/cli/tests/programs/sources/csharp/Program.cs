using System;

/// Prints every frame, with constants for its size and its generations.
class Program {
    const int Rows = 16;
    const int Columns = 30;
    const int Generations = 25;

    static void Main() {
        Random chance = new Random();
        int[,] grid = new int[Rows + 2, Columns + 2];
        for (int row = 1; row <= Rows; row++)
            for (int column = 1; column <= Columns; column++) grid[row, column] = chance.Next(2);
        for (int generation = 0; generation <= Generations; generation++) {
            Console.WriteLine("Generation " + generation);
            int[,] next = new int[Rows + 2, Columns + 2];
            for (int row = 1; row <= Rows; row++) {
                string line = "";
                for (int column = 1; column <= Columns; column++) {
                    line += grid[row, column] == 1 ? '#' : '.';
                    int block = 0;
                    for (int place = 0; place < 9; place++) block += grid[row + place / 3 - 1, column + place % 3 - 1];
                    next[row, column] = block == 3 ? 1 : block == 4 ? grid[row, column] : 0;
                }
                Console.WriteLine(line);
            }
            grid = next;
        }
    }
}
