#include <iostream>
#include <vector>
using namespace std;

enum Suit { Clubs, Hearts = 5, Spades, None };
enum class Mode { Idle, Run };
enum { FIRST = 1, SECOND };
const int LUCKY = 3;
int calls = 0;

bool noisy(int n) { calls++; cout << "[" << n << "]"; return n > 0; }
int ticket() { static int next = 100; return next++; }
int once(int seed) { static int kept = seed * 2; return kept; }
int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

void classify(int n)
{
	switch (n)
	{
	case 0:
	case FIRST: cout << "low ";
	default: cout << "any "; break;
	case LUCKY: { cout << "lucky "; if (calls > 100) break; cout << "indeed "; }
	case 4: cout << "four "; return;
	}
	cout << "end ";
}

int main()
{
	for (int n = 0; n < 5; n++) classify(n);
	for (int i = 0; i < 6; i++)
	{
		switch (i % 3)
		{
		case 0: if (i) continue; cout << "zero"; break;
		case 1: if (i == 4) break; cout << "one"; break;
		}
		cout << i << " ";
	}
	switch ('b') { case 'a': cout << "A"; break; case 'b': cout << "B"; }
	Mode mode = Mode::Run;
	switch (mode) { case Mode::Idle: cout << "idle"; break; case Mode::Run: cout << "run"; }
	cout << Spades << None << SECOND << (int)mode << (Suit)(Hearts + 1) << endl;

	int n = 0;
	do { if (++n == 2) continue; cout << n; } while (n < 4);
	while (n--) cout << n;
	cout << " " << n << endl;

	int limit = 3, i = 50;
	for (int i = 0; i < limit; i++) { if (i == 1) limit = 5; cout << i; }
	for (int i = 0; i < 6; i++) { cout << i; i += 1; }
	for (int i = 10; i >= 0; i -= 5) for (int i = 0; i <= 1; ++i) cout << i;
	for (int a = 0, b = 4; a < b; a++, b--) cout << a << b;
	for (;;) if (++limit > 7) break;
	{ int i = 1; { int i = 2; cout << i; } cout << i; }
	cout << " " << i << " " << limit << endl;
	for (i = 0; i < 3; i++);
	cout << i << endl;

	vector<int> grows = { 1, 2 };
	for (size_t k = 0; k < grows.size(); k++) if (grows[k] < 4) grows.push_back(grows[k] + 2);
	for (int k = 0; k < grows.size(); k++) if (grows[k] % 2) { grows.erase(grows.begin() + k); k--; }
	for (int value : grows) cout << value;

	if (noisy(0) && noisy(1)) cout << "both";
	else if (noisy(2) || noisy(3)) cout << "either";
	int a = 0, b = 0;
	if (a++ > 0 && b++ > 0) cout << "never";
	if (a++ > 0 && ++b > 0) cout << "now";
	int c = a > 1 ? b++ : a++;
	a = b = c + 5;
	cout << a << b << c << "<" << noisy(7) << ">" << calls << endl;
	if (int left = a - 6) cout << left; else cout << "none";
	while (int step = b--) if (step < 3) cout << step;

	int slots[3] = {}, at = 0;
	slots[at++] = 4;
	slots[at++] += 5;
	slots[--at]++;
	cout << slots[0] << slots[1] << at << " " << ticket() << " " << ticket() << " " << once(4) << once(9);
	int in = 1, is = 2, lambda = 3, range = 2, print = 5, len = 6;
	for (int k = 0; k < range; k++) cout << in + is + lambda + print + len + grows.size();
	cout << factorial(5) << endl;
}
