#include <iostream>
#include <map>
#include <string>
#include <vector>
using namespace std;

int score = 1;
struct Tank
{
	float fuel = 10;
	int shots[3] = { 1, 2, 3 };
	static int built;
	float& gauge() { return fuel; }
	int& operator[](int i) { return shots[i]; }
	void burn(const float& amount) { fuel -= 1; fuel -= amount; }
	virtual void report(int& into) { into = 1; }
};
int Tank::built = 0;
struct Heavy : Tank { void report(int& into) override { into += 2; } };
struct Meter { int& source; Meter(int& s) : source(s) {} void bump() { source++; } };
struct Node { int value; Node* next; };

void twice(int& n) { n *= 2; }
void exchange(int& a, int& b) { int held = a; a = b; b = held; }
void split(float whole, int& units, float& rest) { if (whole < 0) return; units = whole; rest = whole - units; }
bool take(int& stock) { return stock-- > 0; }
void both(int& n) { n++; score += n; }
void relay(int& n) { twice(n); twice(n); }
void shout(string& text) { text += "!"; }
void set(int* target, int value) { if (target) *target = value; }
void prepend(Node*& head, int value) { head = new Node{ value, head }; }
int total(const int values[], int count) { int sum = 0; for (int i = 0; i < count; i++) sum += values[i]; return sum; }

int main()
{
	int a = 3, b = 4, units = 0;
	float rest = 0;
	twice(a);
	exchange(a, b);
	split(2.5f, units, rest);
	split(-1, units, rest);
	relay(b);
	both(score);
	cout << a << " " << b << " " << units << " " << rest << " " << score << endl;
	while (take(units)) cout << units;

	Tank tank;
	tank.burn(tank.fuel);
	tank.gauge() += 6;
	tank[1] = 20;
	twice(tank.shots[2]);
	twice(Tank::built += 2);
	Heavy heavy;
	Tank& some = heavy;
	some.report(a);
	cout << " " << tank.fuel << " " << total(tank.shots, 3) << " " << Tank::built << " " << a << endl;

	int& alias = a;
	const int& view = b;
	alias++;
	b = -1;
	Meter meter(a);
	meter.bump();
	int* pointer = &b;
	*pointer -= 1;
	pointer = &tank.shots[0];
	set(pointer, 11);
	set(nullptr, 0);
	cout << a << " " << view << " " << tank.shots[0] << " " << (pointer == &tank.shots[0]) << endl;

	vector<int> list = { 1, 2, 3 };
	int at = 0;
	int& slot = list[at];
	at = 2;
	slot = 9;
	for (int& n : list) n += 1;
	for (auto& n : list) twice(n);
	for (int n : list) n = 0;
	exchange(list[0], list[at]);
	for (const int& n : list) cout << n << " ";
	map<string, int> tally;
	int& entry = tally["new"];
	cout << tally.size();
	entry = 4;
	string word = "go";
	shout(word);
	cout << tally["new"] << word << endl;

	Node* head = nullptr;
	for (int i = 0; i < 3; i++) prepend(head, i);
	for (Node* node = head; node; node = node->next) cout << node->value;
	int* heap = new int(5);
	int** table = new int*[2];
	for (int i = 0; i < 2; i++) { table[i] = new int[3](); table[i][i] = *heap + i; }
	int matrix[2][3] = { { 1, 2, 3 }, { 4 } }, flat[2][2] = { 1, 2, 3, 4 };
	cout << " " << table[1][1] << table[1][0] << matrix[1][0] << matrix[1][2] << flat[1][0];
	cout << sizeof(matrix) / sizeof(matrix[0]) << *matrix[0] << endl;
	delete heap;
	delete[] table;
}
