// Just enough of the jm API for g++ to build the programs in constructs/.
#pragma once
#include <cmath>
#include <iostream>

namespace jm
{
	struct vec2
	{
		float x = 0, y = 0;
		vec2() {}
		vec2(float x, float y) : x(x), y(y) {}
		vec2 operator+(vec2 v) const { return { x + v.x, y + v.y }; }
		vec2 operator-(vec2 v) const { return { x - v.x, y - v.y }; }
		vec2 operator-() const { return { -x, -y }; }
		vec2 operator*(float s) const { return { x * s, y * s }; }
		vec2 operator/(float s) const { return { x / s, y / s }; }
		void operator+=(vec2 v) { *this = *this + v; }
		void operator-=(vec2 v) { *this = *this - v; }
		void operator*=(float s) { *this = *this * s; }
		float& operator[](int i) { return i ? y : x; }
		float getMagnitude() const { return std::sqrt(x * x + y * y); }
	};
	inline std::ostream& operator<<(std::ostream& out, vec2 v) { return out << v.x << " " << v.y; }

	struct RGB
	{
		float r = 0, g = 0, b = 0;
		RGB() {}
		RGB(float r, float g, float b) : r(r), g(g), b(b) {}
		RGB(int r, int g, int b) : RGB(r / 255.0f, g / 255.0f, b / 255.0f) {}
	};
	namespace Colors { const RGB red(255, 0, 0); }
}
