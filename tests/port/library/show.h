// Prints any value. CHANGE shows that a copy made before a call does not see it, and a reference does.
#pragma once
#include <algorithm>
#include <array>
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
#include <tuple>
#include <unordered_map>
#include <vector>
using namespace std;

struct Item {
	int n;
	Item(int n = 0) : n(n) {}
	bool operator<(const Item& other) const { return n < other.n; }
};
bool operator==(const Item& a, const Item& b) { return a.n == b.n; }

template <class T> void show(const T& value) { cout << value << " "; }
void show(const Item& item) { cout << "#" << item.n << " "; }
template <class A, class B> void show(const pair<A, B>& both) { show(both.first); show(both.second); }
template <class C> void all(const C& items) { for (const auto& item : items) show(item); cout << "\n"; }

#define WHOLE(items) items.begin(), items.end()
#define CHANGE(Container, call) { Container v = { 3, 1, 3, 3, 2, 5 }; Container before = v; call; all(before); all(v); }
#define MOVE(T, call) { vector<T> v = { 3, 1, 3, 3, 2, 5 }; const T& seen = v[1]; call; show(seen); all(v); }
