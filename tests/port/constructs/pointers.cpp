#include <algorithm>
#include <cstring>
#include <iostream>
#include <vector>
using namespace std;

struct Coin { int worth; void twice() { worth *= 2; } };
int sum(const int* numbers, int count) { return count ? *numbers + sum(numbers + 1, count - 1) : 0; }
void flip(int* first, int* last) { while (first < --last) swap(*first++, *last); }
int length(const char* text) { int n = 0; while (*text++) n++; return n; }

int main() {
	int numbers[5] = { 4, 1, 5, 2, 3 };
	int* p = &numbers[1];
	p += 2;
	*p = p[-1] + *(p + 1);
	cout << *p << p - numbers << (p == numbers + 3) << (p == numbers) << sum(numbers, 5) << " ";
	flip(numbers, numbers + 5);
	sort(p, p + 2);
	for (int* each = numbers; each != numbers + 5; each++) cout << *each;
	cout << (find(numbers, numbers + 5, 9) == numbers + 5) << (find(begin(numbers), end(numbers), 8) != end(numbers));
	vector<int> v = { 1, 2, 3 };
	cout << " " << sum(&v[1], 2) << length("four") << "words" + 2 << "\n";

	Coin coins[3] = { { 1 }, { 2 }, { 3 } }, before[3];
	memcpy(before, coins, sizeof coins);
	for (Coin* coin = coins; coin < coins + 3; ++coin) { coin->twice(); if (coin->worth == 4) *coin = Coin{ 0 }; }
	cout << coins[1].worth << coins[2].worth << before[1].worth << "\n";
}
