// glsim's API as C++, for a program that comes without its copy of the engine.
#pragma once
#pragma clang system_header
#include "opengl.h"

#define __ARITHMETIC(V) \
    V operator+(const V&) const; V operator-(const V&) const; V operator-() const; \
    V operator*(const T&) const; V operator/(const T&) const; \
    void operator+=(const V&); void operator-=(const V&); \
    void operator*=(const T&); void operator/=(const T&); \
    T& operator[](const int&); const T& operator[](const int&) const;

namespace jm {
template <class T> struct Vector2 {
    union { struct { T x, y; }; struct { T v0, v1; }; T data[2]; };
    Vector2(); Vector2(const T&, const T&); __ARITHMETIC(Vector2)
    T getMagnitude() const; T getDotProduct(const Vector2&) const;
};
template <class T> std::ostream& operator<<(std::ostream&, const Vector2<T>&);
template <class T> struct Vector3 {
    union { struct { T x, y, z; }; struct { T r, g, b; }; struct { T v0, v1, v2; }; T data[3]; };
    Vector3(); Vector3(const T&, const T&, const T&); __ARITHMETIC(Vector3)
};
using vec2 = Vector2<float>;
using vec3 = Vector3<float>;
struct RGB : vec3 {
    RGB(); RGB(const float&, const float&, const float&); RGB(const int&, const int&, const int&);
};
namespace Colors {
extern const RGB red, green, blue, skyblue, gray, yellow, olive, black, white, gold, silver, pink,
    hotpink;
}

float getRadian(float); void setLineWidth(float);
void beginTransformation(); void endTransformation();
void translate(const vec2&); void translate(float, float); void rotate(float); void scale(float, float);
#define __SHAPE(name, ...) \
    void drawFilled##name(const RGB&, __VA_ARGS__); void drawWired##name(const RGB&, __VA_ARGS__);
__SHAPE(Circle, float) __SHAPE(Box, float, float) __SHAPE(Square, float) __SHAPE(Pentagon, float)
__SHAPE(Triangle, float) __SHAPE(Triangle, const vec2&, const vec2&, const vec2&)
__SHAPE(RegularConvexPolygon, float, float = 0, int = 100)
void drawFilledStar(const RGB&, float, float); void drawGrid(const RGB&, float);
void drawLine(const RGB&, const vec2&, const vec3&, const vec2&);
void drawPoint(const RGB&, const vec2&, float);

class Game2D {
public:
    Game2D(); Game2D(const std::string&, int, int, bool = false, int = 0); ~Game2D();
    Game2D& init(const std::string&, int, int, bool = false, int = 0);
    bool isKeyPressed(int); bool isKeyReleased(int); bool isKeyPressedAndReleased(int);
    bool isMouseButtonPressed(int); bool isMouseButtonReleased(int);
    bool isMouseButtonPressedAndReleased(int);
    vec2 getCursorPos(bool = true); float getTimeStep(); void drawGrid(); void run();
    virtual void update();
};
struct Timer {
    Timer(); void start(); void reset(); void stop();
    double getElapsedMilli() const; double stopAndGetElapsedMilli();
};
struct RandomNumberGenerator {
    RandomNumberGenerator(); int getInt(int, int); float getFloat(float, float);
    double getDouble(double, double); vec2 getFloatVector(float, float);
};
struct ImageObject {
    float ratio;
    ImageObject(); ImageObject(const std::string&);
    void init(const std::string&, int = -1, int = -1, int = -1); void draw();
};
#define __SOUND_ENGINE \
    void createSound(const std::string&, const std::string&, bool); \
    void playSound(const std::string&); void stopSound(const std::string&);
struct SoundEngine { SoundEngine(); __SOUND_ENGINE };
struct SoundEngine_Singleton { static SoundEngine_Singleton* getInstance(); __SOUND_ENGINE };
}
