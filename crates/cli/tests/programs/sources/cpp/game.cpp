// The first-year console game, as it is written on Windows.
#include <conio.h>

#include <iostream>
#include <random>

#include "board.h"

int main() {
    std::random_device chance;
    Board board;
    for (auto &row : board.cells)
        for (bool &cell : row) cell = chance() % 4 == 0;
    int answer = 1;
    while (answer == 1) {
        for (auto &row : board.cells) {
            for (bool cell : row) std::cout << (cell ? '*' : '-');
            std::cout << '\n';
        }
        board = board.next();
        std::cout << "Go on (1/0): ";
        if (!(std::cin >> answer)) break;
    }
}
