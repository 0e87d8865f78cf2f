import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Phaser;

/**
 * Conway's Life with Java threads: a byte per cell, a band of rows per thread.
 *
 * <pre>
 * javac Life.java
 * java Life INPUT OUTPUT GENERATIONS THREADS
 * </pre>
 */
public final class Life {
    private final int rows;
    private final int columns;
    /** Each grid has a ring of dead cells around the board, so no cell needs a test for the edge. */
    private final byte[][][] grids;

    private Life(Path input) throws IOException {
        List<String> lines = Files.readAllLines(input);
        String[] size = lines.get(0).trim().split(" ");
        rows = Integer.parseInt(size[0]);
        columns = Integer.parseInt(size[size.length - 1]);
        grids = new byte[2][rows + 2][columns + 2];
        for (int row = 1; row <= rows; row++) {
            String line = lines.get(row);
            for (int x = 1; x <= columns; x++) {
                grids[0][row][x] = (byte) (line.charAt(x - 1) == '1' ? 1 : 0);
            }
        }
    }

    /** The JIT uses vectors only for short loops without a branch, whose arrays share one index. */
    private void stepRow(byte[] above, byte[] here, byte[] below, byte[] next, byte[] left, byte[] right) {
        for (int x = 0; x < next.length; x++) {
            next[x] = (byte) (above[x] + here[x] + below[x]);
        }
        System.arraycopy(next, 0, left, 1, columns);
        System.arraycopy(next, 2, right, 1, columns);
        for (int x = 0; x < next.length; x++) {
            next[x] = (byte) (left[x] + next[x] + right[x] - here[x]);
        }
        // A cell lives when (neighbours | itself) is 3, and only then is this negative.
        for (int x = 0; x < next.length; x++) {
            next[x] = (byte) (((next[x] | here[x]) ^ 3) - 1);
        }
        for (int x = 0; x < next.length; x++) {
            next[x] = (byte) -(next[x] >> 7);
        }
        next[0] = 0;
        next[columns + 1] = 0;
    }

    private void evolve(int generations, int threads) throws InterruptedException {
        Phaser barrier = new Phaser(threads);
        Thread[] workers = new Thread[threads];
        for (int band = 0; band < threads; band++) {
            // This split leaves no row over.
            int first = 1 + (int) ((long) band * rows / threads);
            int end = 1 + (int) ((long) (band + 1) * rows / threads);
            workers[band] = new Thread(() -> {
                byte[] left = new byte[columns + 2];
                byte[] right = new byte[columns + 2];
                for (int generation = 0; generation < generations; generation++) {
                    byte[][] now = grids[generation % 2];
                    byte[][] next = grids[(generation + 1) % 2];
                    for (int row = first; row < end; row++) {
                        stepRow(now[row - 1], now[row], now[row + 1], next[row], left, right);
                    }
                    barrier.arriveAndAwaitAdvance();
                }
            });
            workers[band].start();
        }
        for (Thread worker : workers) {
            worker.join();
        }
    }

    private void write(Path output, int generations) throws IOException {
        try (PrintWriter file = new PrintWriter(Files.newBufferedWriter(output))) {
            file.print(rows == columns ? rows + "\n" : rows + " " + columns + "\n");
            char[] line = new char[columns + 1];
            line[columns] = '\n';
            for (int row = 1; row <= rows; row++) {
                for (int x = 1; x <= columns; x++) {
                    line[x - 1] = (char) ('0' + grids[generations % 2][row][x]);
                }
                file.print(line);
            }
            if (file.checkError()) {
                throw new IOException("cannot write " + output);
            }
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length != 4) {
            System.err.println("usage: java Life INPUT OUTPUT GENERATIONS THREADS");
            System.exit(2);
        }
        Life life = new Life(Path.of(arguments[0]));
        int generations = Integer.parseInt(arguments[2]);
        long started = System.nanoTime();
        life.evolve(generations, Integer.parseInt(arguments[3]));
        System.err.printf(Locale.ROOT, "lifebench-seconds: %.6f%n", (System.nanoTime() - started) / 1e9);
        life.write(Path.of(arguments[1]), generations);
    }
}
