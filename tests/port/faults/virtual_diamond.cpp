// A virtual base reached by two paths exists once, as in Python.
#include <iostream>
struct Meter { int ticks = 0; void tick() { ++ticks; } };
struct Oven : virtual Meter { void bake() { tick(); } };
struct Mixer : virtual Meter { void mix() { tick(); tick(); } };
struct Kitchen : Oven, Mixer {};
int main() { Kitchen k; k.bake(); k.mix(); std::cout << k.ticks << "\n"; }
