// The classes and functions that the generated programs share. It holds no state.
#include "Game2D.h"
#include <algorithm>
#include <array>
#include <deque>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>
using namespace jm;
using namespace std;

struct Item;
struct Watcher { Item* seen = nullptr; };
struct Item {
    int n;
    vec2 at;
    string tag = "t";
    int cells[2] = { 4, 5 };
    Item(int n = 3) : n(n), at(n, 1) {}
    int& count() { return n; }
    vec2* where() { return &at; }
    vec2 getAt() const { return at; }
    Item& grow() { n = (n + 1) % 50; return *this; }
    Item grown() const { Item next = *this; next.n++; return next; }
    void enlist(Watcher& watcher) { watcher.seen = this; }
    void become(const Item& other) { *this = other; cells[0]++; }
    bool operator==(const Item& other) const { return n == other.n; }
    bool operator<(const Item& o) const {
        if (n != o.n) return n < o.n;
        if (at.x != o.at.x) return at.x < o.at.x;
        if (at.y != o.at.y) return at.y < o.at.y;
        if (tag != o.tag) return tag < o.tag;
        return cells[0] != o.cells[0] ? cells[0] < o.cells[0] : cells[1] < o.cells[1];
    }
};
struct Special : Item { int extra = 8; Special() : Item(20) {} };
struct Crate { Item inner; vector<int> marks = { 6, 7 }; };
struct Link { Item& to; Link(Item& to) : to(to) {} };
struct Tally { int* total; void add() { *total = (*total + 2) % 50; } };
struct Noisy {
    int id;
    Noisy(int id) : id(id) { cout << "+" << id << " "; }
    ~Noisy() { cout << "-" << id << " "; }
};
struct Member { Item item; Member* self; Member(const Item& item) : item(item), self(this) {} };
struct Shape {
    Item part;
    virtual ~Shape() {}
    virtual Item& chosen() { return part; }
};
struct Double : Shape { Item spare = Item(6); Item& chosen() override { return spare; } };
struct Grower { Grower(Item& item) { item.grow(); } };
struct Gauge {
    float level;
    Gauge(float level) : level(level) {}
    float read() const { return level; }
    float& reach() { return level; }
};

float halved(float x) { return x / 2; }
float raised(float x, const float& by) { return x + by; }
template <class T> void raise_by(T& x, float by) { x += by; }
int percent(float share) { return share * 100; }
void show(int n) { cout << n << " "; }
void show(const vec2& v) { cout << v << " "; }
void show(const string& s) { cout << s << " "; }
void show(const Item& i) { cout << i.n << " " << i.at << " " << i.tag << i.cells[0] << i.cells[1] << " "; }
void change(int& n) { n = (n + 7) % 50; }
void change(vec2& v) { v = vec2(v.y + 1, 3); }
void change(string& s) { s += "x"; }
void change(Item& i) { i = Item(i.n / 2 + 9); }
void nudge(int& n) { n++; }
void nudge(vec2& v) { v.x += 1; }
void nudge(string& s) { s[0] = 'n'; }
void nudge(Item& i) { i.at.y += 1; i.cells[1]++; }
int announce(int n) { cout << "!" << n << " "; return n; }
template <class T> T& either(bool first, T& a, T& b) { return first ? a : b; }
template <class T> T same(T value) { return value; }
template <class T> void poke(T* target, const T& value) { nudge(*target); *target = value; }
template <class T> void peek(T value, T& other) { nudge(other); show(value); nudge(value); }
template <class T> T& middle(vector<T>& items) { return items[1]; }
template <class T> const T& viewed(const T& value) { return value; }
template <class T> void twice(T& a, T& b) { nudge(a); change(b); show(a); }
template <class T> struct Slot {
    T* target;
    T& get() { return *target; }
    void set(T value) { nudge(*target); *target = value; }
};
template <class T> void aim(T*& pointer, T& target) { pointer = &target; }
