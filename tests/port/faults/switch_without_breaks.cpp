#include <iostream>

void pack(int days) {
    switch (days) {
    case 6: std::cout << "stove ";
    case 5: std::cout << "tent ";
    case 4: std::cout << "boots ";
    case 3: std::cout << "torch ";
    case 2: std::cout << "map ";
    case 1: std::cout << "water ";
    }
    std::cout << "\n";
}

int main() {
    for (int days = 0; days <= 6; days += 2) pack(days);
}
