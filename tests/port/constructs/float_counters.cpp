// Each line would print something else if these floats were doubles.
#include "Game2D.h"
#include <algorithm>
#include <map>
#include <set>
#include <vector>
using namespace jm;
using namespace std;

int main()
{
	float sum = 0.1f;
	sum += 0.2f;
	vector<float> sums = { sum };
	cout << count(sums.begin(), sums.end(), 0.3f) << (sums == vector<float>{ 0.3f }) << "\n";
	set<float> seen;
	seen.insert(sum);
	seen.insert(0.3f);
	cout << seen.size() << "\n";
	map<float, int> prices;
	prices[0.3f] = 4;
	cout << prices[sum] << "\n";

	int hits = 0;
	float power = 0.3f;
	for (float health = 0.9f; health > 0; health -= power * power) hits++;
	cout << hits << "\n";

	int lines = 0;
	vec2 size(1.0f, 1.0f);
	for (float x = 0; x < size.x; x += 0.1f) lines++;
	cout << lines << "\n";
}
