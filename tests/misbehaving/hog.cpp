// Fills up to 1 GiB, as do the other hogs.
#include <vector>

int main() {
    std::vector<std::vector<char>> blocks;
    while (blocks.size() < 1024) blocks.emplace_back(1 << 20, 'x');
}
