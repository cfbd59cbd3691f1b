// For g++, which has no OpenGL, FMOD or Windows here: drawing prints itself, and sound keeps its state.
#pragma once
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

const int GL_LINES = 1;
void glPushMatrix() { puts("beginTransformation"); }
void glPopMatrix() { puts("endTransformation"); }
void glTranslatef(float x, float y, float) { printf("translate %g %g\n", x, y); }
void glRotatef(float degrees, float, float, float) { printf("rotate %g\n", degrees); }
void glScalef(float x, float y, float) { printf("scale %g %g\n", x, y); }
void glLineWidth(float width) { printf("setLineWidth %g\n", width); }
void glPointSize(float size) { printf("point_size %g\n", size); }
void glBegin(int mode) { printf("begin %d\n", mode); }
void glEnd() { puts("end"); }
void glColor3f(float r, float g, float b) { printf("color %g %g %g\n", r, g, b); }
void glColor4f(float r, float g, float b, float a) { printf("color %g %g %g %g\n", r, g, b, a); }
void glColor3fv(const float* c) { glColor3f(c[0], c[1], c[2]); }
void glVertex2d(double x, double y) { printf("vertex %g %g\n", x, y); }
void glVertex2f(float x, float y) { glVertex2d(x, y); }
void glVertex2fv(const float* v) { glVertex2d(v[0], v[1]); }
void glFlush() {}

double glfwGetTime() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }
unsigned long long GetTickCount64() { return glfwGetTime() * 1000; }
unsigned long GetTickCount() { return GetTickCount64(); }
unsigned long timeGetTime() { return GetTickCount64(); }
void Sleep(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }
int getch() { return getchar(); }
#define system(command) printf("\x1b[2J\x1b[H")

namespace Eigen {
struct Vector2d {
	double a, b;
	Vector2d(double a, double b) : a(a), b(b) {}
	double x() const { return a; }
	double squaredNorm() const { return a * a + b * b; }
	Vector2d normalized() const { return { a / __builtin_sqrt(squaredNorm()), b / __builtin_sqrt(squaredNorm()) }; }
};
}

const int FMOD_OK = 0, FMOD_LOOP_OFF = 1, FMOD_LOOP_NORMAL = 2;
const char* FMOD_ErrorString(int) { return "No errors."; }
namespace FMOD {
struct Sound { int setMode(int) { return 0; } };
struct Channel {
	bool playing = true, paused;
	float volume = 1;
	int isPlaying(bool* answer) { *answer = playing; return 0; }
	int getPaused(bool* answer) { *answer = paused; return 0; }
	int getVolume(float* answer) { *answer = volume; return 0; }
	int setPaused(bool value) { paused = value; return 0; }
	int setVolume(float value) { volume = value; return 0; }
	int stop() { playing = false; return 0; }
};
struct System {
	int createSound(const char*, int, void*, Sound** sound) { *sound = new Sound; return 0; }
	int playSound(Sound*, void*, bool paused, Channel** channel) { *channel = new Channel{ true, paused }; return 0; }
	int release() { return 0; }
};
int System_Create(System** made) { *made = new System; return 0; }
}
