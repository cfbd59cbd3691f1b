#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

struct Guard { string name; Guard(string name) : name(name) {} ~Guard() { cout << "~" << name << " "; } };
struct Fault { int code; };
struct Jam : Fault { Jam(int n) { code = n; } };
class Empty : public runtime_error { public: int slot; Empty(int slot) : runtime_error("empty"), slot(slot) {} };
struct Custom : exception { const char* what() const noexcept override { return "custom"; } };

void fail(int how, int& tries) {
	Guard outer("outer");
	tries++;
	if (how == 0) throw 7;
	auto inner = make_unique<Guard>("inner");
	switch (how) {
	case 1: throw "literal";
	case 2: throw string("text");
	case 3: throw Jam(3);
	case 4: throw Empty(4);
	case 5: throw Custom();
	case 6: throw 1.5;
	case 7: throw invalid_argument("bad " + to_string(how));
	}
}

int half(int n) { return n % 2 ? throw Fault{ n } : n / 2; }

int main() {
	int tries = 0;
	for (int how = 0; how < 9; how++) {
		try {
			try { fail(how, tries); cout << "fine"; }
			catch (const Empty& error) { cout << error.slot << " "; throw; }
		}
		catch (int n) { cout << n + 1; }
		catch (const char* message) { cout << "chars " << message; }
		catch (const string& message) { cout << "string " << message; }
		catch (Fault& fault) { cout << fault.code; continue; }
		catch (const logic_error& error) { cout << "logic " << error.what(); }
		catch (const exception& error) { cout << error.what(); }
		catch (...) { cout << "other"; }
		cout << " " << tries << "\n";
	}
	vector<int> v(2);
	map<int, int> m;
	for (int index : { 1, 2, -1 })
		try { v.at(index) = 5; cout << v.at(index); } catch (out_of_range&) { cout << "range"; }
	try { cout << m.at(1); } catch (const out_of_range&) { cout << m.size(); }
	try { cout << stoi("x"); } catch (const invalid_argument&) { cout << "number"; }
	try { cout << string("ab").substr(3); } catch (const exception&) { cout << "short"; }
	try { cout << half(4); cout << half(5); } catch (Fault fault) { cout << fault.code; }
}
