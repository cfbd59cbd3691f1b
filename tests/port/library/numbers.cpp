#include <bitset>
#include <cassert>
#include <cmath>
#include <limits>
#include "show.h"

void functions(double x, int n) {
	all(vector<double>{ sin(x), cos(x), tan(x), atan(x), sinh(x), cosh(x), tanh(x), cbrt(x), exp(x) });
	all(vector<double>{ atan2(x, n), hypot(x, n), copysign(n, x), pow(x, n), pow(2, x), fmod(n, x) });
	all(vector<double>{ floor(x), ceil(x + 2), trunc(x * 3), round(x), fabs(x), fmin(x, 1.0), fmax(x, 1.0) });
	all(vector<double>{ asin(x / 4), acos(x / 4), log(x * x), log2(x * x), log10(x * x), sqrt(x * x) });
	all(vector<long>{ lround(x), abs(n), labs(n), gcd(n, 12), lcm(n, 4), isnan(sqrt(x)), isinf(1 / (x - x)), isfinite(x) });
	all(vector<int>{ min(n, 1), max(n, 1), min({ n, 1, 0 }), max({ n, 1, 9 }), clamp(n, -1, 1) });
}

int main() {
	functions(2.5, 3);
	functions(-0.5, -2);
	show(numeric_limits<short>::max()); show(numeric_limits<int>::min()); show(numeric_limits<float>::lowest());
	show(numeric_limits<float>::epsilon()); show(numeric_limits<double>::infinity());

	bitset<6> bits(0x1f5), other(string("101")), before = bits;
	bits.set(1); bits.reset(0); bits.flip(3); bits[2] = other[1]; other[4] = true; other <<= 2;
	cout << before << " " << bits << " " << other.to_string() << " " << ~bits << (bits & other) << (bits >> 1) << "\n";
	show(bits.count()); show(bits.test(1)); show(bits.size()); show(bits.to_ulong()); show(bits == other);
	bits.set(); show(bits.all()); bits.flip(); show(bits.none()); bits |= other; show(bits.any());
	assert(bits == other);
}
