#include <stdarg.h>
#include <iostream>
int main() { std::cout << "nothing here uses it\n"; }
