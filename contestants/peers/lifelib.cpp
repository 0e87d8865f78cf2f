// Runs an RLE pattern on lifelib's unbounded plane, with its fastest tiles for this CPU, and prints
// the final population. `cargo xtask peers` builds it against the headers of python-lifelib.

#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

#include "upattern.h"

#ifdef __AVX512F__
using Universe = apg::upattern<apg::VTile44, 28, 44>;
#else
using Universe = apg::upattern<apg::VTile28, 28, 28>;
#endif

int main(int argc, char **argv) {
    std::ifstream file(argc == 3 ? argv[1] : "");
    if (!file) {
        std::fputs("usage: lifelib INPUT.rle GENERATIONS\n", stderr);
        return 2;
    }
    std::string runs;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') runs += line;
    }
    Universe universe;
    universe.insertPattern(runs);

    auto started = std::chrono::steady_clock::now();
    universe.advance(0, 0, std::stoull(argv[2]));
    std::chrono::duration<double> loop = std::chrono::steady_clock::now() - started;
    std::fprintf(stderr, "lifebench-seconds: %.6f\n", loop.count());
    std::printf("%d\n", universe.totalPopulation());
}
