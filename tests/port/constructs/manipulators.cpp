#include <iomanip>
#include <iostream>
using namespace std;

void show(float value) { cout << value << endl; }

int main()
{
	int three = 3;
	show(three);
	cout << setw(5) << 42 << 7 << setfill('0') << setw(3) << 5 << left << setw(3) << "a" << endl;
	cout << fixed << setprecision(2) << 3.14159 << " " << three << " " << (float)three << endl;
	show(three);
	cout.precision(0);
	cout << boolalpha << (three > 2) << " " << 2.7 << " " << hex << 255 << dec << " " << 255 << endl;
}
