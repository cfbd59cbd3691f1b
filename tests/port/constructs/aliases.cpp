// However a reference was made, it sees what C++ says, and a copy does not.
#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <memory>
#include <set>
#include <vector>
using namespace std;

struct Hero { int hp = 10; void respawn(); };
Hero player;
void Hero::respawn() { player = Hero(); hp += 1; }
struct Lamp;
vector<Lamp*> lamps;
struct Lamp { int watts = 1; Lamp() { lamps.push_back(this); } };
struct Bar { int& hp; };
template <class T> T& either(bool first, T& a, T& b) { return first ? a : b; }
int made = 0;
int announce(int n) { cout << "global" << n << " "; return made += n; }
int early = announce(1);
struct Tally { static int start; };
int Tally::start = announce(2);
struct Farewell { ~Farewell() { made++; } };
struct Uncalled { int f(int& n) { int* p = &n; return *p; } };

int ticket() { static int last = 0; return ++last; }
struct Guest { int number = ticket(); } firstGuest;
struct Noisy { ~Noisy() { cout << "~"; } };
struct Bag { vector<int> coins = { 1 }; unique_ptr<Noisy> pet = make_unique<Noisy>(); };
struct Cell { int x, y; bool operator<(const Cell& o) const { return x != o.x ? x < o.x : y < o.y; } };

void moving() {
	Bag bag, taken = move(bag);
	cout << bag.coins.size() << !bag.pet << taken.coins.size();
	taken = Bag();
	set<Cell> seen = { { 2, 1 }, { 1, 5 }, { 2, 1 } };
	Cell cell = *seen.begin();
	cell.x = 7;
	cout << seen.size() << seen.begin()->x << seen.count({ 2, 1 }) << seen.count(cell) << ticket();
}

int main() {
	moving();
	player.respawn();
	Lamp lamp;
	vector<Lamp> spare(1, lamp);
	Lamp other = lamp;
	lamp = spare[0];
	lamps[0]->watts = 60;
	cout << player.hp << " " << lamp.watts << other.watts << spare[0].watts << "\n";

	Hero a, b;
	Bar bar{ a.hp };
	vector<Hero> history = { a };
	history.push_back(a);
	bar.hp--;
	int x = 1, y = 2;
	int& chosen = either(x > y, x, y);
	const int& larger = max(x, y);
	(x < y ? x : y) += 5;
	chosen += 10;
	cout << history[1].hp << a.hp << " " << x << y << larger << "\n";

	array<Hero, 2> left, right;
	right[1].hp = 3;
	Hero& slot = left[1];
	int* hp = &right[1].hp;
	swap(left, right);
	cout << slot.hp << *hp;
	vector<Hero> mine(1), yours(2);
	Hero& follower = mine[0];
	mine.swap(yours);
	follower.hp = 4;
	cout << mine[0].hp << yours[0].hp << "\n";

	vector<function<void()>> later;
	for (Hero& hero : history) later.push_back([&hero] { hero.hp *= 2; });
	later[0]();
	cout << history[0].hp << history[1].hp << " ";
	for (int i = 0; i < 6 - made; i++) { Farewell each; cout << i; }
	Uncalled uncalled;
	int count = 2;
	int sized[count];
	sized[1] = 4;
	cout << sized[1] << 1.5L << "\n";

	deque<int> lane = { 9, 6, 2 }, fresh = { 7, 9, 3 };
	list<int> chain = { 9, 6, 2 };
	int *middle = &lane[1], *last = &chain.back();
	lane = fresh;
	chain.assign(3, 8);
	*last += *middle;
	cout << *middle << chain.front() << chain.back() << "\n";
}
