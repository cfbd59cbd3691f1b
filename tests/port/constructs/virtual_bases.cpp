#include <iostream>
using namespace std;

struct Unit { int hp; Unit(int hp = 1) : hp(hp) { cout << "Unit" << hp << " "; } virtual ~Unit() { cout << "~Unit "; }
	virtual const char* name() { return "unit"; } };
struct Clock { int ticks = 0; Clock() { cout << "Clock "; } };
struct Walker : virtual Unit, virtual Clock { Walker() : Unit(2) { cout << "Walker "; ticks++; } ~Walker() { cout << "~Walker "; } };
struct Swimmer : virtual Clock, virtual Unit {
	Swimmer() : Swimmer(3) {}
	Swimmer(int hp) : Unit(hp) { cout << "Swimmer "; ticks++; }
	const char* name() override { return "swimmer"; }
};
struct Duck : Walker, Swimmer { Duck() : Unit(9) { cout << "Duck "; } };
struct Duckling : Duck {};

int main() {
	{ Walker walker; cout << walker.hp << walker.name() << " "; }
	{ Swimmer swimmer; cout << swimmer.hp << " "; }
	Unit* duck = new Duck;
	cout << "\n" << duck->hp << duck->name() << dynamic_cast<Duck*>(duck)->ticks << " ";
	delete duck;
	Duckling young, copy = young;
	copy.ticks++;
	cout << "\n" << young.hp << young.ticks << copy.ticks << " ";
}
