#include "Game2D.h"
#include <algorithm>
#include <cstring>
#include <map>
#include <vector>
using namespace jm;
using namespace std;

struct Point { int x, y; vec2 at; };
struct Trail { vector<vec2> steps; Point head = { 1, 2 }; int* counter = nullptr; };
struct Shape { int sides = 3; virtual int corners() const { return sides; } };
struct Round : Shape { int corners() const override { return 0; } };

struct Body
{
	vec2 pos = vec2(1, 1), before;
	RGB color = Colors::red;
	vec2 getPos() { return pos; }
	vec2& posRef() { return pos; }
	void push(vec2 by) { pos.x += 1; pos.y += by.x; }
	void step() { vec2 old = pos; pos.x += 10; before = old; }
	void shove(const vec2& from) { pos.x += 5; before = from; }
	void jump(const vec2& to) { pos = vec2(7, 7); before = to; }
};

int sliced(Shape shape) { return shape.corners(); }
vec2 same(vec2 v) { return v; }
void grow(vector<int> list) { list.push_back(1); }
void reset(Point& p) { p = Point{ 8, 9 }; }
vec2 origin;
int serials = 0;
struct Board { int cells[2][2] = {}, serial = ++serials; };
void mark(int cells[][2]) { cells[1][1] = 9; }

int main()
{
	Body a, b;
	a.pos.x = 5;
	a.color.g = 1;
	cout << b.pos << " " << b.color.g << " " << Colors::red.g << endl;
	vec2 got = a.getPos();
	got.x = 0;
	a.getPos() += vec2(0, 99);
	a.posRef().y = 2;
	a.push(a.pos);
	a.step();
	cout << a.pos << " " << a.before << endl;
	a.jump(a.pos);
	vec2& alias = a.pos;
	a.pos += vec2(1, 1);
	alias *= 2;
	cout << a.before << " " << alias << " " << a.pos << endl;

	vec2 seen = b.pos;
	const vec2& view = seen;
	b.pos.x += 1;
	vec2 lent = b.pos;
	b.shove(lent);
	cout << view << " " << b.before << " ";
	vec2 traded(8, 8);
	swap(traded, b.posRef());
	cout << traded << " " << b.pos << endl;

	vec2 first(1, 2), second = first, third = same(first);
	first.x = 3;
	third.y = 4;
	origin = first;
	first[1] = 6;
	vec2 chosen = first.x > 0 ? first : second;
	chosen.x = -1;
	cout << first << " " << second << " " << third << " " << origin << endl;

	int count = 0;
	Trail t;
	t.counter = &count;
	t.steps.push_back(first);
	Trail u = t;
	u.steps[0].x = 50;
	u.head.x = 60;
	++*u.counter;
	cout << t.steps[0] << " " << t.head.x << " " << *t.counter << endl;
	Point* watcher = &t.head;
	t = u;
	u.head.x = 70;
	cout << watcher->x << " ";
	reset(t.head);
	cout << watcher->y << " " << watcher->at << endl;

	vector<vec2> row(2, first);
	vector<vector<int>> grid(2, vector<int>(2, 0));
	vec2 pair[2];
	row[0].x = grid[0][0] = 9;
	pair[0].x = 1;
	auto other = grid;
	other[1][1] = 5;
	grow(grid[0]);
	cout << row[1] << " " << grid[1][0] << grid[1][1] << grid[0].size() << " " << pair[1] << endl;

	vector<Point> points = { { 1, 2 }, { 3, 4, { 5, 6 } } };
	Point held = points[0];
	points[0] = points[1];
	points[1] = held;
	held.x = 100;
	points[0].at.x = 0;
	Point made{};
	for (int i = 0; i < 2; i++) { made.x = i; points.push_back(made); }
	swap(points[0], points[3]);
	for (Point p : points) { p.x++; cout << p.x << p.y << " "; }
	for (auto& p : points) p = held;
	points[0].x = 1;
	cout << points[1].x << endl;

	map<int, vec2> places;
	places[1] = first;
	places[1].x = 77;
	auto later = places;
	later[1].y = 88;
	Round round;
	Shape plain = round;
	Shape& whole = round;
	cout << first << " " << places[1] << " " << sliced(round) << plain.corners() << whole.corners() << endl;
	Board before, after = before;
	mark(before.cells);
	cout << after.cells[1][1];
	memcpy(after.cells, before.cells, sizeof before.cells);
	before.cells[1][1] = 0;
	vector<Board> clones(2, Board()), fresh(2);
	cout << after.cells[1][1] << clones[1].serial << fresh[1].serial << " ";
	int level = 1;
	RGB bytes(level, 0, 0), unit((float)level, 0.0f, 0.0f), braces = { 0.5f, 0.25f, 1.0f };
	cout << bytes.r << " " << unit.r << " " << braces.g << endl;
}
