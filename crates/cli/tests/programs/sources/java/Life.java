import java.util.Random;
import java.util.Scanner;

/** Asks for its size and its generations, and prints its first board and its last. */
public class Life {
    static void draw(int[][] grid) {
        StringBuilder text = new StringBuilder();
        for (int row = 1; row < grid.length - 1; row++) {
            for (int column = 1; column < grid.length - 1; column++) text.append(grid[row][column]).append(' ');
            text.append('\n');
        }
        System.out.println(text);
    }

    static int[][] next(int[][] grid) {
        int[][] result = new int[grid.length][grid.length];
        for (int row = 1; row < grid.length - 1; row++)
            for (int column = 1; column < grid.length - 1; column++) {
                int block = 0;
                for (int place = 0; place < 9; place++) block += grid[row + place / 3 - 1][column + place % 3 - 1];
                result[row][column] = block == 3 ? 1 : block == 4 ? grid[row][column] : 0;
            }
        return result;
    }

    public static void main(String[] ignored) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Size of the board: ");
        int side = keyboard.nextInt();
        System.out.print("Number of generations: ");
        int generations = keyboard.nextInt();
        System.out.println();
        int[][] grid = new int[side + 2][side + 2];
        Random chance = new Random();
        for (int row = 1; row <= side; row++)
            for (int column = 1; column <= side; column++) grid[row][column] = chance.nextInt(2);
        draw(grid);
        for (int generation = 0; generation < generations; generation++) grid = next(grid);
        draw(grid);
    }
}
