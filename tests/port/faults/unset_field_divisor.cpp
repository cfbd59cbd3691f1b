// A field with no initial value is zero, so dividing by it needs fdiv.
// The object is a global, so the C++ is well defined.
#include <iostream>
struct Tank { float litres; };
Tank tank;
int main() {
	std::cout << 1.0f / tank.litres << "\n";
	tank.litres = 4.0f;
	std::cout << 1.0f / tank.litres << "\n";
}
