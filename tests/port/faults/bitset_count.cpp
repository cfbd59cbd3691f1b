#include <bitset>
#include <iostream>
int main() {
	using namespace std;
	int days = 0x35;
	std::bitset<7> open(days & 0x1f);
	std::cout << open.count() << "\n";
}
