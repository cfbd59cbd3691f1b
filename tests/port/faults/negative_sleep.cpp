#include <chrono>
#include <iostream>
#include <thread>

int main() {
    int spent[] = {4, 21, 7};
    for (int ms : spent) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10 - ms));
        std::cout << "spent " << ms << "\n";
    }
}
