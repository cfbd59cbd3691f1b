#include <algorithm>
#include <deque>
#include <iostream>
#include <list>
#include <map>
#include <string>
#include <vector>
using namespace std;

template <class C> void all(const C& items) { for (auto item : items) cout << item << " "; cout << "\n"; }
template <class I> int total(I first, I last) { int sum = 0; for (; first != last; ++first) sum += *first; return sum; }
void skip(vector<int>::iterator& it) { it += 2; }
void rename(map<int, string>::iterator entry) { entry->second += to_string(entry->first); }
vector<int>::iterator odd(vector<int>& v) { return find_if(v.begin(), v.end(), [](int n) { return n % 2; }); }

struct Menu {
	list<string> rows = { "a", "b", "c" };
	list<string>::iterator chosen;
	Menu() { chosen = rows.begin(); }
	void down() { if (++chosen == rows.end()) chosen = rows.begin(); }
};

int main() {
	vector<int> v = { 2, 4, 5, 6 }, w = { 8, 9 };
	auto it = v.begin();
	skip(it);
	cout << *it << it[1] << it - v.begin() << total(v.begin(), it) << total(v.rbegin(), v.rend()) << "\n";
	auto found = odd(w);
	*found = 7;
	w.erase(odd(w));
	for (auto either : { v.begin(), w.begin() }) cout << *either;
	all(w);

	list<int> line = { 1, 2, 3, 4 };
	auto third = next(line.begin(), 2), end = line.end();
	int& second = *next(line.begin());
	line.push_front(0); line.pop_back(); line.insert(third, 9); line.reverse(); line.sort(); line.remove(1);
	second += 20;
	cout << *third << *--end << total(line.begin(), line.end()) << " ";
	for (auto at = line.begin(); at != line.end();) if (*at % 3 == 0) line.erase(at++); else ++at;
	all(line);
	deque<int> queue = { 1, 2 };
	int& last = queue.back();
	queue.push_back(3); queue.push_front(0);
	last = 7;
	all(queue);

	Menu menu;
	menu.down(); menu.rows.push_front("new"); cout << *menu.chosen;
	menu.down(); menu.down(); cout << *menu.chosen << "\n";

	map<int, string> names = { { 1, "x" }, { 2, "y" } };
	for (auto entry = names.begin(); entry != names.end(); entry++) rename(entry);
	auto& first = *names.begin();
	first.second += "!";
	for (auto entry : names) { entry.second += "?"; cout << entry.second; }
	for (auto& [key, name] : names) { cout << name; if (key < 3) names[key + 2] = "z"; }

	char board[2][2];
	for (auto& row : board) for (char& cell : row) cell = '.';
	cout << board[1][1];
	string word = "abcd";
	int at = 0;
	for (char c : word) { if (++at < 4) word[at] = c; cout << c; }
}
