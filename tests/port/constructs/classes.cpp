#include "Game2D.h"
#include <string>
#include <vector>
using namespace jm;
using namespace std;

int nextId() { static int id = 0; return ++id; }
const int size_of_all = 4;

class Animal
{
public:
	enum Diet { Plants, Meat };
	static int count;
	static const int LEGS = 4;
	static vector<string> names;
	string name = "animal";
	int id = nextId(), legs = LEGS;

	Animal() : Animal("stray") { cout << "delegated "; }
	Animal(const string& name, int legs = LEGS) : name(name), legs(legs) { count++; names.push_back(name); cout << voice() << " "; }
	Animal(int legs) : legs(legs) {}
	virtual ~Animal() {}
	virtual string voice() const { return "..."; }
	virtual Diet diet() const { return Plants; }
	virtual int eat(int amount = 1) { return amount; }
	string kind() const { return "animal"; }
	string describe() const { return kind() + ":" + voice(); }
	void feed(int) { cout << "int "; }
	void feed(float) { cout << "float "; }
	void feed(const string&) { cout << "text "; }
	static int population() { return count; }
};
int Animal::count = 0;
vector<string> Animal::names;

class Dog : public Animal
{
public:
	string name = "own name";
	Dog() : Animal("dog") { cout << voice() << " "; }
	Dog(int legs) : Animal(legs) {}
	string voice() const override { return "woof" + Animal::voice(); }
	Diet diet() const override { return Meat; }
	int eat(int amount = 5) override { return amount * 10; }
	string kind() const { return "dog"; }
};

struct Swimmer { int speed; Swimmer(int speed) : speed(speed) {} virtual int move() { return speed; } };
struct Flier { int speed = 9; vec2 wing = { 1, 2 }; Flier() { cout << "flier "; } virtual int move() { return speed; } };
struct Duck : Swimmer, Flier
{
	Duck() : Swimmer(2) {}
	int move() override { return Swimmer::move() + Flier::move(); }
};

struct Money
{
	int cents;
	Money(int cents = 0) : cents(cents) {}
	Money operator+(const Money& other) const { return Money(cents + other.cents); }
	Money operator-() const { return -cents; }
	Money& operator+=(const Money& other) { cents += other.cents; return *this; }
	Money& operator++() { cents++; return *this; }
	bool operator==(const Money& other) const { return cents == other.cents; }
	bool operator<(const Money& other) const { return cents < other.cents; }
	int operator()(int times) const { return cents * times; }
	explicit operator bool() const { return cents != 0; }
	friend ostream& operator<<(ostream& out, const Money& money) { return out << money.cents << "c"; }
};
Money operator*(int times, const Money& money) { return times * money.cents; }
vec2 operator*(float s, const vec2& v) { return vec2(v.x * s, v.y * s); }

template <typename T> T larger(T a, T b) { return a > b ? a : b; }
template <typename T> T half(T a) { return a / 2; }
template <typename T> struct Cell { T held; Cell(T held) : held(held) {} T twice() const { return held + held; } };

class Registry
{
	Registry() {}
	static Registry* instance;
public:
	int __hidden = 3, size_of_all = 1, other = ::size_of_all;
	static Registry* get() { if (!instance) instance = new Registry; return instance; }
	static Registry& only() { static Registry one; return one; }
	Registry& add(int n) { __hidden += n; return *this; }
};
Registry* Registry::instance = nullptr;

namespace left_side { int value() { return 1; } }
namespace right_side { int value() { return 2; } }

int main()
{
	Animal stray;
	Dog dog, tripod(3);
	Animal* pet = &dog;
	cout << endl << dog.name << "/" << pet->name << " " << pet->kind() << " " << dog.kind() << " " << dog.describe();
	cout << " " << pet->diet() << " " << pet->eat() << " " << dog.eat() << " " << tripod.legs << tripod.id << endl;
	pet->feed(1); pet->feed(1.0f); pet->feed("hay");
	cout << Animal::population() << dog.count << Animal::names[1] << (dynamic_cast<Dog*>(pet) != nullptr);
	cout << (dynamic_cast<Dog*>(&stray) == nullptr) << endl;

	struct Spot { vec2 at; int size; Spot(const vec2& at, int size) : at(at), size(size) {} };
	Spot spots[] = { { { 1, 2 }, 3 } };
	cout << spots[0].at << spots[0].size;
	Duck duck;
	Flier* flier = &duck;
	cout << flier->move() << " " << flier->speed << " " << duck.Swimmer::speed << " " << 2.0f * duck.wing << endl;

	Money a = 5, b(7), none;
	Money c = a + b;
	(c += a) += 1;
	++c;
	cout << c << " " << -a << " " << 3 * b << " " << (a == 5) << (b < a) << a(2) << (none ? "y" : "n") << endl;
	cout << larger(1, 2) << larger<string>("a", "b") << half(-7) << half(7.0) << Cell<int>(4).twice();
	cout << Cell<string>("ab").twice() << endl;
	Registry::get()->add(1).add(2);
	Registry::only().add(5);
	cout << Registry::get()->__hidden << Registry::only().__hidden << Registry::only().other;
	cout << left_side::value() << right_side::value() << endl;
}
