// Two bases with a field of one name, which a Python object cannot have twice.
#include <iostream>
#include <vector>
using namespace std;

struct Tank { int center = 1; void drive() { center += 10; } virtual void update() { drive(); } };
struct Body { int center; Body(int c) : center(c) { cout << "body "; } ~Body() { cout << "gone "; } };
struct Person : Body {
	int steps = 0;
	Person(int c = 2) : Body(c) {}
	void walk() { center += 100; steps++; }
	virtual void update() { walk(); }
};
struct Flag { int center = 3; };

struct Scene : Tank, Person, Flag {
	int own = Person::center + 1;
	Scene() : Person(5) { cout << "scene "; }
	Scene(int c) { Flag::center = c; }
	void update() override { Tank::update(); Person::update(); walk(); }
	void show() { cout << Tank::center << " " << Person::center << " " << Flag::center << " " << steps << " " << own << "\n"; }
};
struct Level : Scene { void jump() { Body::center++; } };

// Here the second base is needed as one: a call through it must reach the override.
struct Left { int x = 1; };
struct Right { int x = 2; virtual int twice() { return 2 * x; } };
struct Both : Left, Right { int twice() override { return Left::x + Right::x; } };

// The first base can be the member, where only the second is needed as a base.
struct Gun { int x; Gun(int x) : x(x) { cout << "gun "; } };
struct Armed : Gun, Right { Armed() : Gun(8) {} int twice() override { return Gun::x + Right::x; } };

void hurry(Person& person) { person.walk(); }
void raise(Flag* flag) { flag->center++; }

int main()
{
	Scene scene, other(7);
	scene.update();
	hurry(scene);
	raise(&scene);
	Flag sliced = scene;
	sliced.center = 0;
	other = scene;
	static_cast<Tank&>(other) = Tank();
	static_cast<Flag&>(other) = sliced;
	Scene* pointer = &other;
	pointer->walk();
	pointer->Flag::center += 20;
	scene.show();
	other.show();
	Level level;
	level.jump();
	level.show();

	Both both;
	vector<Right*> all = { &both, new Right, new Armed };
	for (Right* right : all) cout << right->twice() << " ";
}
