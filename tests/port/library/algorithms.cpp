#include <random>
#include "show.h"

template <class T> void rewriting() {
	auto small = [](const T& item) { return item < 3; };
	CHANGE(vector<T>, sort(WHOLE(v)); show(lower_bound(WHOLE(v), T(3)) - v.begin()); show(upper_bound(WHOLE(v), T(3)) - v.begin()))
	CHANGE(vector<T>, stable_sort(v.begin() + 1, v.end() - 1, [](const T& a, const T& b) { return b < a; }))
	CHANGE(vector<T>, sort(v.rbegin(), v.rend()); show(binary_search(v.begin() + 5, v.end(), T(1))))
	CHANGE(vector<T>, v.erase(remove_if(WHOLE(v), small), v.end()))
	CHANGE(vector<T>, v.erase(unique(WHOLE(v)), v.end()))
	CHANGE(vector<T>, fill_n(v.begin() + 1, 2, T(7)); replace(WHOLE(v), T(3), T(4)))
	CHANGE(vector<T>, copy_if(WHOLE(before), back_inserter(v), small); copy(WHOLE(before), back_inserter(v)))
	CHANGE(vector<T>, mt19937 source(1); shuffle(WHOLE(v), source); sort(WHOLE(v)))
	MOVE(T, sort(WHOLE(v)))
	MOVE(T, reverse(WHOLE(v)))
	MOVE(T, rotate(v.begin(), v.begin() + 3, v.end()))
	MOVE(T, fill(WHOLE(v), T(8)))
	MOVE(T, iota(WHOLE(v), 4))
	MOVE(T, int next = 0; generate(WHOLE(v), [&] { return next += 2; }))
	MOVE(T, v.erase(remove(WHOLE(v), T(1)), v.end()))
	MOVE(T, transform(WHOLE(v), v.begin(), [](const T& item) { return item < 2 ? 9 : 0; }))
	MOVE(T, copy(v.begin() + 4, v.end(), v.begin()))

	vector<T> v = { 3, 5, 1, 5 };
	show(find(WHOLE(v), T(5)) - v.begin()); show(*find_if(v.rbegin(), v.rend(), small));
	show(count(WHOLE(v), T(5))); show(count_if(WHOLE(v), small));
	show(any_of(WHOLE(v), small)); show(all_of(WHOLE(v), small)); show(none_of(WHOLE(v), small));
	show(*min_element(WHOLE(v))); show(distance(v.begin(), max_element(WHOLE(v))));
	for_each(WHOLE(v), [](T& item) { item = item < 4 ? 0 : 1; });
	all(v);
}

struct ByLastDigit { bool operator()(int a, int b) const { return a % 10 < b % 10; } };

int main() {
	rewriting<int>();
	rewriting<Item>();
	vector<float> parts = { 0.5f, 1.75f };
	show(accumulate(WHOLE(parts), 0)); show(accumulate(WHOLE(parts), 0.0));
	vector<string> words = { "b", "a" };
	show(accumulate(WHOLE(words), string(">")));
	show(accumulate(WHOLE(words), 0, [](int sum, const string& word) { return sum + word.size(); }));

	int plain[4] = { 19, 4, 31, 22 };
	sort(plain, plain + 4, ByLastDigit()); all(plain);
	sort(begin(plain), end(plain), greater<int>()); all(plain);
	show(*max_element(plain, plain + 3, ByLastDigit())); show(find(plain, plain + 4, 19) - plain);

	map<string, int> votes = { { "cat", 2 }, { "ant", 7 }, { "bee", 7 } };
	auto fewer = [](const pair<string, int>& a, const pair<string, int>& b) { return a.second < b.second; };
	show(max_element(WHOLE(votes), fewer)->first);
	vector<pair<string, int>> ranked(WHOLE(votes));
	sort(WHOLE(ranked), fewer); all(ranked);
	set<int> distinct(plain, plain + 4);
	all(vector<int>(WHOLE(distinct))); show(*find_if(WHOLE(distinct), [](int n) { return n > 4; }));
}
