#include <cstdio>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>
#include "show.h"

int main() {
	for (char c : string("a Z7!"))
		cout << !!isdigit(c) << !!isalpha(c) << !!isalnum(c) << !!isspace(c) << !!isupper(c) << !!islower(c)
		     << !!ispunct(c) << (char)toupper(c) << (char)tolower(c) << "\n";
	show(atoi("12px")); show(atof("x")); show(stoi(" -3")); show(stol("4")); show(stoll("5")); show(stof("1.5e1")); show(stod(".5"));
	string s = "  one, two ", letters = { 'o', 'w' };
	show(strlen(s.c_str())); show(strcmp("a", "b") < 0); show(s.compare("z") < 0); show(to_string(1.5) + to_string(2));
	show(s.substr(7)); show(s.substr(2, 3)); show(s.find("o")); show(s.find('o', 3)); show(s.rfind('o')); show(s.find("?"));
	show(s.find_first_of(letters)); show(s.find_first_not_of(' ')); show(s.find_last_of(letters)); show(s.find_last_not_of(" o"));
	s.pop_back(); show(s); s.erase(0, 2); show(s); s.erase(s.begin() + 3); show(s); s.insert(3, "!"); show(s);
	s.replace(0, 1, "ph"); show(s); s.resize(12, '.'); show(s); s.resize(7); s.erase(6); s.append(2, '?'); show(s);
	s.insert(s.begin(), '>'); s.insert(1, 2, '-'); show(s); show(string(s.rbegin(), s.rend()));
	sort(WHOLE(s)); show(s); reverse(s.begin() + 1, s.end()); show(s); transform(WHOLE(s), s.begin(), ::toupper); show(s);
	s.erase(remove(WHOLE(s), '?'), s.end()); show(s); replace(WHOLE(s), '-', '_'); show(s); show(count(WHOLE(s), '_'));

	char buffer[20];
	sprintf(buffer, "%03d|%-5.1f|", 7, 2.25);
	printf("%s %c\n", buffer, 'x'); fprintf(stdout, "%x\n", 255); puts("line"); putchar('c'); fflush(stdout);
	ios::sync_with_stdio(true); cin.tie(nullptr); cout.flush();
	cout << setw(6) << setfill('*') << setprecision(3) << 3.14159 << "\n";
	cout.precision(2); cout.width(7); cout << 2.718 << "\n";
	cout.setf(ios::fixed); cout.fill('_'); cout.put('p'); cout << setw(6) << showpos << 1.0 << noshowpos << oct << 9 << dec << "\n";

	ofstream out;
	out.open("notes.txt"); out << "12 ab\nsecond;line\n"; out.close();
	ifstream in("notes.txt");
	int n; char c; string line;
	in >> n; in.ignore(); in.get(c); show(in.is_open()); show(n); show(c); show(in.peek()); show(in.get());
	in.ignore(9, '\n'); getline(in, line, ';'); show(line); getline(in, line); show(in.good());
	in >> n; show(in.fail()); show(in.eof()); in.clear(); show(in.good());
	stringstream stream; stream << 1; show(stream.str()); stream.str("2"); show(stream.str());
	show(getchar());
}
