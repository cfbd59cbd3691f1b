#include <climits>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <limits>
#include <vector>
using namespace std;

#define SIDE 7
#define LOOSE 1 + 2
#define SQUARE(a) ((a) * (a))
const double HALF = 1 / 2.0;

int halve(int n) { return n / 2; }
float ratio(float a, float b) { return a / b; }

int main()
{
	for (int n = -7; n <= 7; n += 7)
		cout << halve(n) << " " << n % 3 << " " << n % -3 << " " << (n >> 1) << " " << (n % 2 == 0) << "\n";
	cout << SIDE / 2 << " " << LOOSE * 3 << " " << SQUARE(SIDE - 1) << " " << HALF << endl;

	int truncated = -2.9f;
	truncated *= 1.6;
	truncated += 0.9;
	cout << truncated << " " << int(3.99) << " " << (float)SIDE / 2 << " " << 7 / 2 * 2.0 << endl;

	unsigned wrap = 0;
	wrap--;
	unsigned hash = 2166136261u;
	for (char c : { 'a', 'b', 'c' }) hash = (hash ^ c) * 16777619u;
	unsigned char byte = 250;
	byte += 10;
	short small = (short)40000;
	cout << wrap << " " << hash << " " << (int)byte << " " << small << " " << (int)wrap << " " << ~5u << endl;
	unsigned long long big = 1;
	for (int i = 0; i < 70; i++) big = big * 3 + 1;
	cout << big << " " << (1LL << 40) << " " << INT_MAX << " " << numeric_limits<int>::min() << endl;

	vector<int> three(3);
	int index = -1;
	cout << (index < three.size()) << " " << index % three.size() << " " << (int)three.size() - 5 << endl;

	size_t before_first = -1;
	cout << ++before_first;
	vector<int> empty;
	cout << (empty.size() - 1 > 5) << (three.size() - 1 == 2) << (-1 < index < 1) << endl;

	cout << ratio(1, 0) << " " << ratio(-1, 0) << " " << isnan(ratio(0, 0)) << " ";
	cout << isnan(sqrt(ratio(-1, 1))) << " " << log(ratio(0, 1)) << " " << isnan(acos(2.0)) << endl;
	cout << pow(2, 10) << " " << pow(2, -1) << " " << pow(-8.0, 3) << " " << fmod(-7.5, 2) << " ";
	cout << round(2.5) << " " << round(-0.5) << " " << floor(-2.5) << " " << ceil(2.1) << " " << abs(-3) << endl;

	bool yes = 5, no = !yes;
	int sum = yes + yes + no, copy = yes;
	cout << yes << sum << copy << (3 && 4) << (0 || 2) << (yes ^ no) << (1 < 2 == 1) << !!7 << endl;

	float tenth = 0.1f;
	cout << (tenth == 0.1) << (tenth == 0.1f) << endl;
	int turns = 0;
	for (float x = 0.0f; x < 1.0f; x += 0.1f) turns++;
	cout << turns << " " << 1e6f << " " << 1234567.0 << " " << 100000.0 << " " << 1e-5 << endl;
	int rgb = 0xFF8000;
	printf("%d %5d|%-5d|%05d %+d %x %.2f %8.3f %e %g %c %s %5s|%% %u\n", 1, 2, 3, -4, 5, rgb >> 8, 1.005,
		-2.0, 12345.678, 0.5, 'k', "text", "ab", -1);
}
