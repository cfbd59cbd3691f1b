#include <algorithm>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <map>
using namespace std;

const char* GREETING = "안녕 \"세상\"";

int main()
{
	// Quotes ''' and """ and a backslash \ stay in the comment.
	cout << GREETING << " {braces} 100% \\n 'single' \"\"\" \t|" << '\'' << '\\' << R"(raw \d "x")" << endl;
	map<string, int> odd = { { "it's", 1 }, { "a\\b", 2 }, { "#", 3 } };
	cout << "{" << odd["it's"] << odd["a\\b"] << odd["#"] << "}" << (odd.empty() ? "none" : "some") << endl;

	string s = "hello", t = s;
	s += ' ';
	s.append("world").push_back('!');
	s[0] = toupper(s[0]);
	t.pop_back();
	t.insert(0, "s");
	t.erase(1, 1);
	cout << s << s.size() << t << s.substr(6, 3) << s.substr(9) << s.find("wor") << s.back() << (s < t) << endl;
	cout << s.substr(s.rfind('/') + 1);
	size_t missing = s.find('z');
	int asInt = s.find("zz");
	cout << (missing == string::npos) << (missing < s.size()) << asInt << (s.find("ell") != string::npos);
	cout << ((int)s[s.size()]) << string(3, '*') + to_string(12) + to_string(0.5f) << stoi("42px") + stof("1.5") << endl;
	for (char& c : t) c = c - 'a' + 'A';
	reverse(t.begin(), t.end());
	char letter = 'a';
	letter++;
	int digit = '7' - '0';
	cout << t << letter << letter + 1 << char(letter + 1) << digit << (isdigit('x') != 0) << (letter == 98) << endl;

	char buffer[32], name[] = "abc", board[2][4] = { "...", "..." };
	sprintf(buffer, "%s-%03d", name, 7);
	board[1][1] = '#';
	name[1] = '\0';
	cout << buffer << strlen(buffer) << name << board[1] << board[0][1] << (strcmp(name, "a") == 0) << endl;

	transform(s.begin(), s.end(), s.begin(), ::toupper);
	s.erase(s.begin() + 1);
	printf("%s|%-4s|\n", s.c_str(), name);
	time_t moment = 200 * 86400;
	tm* date = localtime(&moment);
	cout << date->tm_year << " " << date->tm_mon << " " << date->tm_wday << endl;

	ofstream out("scores.txt");
	out << "kim 12 1.5\n" << "second line" << endl << "7,8" << "\n";
	out.close();
	fstream more("scores.txt", ios::app);
	more << "appended\n";
	more.close();
	ifstream in("scores.txt"), absent("absent.txt");
	string who, line;
	int points;
	float ratio;
	in >> who >> points >> ratio;
	cout << who << points << ratio << in.is_open() << !absent << endl;
	while (getline(in, line)) cout << "<" << line << ">";
	in.close();
	in.open("scores.txt");
	int reads = 0;
	while (!in.eof()) { getline(in, line); reads++; }
	cout << reads << line.empty() << endl;

	stringstream numbers("1 2 x 3");
	int n, sum = 0;
	while (numbers >> n) sum += n;
	ostringstream built;
	built << "sum=" << sum << ' ' << 2.50f << true;
	istringstream fields("a,b,,c");
	while (getline(fields, line, ',')) cout << "[" << line << "]";
	cout << built.str() << n << endl;
}
