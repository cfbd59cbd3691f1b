#include <cstring>
#include "show.h"

template <class T> void sequences() {
	CHANGE(vector<T>, v.push_back(7); v.emplace_back(8); v.reserve(20); v.shrink_to_fit())
	CHANGE(vector<T>, v.pop_back(); v.erase(v.begin()); show(*v.erase(v.begin(), v.begin() + 1)))
	CHANGE(vector<T>, show(*v.insert(v.begin() + 1, 9)); v.insert(v.end(), WHOLE(before)); v.insert(v.begin(), 2, T(4)); v.insert(v.end(), { 6, 7 }))
	CHANGE(vector<T>, v.resize(2); v.resize(3); v.resize(5, 6))
	CHANGE(vector<T>, v.clear(); show(v.empty()); show(v.size()); v.assign(2, T(8)))
	CHANGE(vector<T>, vector<T> other(1); v.swap(other); all(other); v.assign(before.rbegin(), before.rend()))
	CHANGE(vector<T>, v.data()[1] = 6; swap(v.front(), v.back()); v.at(2) = 0)
	CHANGE(deque<T>, v.push_front(7); v.emplace_front(8); v.pop_front())
	CHANGE(list<T>, v.remove(3); v.reverse())
	CHANGE(list<T>, v.unique(); v.sort(); v.remove_if([](const T& item) { return item < 2; }))
	MOVE(T, swap(v[1], v[5]))
	MOVE(T, vector<T> other(4, 7); v = other)

	priority_queue<T> largest;
	for (int n : { 3, 9, 1, 4 }) largest.push(n);
	for (priority_queue<T> copy = largest; !copy.empty(); copy.pop()) show(copy.top());
	show(largest.size());
	stack<T> pile; queue<T> line;
	for (int n : { 1, 2, 3 }) { pile.push(n); line.emplace(n); }
	pile.pop(); line.pop(); show(pile.top()); show(line.front());
}

template <class Order> void keyed() {
	map<int, Item, Order> m = { { 4, 40 }, { 1, 10 }, { 4, 41 } }, before = m;
	m.insert({ 1, 11 }); m.insert(make_pair(2.5, 20)); m.emplace(7, 70); m[4].n++;
	auto added = m.insert(pair<int, Item>(9, 90));
	show(added.second); show(added.first->second); show(m.erase(1)); show(m.count(1)); show(m.find(2)->second);
	show(m.lower_bound(4)->first); show(m.upper_bound(4)->first); show(prev(m.end())->first); show(m.rbegin()->first);
	for (auto it = m.rbegin(); it != m.rend(); ++it) show(it->first);
	for (auto it = m.begin(); it != m.end();) it = it->first % 2 ? m.erase(it) : next(it);
	m.insert(WHOLE(before));
	all(before); all(m);
	set<int, Order> s = { 5, 2 }, kept = s;
	show(s.insert(5).second); s.insert(3); s.erase(2); show(*s.begin()); all(kept); all(s);
}

int main() {
	sequences<int>();
	sequences<Item>();
	keyed<less<int>>();
	keyed<greater<int>>();
	int grid[2][3] = { { 1, 2, 3 } }, copy[2][3];
	memcpy(copy, grid, sizeof grid); memset(grid, -1, sizeof grid);
	all(grid[1]); all(copy[0]);
	int a = 1, b = 2;
	show(tie(a, b) < tie(b, a));
	vector<int> v = { 4, 5 };
	vector<vector<int>::iterator> marks;
	marks.push_back(v.begin() + 1);
	*marks[0] += 1;
	map<int, int> m = { { 1, 2 } };
	vector<map<int, int>::iterator> entries = { m.begin() };
	show(entries[0]->second); all(v);
}
