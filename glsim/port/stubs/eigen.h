// Eigen's two-component vectors, which become vec2.
#pragma once
#pragma clang system_header

namespace Eigen {
template <class T> struct __Vector2 {
    T storage[2];
    __Vector2(); __Vector2(T, T);
    T& operator()(int); T operator()(int) const; T& operator[](int); T operator[](int) const;
    T& x(); T x() const; T& y(); T y() const;
    __Vector2 operator+(const __Vector2&) const; __Vector2 operator-(const __Vector2&) const;
    __Vector2 operator*(T) const; __Vector2 operator/(T) const; __Vector2 operator-() const;
    friend __Vector2 operator*(T, const __Vector2&);
    void operator+=(const __Vector2&); void operator-=(const __Vector2&);
    void operator*=(T); void operator/=(T);
    T norm() const; T squaredNorm() const; T dot(const __Vector2&) const;
    __Vector2 normalized() const;
};
using Vector2d = __Vector2<double>;
using Vector2f = __Vector2<float>;
}
