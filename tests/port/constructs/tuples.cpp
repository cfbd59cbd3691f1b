#include <algorithm>
#include <functional>
#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

struct Job { int rank; string name; };
bool operator<(const Job& a, const Job& b) { return a.rank < b.rank; }
struct Later { bool operator()(const Job& a, const Job& b) const { return a.rank > b.rank; } };
tuple<int, float, string> record(int n) { return { n, n / 2.0f, "r" }; }
template <class Queue> void drain(Queue jobs) {
	for (int i = 0; i < 9; i++) jobs.push({ i * 7 % 4, to_string(i) });
	for (; !jobs.empty(); jobs.pop()) cout << jobs.top().name;
	cout << "\n";
}

int main() {
	auto [n, half, name] = record(3);
	tuple<int, int, string> whole = record(5), copy = whole;
	get<0>(copy)++;
	cout << n << half << name << get<0>(whole) << get<1>(whole) << get<0>(copy) << (whole < copy) << "\n";
	int a = 1, b = 2;
	tie(a, b) = make_pair(b, a + b);
	tie(ignore, a, name) = record(a * 4 + 1);
	auto& [first, second, third] = copy;
	second = 8;
	cout << a << b << get<1>(copy) << "\n";

	map<tuple<int, int, int>, int> cells;
	cells[make_tuple(2, 0, 1)] = 1; cells[{ 1, 9, 9 }] += 2;
	for (auto& [where, count] : cells) cout << get<0>(where) << count;
	vector<pair<float, Job*>> near;
	Job x{ 1, "x" }, y{ 2, "y" };
	near.push_back({ 2.0f, &x }); near.emplace_back(1, &y); near.push_back(make_pair(2, &x));
	sort(near.begin(), near.end());
	cout << near[0].second->name << "\n";
	pair<Job, vector<int>> both(x, { 1 });
	Job& inside = both.first;
	both = make_pair(y, vector<int>(2));
	cout << inside.name << both.second.size() << "\n";

	drain(priority_queue<Job>());
	drain(priority_queue<Job, vector<Job>, Later>());
	auto byName = [](const Job& p, const Job& q) { return p.name < q.name; };
	priority_queue<Job, vector<Job>, decltype(byName)> named(byName);
	named.push(y); named.push(x);
	priority_queue<pair<int, int>, vector<pair<int, int>>, greater<>> open;
	open.push({ 3, 1 }); open.emplace(1, 5); open.push({ 1, 2 });
	auto [cost, node] = open.top();
	open.pop();
	cout << named.top().name << cost << node << open.top().second << "\n";
}
