#include <algorithm>
#include <array>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <vector>
using namespace std;

struct Runner
{
	string name;
	int time;
	Runner(string name, int time) : name(name), time(time) {}
	bool operator<(const Runner& other) const { return time < other.time; }
	bool operator==(const Runner& other) const { return name == other.name; }
};

struct Bag
{
	vector<int> left = { 1, 2 }, right = { 3 };
	vector<int>::iterator it;
	void empty()
	{
		for (it = left.begin(); it != left.end();) { cout << *it; it = left.erase(it); }
		for (it = right.begin(); it != right.end(); it++) cout << *it;
	}
};

void show(const vector<int>& list) { for (int n : list) cout << n << " "; cout << endl; }
bool isOdd(int n) { return n % 2 != 0; }
int callWith(function<int(int)> f, int n) { return f(n); }

int main()
{
	vector<int> v = { 5, 3, 8, 3, 1 };
	v.insert(v.begin() + 1, 7);
	v.resize(8);
	v.resize(7, 9);
	v.back() = v.front() + v.at(1) + v[v.size() - 2];
	show(v);
	sort(v.begin(), v.end());
	v.erase(unique(v.begin(), v.end()), v.end());
	sort(v.begin() + 1, v.end(), greater<int>());
	show(v);
	cout << *max_element(v.begin(), v.end()) << " " << min_element(v.begin(), v.end()) - v.begin() << " ";
	cout << accumulate(v.begin(), v.end(), 0) << " " << count_if(v.begin(), v.end(), isOdd) << " ";
	cout << (find(v.begin(), v.end(), 42) == v.end()) << any_of(v.begin(), v.end(), [](int n) { return n > 9; }) << endl;
	auto found = find(v.begin(), v.end(), 7);
	if (found != v.end()) *found = 70;
	for (auto it = v.rbegin(); it != v.rend(); ++it) cout << *it << " ";
	for (vector<int>::iterator it = v.begin(); it != v.end();) if (*it < 6) it = v.erase(it); else it++;
	vector<int> more(v.begin() + 1, v.end());
	v.insert(v.end(), more.begin(), more.end());
	reverse(v.begin(), v.end());
	v.erase(remove(v.begin(), v.end(), 8), v.end());
	show(v);
	auto rest = remove_if(v.begin(), v.end(), isOdd);
	v.erase(rest, v.end());
	more.assign(2, 4);
	v.swap(more);
	show(v);
	show(more);

	int raw[5] = { 4, 2, 9 };
	sort(raw, raw + 5);
	array<int, 3> fixed = { 1, 2 };
	auto copy = fixed;
	copy.fill(6);
	cout << raw[2] << *max_element(raw, raw + 4) << fixed[2] << copy[0] << fixed.size();
	memset(raw, 0, sizeof(raw));
	fill(begin(raw) + 3, end(raw), 7);
	cout << raw[2] << raw[4] << endl;

	vector<Runner> race;
	race.emplace_back("kim", 12);
	race.push_back({ "lee", 9 });
	race.push_back(Runner("park", 15));
	sort(race.begin(), race.end());
	cout << race[0].name << (find(race.begin(), race.end(), Runner("park", 0)) - race.begin());
	sort(race.begin(), race.end(), [](const Runner& a, const Runner& b) { return a.name > b.name; });
	cout << race[0].name;
	auto byLength = [](const Runner& a, const Runner& b) {
		if (a.name.size() != b.name.size()) return a.name.size() < b.name.size();
		return a.time > b.time;
	};
	sort(race.begin(), race.end(), byLength);
	cout << race[0].name << max_element(race.begin(), race.end(), byLength)->name << endl;

	map<string, int> ages = { { "zed", 1 }, { "amy", 2 } };
	ages["bob"] += 3;
	ages.insert({ "amy", 99 });
	ages.insert(make_pair("cat", 4));
	if (ages["ghost"] == 0) ages.erase("zed");
	for (auto& entry : ages) entry.second *= 2;
	for (const auto& [name, age] : ages) cout << name << age << " ";
	map<string, int> before = ages;
	for (auto& entry : ages) before[entry.first]++;
	for (auto& entry : ages) cout << before.at(entry.first) << entry.second;
	for (auto it = ages.begin(); it != ages.end();) if (it->second == 0) it = ages.erase(it); else ++it;
	auto bob = ages.find("bob");
	if (bob != ages.end()) cout << bob->first << bob->second;
	cout << ages.size() << ages.count("zed") << (ages.find("amy") != ages.end()) << endl;

	map<int, Runner> lanes = { { 2, { "choi", 8 } } };
	map<int, map<int, vector<int>>> deep = { { 1, { { 2, { 3, 4 } } } } };
	cout << lanes.at(2).name << deep[1][2][1];
	Bag().empty();
	set<int> seen = { 30, 4 };
	seen.insert(17);
	seen.insert(4);
	seen.erase(30);
	for (int n : seen) cout << n << " ";
	queue<int> line;
	stack<int> pile;
	deque<int> ends;
	list<int> chain = { 1, 2, 3, 4 };
	for (int i = 1; i <= 3; i++) { line.push(i); pile.push(i); ends.push_front(i); }
	line.pop(); pile.pop(); ends.pop_back();
	for (auto it = chain.begin(); it != chain.end();) if (*it == 2) chain.erase(it++); else ++it;
	chain.remove_if([](int n) { return n == 4; });
	cout << line.front() << line.back() << pile.top() << ends[0] << ends.size() << chain.back() << chain.size() << endl;
	pair<int, string> p(1, "one"), q = p;
	q.first = 2;
	auto [number, word] = q;
	cout << p.first << number << word << (p < q) << endl;

	int base = 10, sum = 0;
	auto byValue = [base](int n) { return base + n; };
	auto byReference = [&](int n) { sum += n + base; };
	base = 20;
	byReference(1);
	for_each(v.begin(), v.end(), byReference);
	vector<function<int(int)>> steps;
	for (int i = 0; i < 2; i++) steps.push_back([=](int n) { return n * 10 + i; });
	bool (*test)(int) = isOdd;
	cout << byValue(1) << " " << sum << " " << steps[0](1) << steps[1](1) << callWith(byValue, 2) << test(3) << endl;
}
