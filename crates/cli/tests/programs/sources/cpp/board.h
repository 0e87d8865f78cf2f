#pragma once

struct Board {
    bool cells[20][40];

    bool is_live(int row, int column) const;
    Board next() const;
};
