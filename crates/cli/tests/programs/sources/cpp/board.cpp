#include "board.h"

bool Board::is_live(int row, int column) const {
    return row >= 0 && row < 20 && column >= 0 && column < 40 && cells[row][column];
}

Board Board::next() const {
    Board result;
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 40; column++) {
            int block = 0;
            for (int place = 0; place < 9; place++) block += is_live(row + place / 3 - 1, column + place % 3 - 1);
            result.cells[row][column] = block == 3 || (block == 4 && cells[row][column]);
        }
    return result;
}
