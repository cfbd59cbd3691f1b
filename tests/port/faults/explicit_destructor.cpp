#include <iostream>
#include <vector>
struct Lamp { int id; Lamp(int n) : id(n) {} ~Lamp() { std::cout << "off " << id << "\n"; } };
int main() {
	std::vector<Lamp*> lamps;
	lamps.push_back(new Lamp(1));
	lamps.push_back(new Lamp(2));
	lamps[0]->~Lamp();
	lamps.erase(lamps.begin());
	std::cout << lamps.size() << "\n";
}
