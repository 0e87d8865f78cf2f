// Conway's Life with C# threads: a byte per cell, a band of rows per thread.
//
//   mcs -optimize+ -out:LifeSharp.exe Life.cs
//   mono LifeSharp.exe INPUT OUTPUT GENERATIONS THREADS
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;

static class Life
{
    // Each grid has a ring of dead cells around the board, so no cell needs a test for the edge.
    static byte[][] NewGrid(int rows, int columns) =>
        Enumerable.Range(0, rows + 2).Select(_ => new byte[columns + 2]).ToArray();

    static void StepRow(byte[] above, byte[] here, byte[] below, byte[] next)
    {
        for (int x = 1; x < here.Length - 1; x++)
        {
            int live = above[x - 1] + above[x] + above[x + 1] + here[x - 1] + here[x + 1]
                     + below[x - 1] + below[x] + below[x + 1];
            next[x] = (byte)((live | here[x]) == 3 ? 1 : 0);
        }
    }

    static void Evolve(byte[][][] grids, int generations, int threads)
    {
        long rows = grids[0].Length - 2;
        var barrier = new Barrier(threads);
        var workers = Enumerable.Range(0, threads).Select(band => new Thread(() =>
        {
            // This split leaves no row over.
            long first = 1 + band * rows / threads, end = 1 + (band + 1) * rows / threads;
            for (int generation = 0; generation < generations; generation++)
            {
                byte[][] now = grids[generation % 2], next = grids[1 - generation % 2];
                for (long row = first; row < end; row++)
                    StepRow(now[row - 1], now[row], now[row + 1], next[row]);
                barrier.SignalAndWait();
            }
        })).ToList();
        workers.ForEach(worker => worker.Start());
        workers.ForEach(worker => worker.Join());
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length != 4)
        {
            Console.Error.WriteLine("usage: Life INPUT OUTPUT GENERATIONS THREADS");
            return 2;
        }
        string[] lines = File.ReadAllLines(arguments[0]);
        int[] size = lines[0].Trim().Split(' ').Select(int.Parse).ToArray();
        int rows = size.First(), columns = size.Last(), generations = int.Parse(arguments[2]);
        byte[][][] grids = { NewGrid(rows, columns), NewGrid(rows, columns) };
        for (int row = 1; row <= rows; row++)
            for (int x = 1; x <= columns; x++)
                grids[0][row][x] = (byte)(lines[row][x - 1] - '0');

        var clock = Stopwatch.StartNew();
        Evolve(grids, generations, int.Parse(arguments[3]));
        string seconds = clock.Elapsed.TotalSeconds.ToString("F6", CultureInfo.InvariantCulture);
        Console.Error.WriteLine("lifebench-seconds: " + seconds);

        var text = grids[generations % 2].Skip(1).Take(rows)
            .Select(row => new string(row.Skip(1).Take(columns).Select(cell => (char)('0' + cell)).ToArray()));
        File.WriteAllLines(arguments[1], new[] { lines[0] }.Concat(text));
        return 0;
    }
}
