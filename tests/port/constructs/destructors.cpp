#include <algorithm>
#include <iostream>
#include <map>
#include <memory>
#include <string>
#include <vector>
using namespace std;

struct Loud
{
	string name;
	Loud(string name = "plain") : name(name) { cout << "+" << name << " "; }
	virtual ~Loud() { cout << "-" << name << " "; }
};
struct Louder : Loud { Loud inner{ "inner" }; Louder() : Loud("outer") {} ~Louder() { cout << "~ "; } };
struct Owner
{
	Loud* raw = new Loud("raw");
	unique_ptr<Loud> smart = make_unique<Loud>("smart");
	~Owner() { if (!raw) return; delete raw; }
};
struct Quiet { virtual ~Quiet() {} };
struct Heir : Quiet { ~Heir() { cout << "heir "; } };
struct Counted
{
	static int alive;
	int generation = 0;
	Counted() { alive++; }
	Counted(const Counted& other) : generation(other.generation + 1) { alive++; }
	Counted& operator=(const Counted& other) { generation = other.generation + 10; return *this; }
	~Counted() { alive--; }
};
int Counted::alive = 0;

int early(bool leave) { Loud a("a"); if (leave) return 1; Loud b("b"); return b.name.size() + 1; }
Loud make() { Loud made("made"); return made; }
int generation(Counted counted) { return counted.generation; }
void sink(unique_ptr<Loud> gone) { cout << "sink "; }

int main()
{
	early(true);
	cout << early(false) << endl;
	for (int i = 0; i < 3; i++) { Loud turn(to_string(i)); if (i == 0) continue; if (i == 1) break; }
	{ Louder nested; Owner owner; Loud pair[2]; }
	{ Loud kept = make(); make(); cout << Loud("brief").name.size() << " "; }
	Loud* none = nullptr, * base = new Louder;
	Quiet* quiet = new Heir;
	delete none;
	delete base;
	delete quiet;
	Loud* several = new Loud[2];
	several[0].name = "first";
	delete[] several;
	new Loud("leaked");
	cout << endl;
	{
		auto one = make_unique<Loud>("one");
		one = make_unique<Loud>("two");
		unique_ptr<Loud> other = move(one);
		cout << (one == nullptr) << !other << " ";
		other.reset(new Loud("three"));
		sink(move(other));
		cout << "sunk ";
		vector<unique_ptr<Loud>> all;
		for (string name : { "p", "q", "r", "s", "t" }) all.push_back(make_unique<Loud>(name));
		all.erase(all.begin());
		all.erase(remove_if(all.begin(), all.end(), [](auto& p) { return p->name == "r"; }), all.end());
		all.pop_back();
		map<int, unique_ptr<Loud>> keyed;
		keyed[1] = make_unique<Loud>("k");
		keyed.erase(1);
	}
	cout << endl;
	{
		shared_ptr<Loud> first = make_shared<Loud>("shared"), second = first;
		first = nullptr;
		cout << "still ";
		second.reset();
		cout << "gone ";
		vector<shared_ptr<Loud>> several = { make_shared<Loud>("looped") };
		for (auto& each : several) cout << each->name << " ";
		several.clear();
		cout << "cleared ";
		auto last = make_shared<Louder>();
	}
	{
		Counted a, b = a, c;
		c = b;
		cout << b.generation << " " << c.generation << " " << generation(b) << " ";
		cout << Counted::alive << " ";
	}
	cout << Counted::alive << endl;
}
