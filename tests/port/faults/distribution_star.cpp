#include <iostream>
#include <random>
std::mt19937 engine(1);
int roll(const int& low, const int& high) { return std::uniform_int_distribution<>(low, high)(engine); }
int main() { std::cout << roll(4, 4) << "\n"; }
