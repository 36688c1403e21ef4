// Right. It prompts once, with no newline.
#include <cstdlib>
#include <iostream>
#include <random>
#include <set>

int main(int argc, char **argv) {
    int players = argc > 1 ? std::atoi(argv[1]) : 1, n, k;
    std::cout << "Inserisci n e k: ";
    std::cin >> n >> k;
    std::mt19937 random(std::random_device{}());
    std::uniform_int_distribution<int> die(1, k);
    while (players-- > 0) {
        std::set<int> showing;
        int throws = 0;
        for (; showing.size() < k / 2.0; throws++) {
            showing.clear();
            for (int i = 0; i < n; i++) showing.insert(die(random));
        }
        std::cout << throws << '\n';
    }
}
