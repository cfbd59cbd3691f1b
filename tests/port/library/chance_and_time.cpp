// The values differ from C++'s, so this prints what must hold of them.
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <random>
#include <thread>
#include "show.h"

int main() {
	srand(3);
	int first = rand();
	srand(3);
	show(first == rand() && first >= 0);
	random_device device;
	mt19937 source(device());
	source.seed(5);
	mt19937 twin = source;
	show(source() == twin());
	uniform_int_distribution<int> die(1, 6);
	set<int> faces;
	for (int i = 0; i < 300; i++) faces.insert(die(source));
	all(faces);
	show(int(uniform_real_distribution<>(2, 3)(source))); show(lround(normal_distribution<>(7, 0.001)(source)));
	show(bernoulli_distribution(1.0)(source)); show(bernoulli_distribution(0.0)(source));

	time_t now = time(nullptr), then = 1000000000;
	show(difftime(now, then) > 0); show(clock() >= 0);
	tm* day = localtime(&then);
	all(vector<int>{ day->tm_sec, day->tm_min, day->tm_hour, day->tm_mday, day->tm_mon, day->tm_year, day->tm_wday });
	auto start = chrono::steady_clock::now();
	this_thread::sleep_for(chrono::milliseconds(3));
	show(chrono::duration_cast<chrono::milliseconds>(chrono::steady_clock::now() - start).count() >= 2);
	show(start.time_since_epoch().count() > 0);
	exit(0);
}
