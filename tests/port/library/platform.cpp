#ifdef __GNUC__
#include "platform.h"
#else
#include <Eigen/Dense>
#include <GLFW/glfw3.h>
#include <conio.h>
#include <windows.h>
#include "fmod.hpp"
#endif
#include "show.h"

int main() {
	float tint[3] = { 0.5f, 0.25f, 1 }, corner[2] = { 7, 8 };
	glPushMatrix(); glTranslatef(1, 2, 0); glRotatef(30, 0, 0, 1); glScalef(3, 4, 1); glLineWidth(2); glPointSize(5);
	glBegin(GL_LINES);
	glColor3f(1, 0, 0.5f); glVertex2f(1, 2); glColor4f(0, 1, 0, 0.5f); glVertex2d(3, 4); glColor3fv(tint); glVertex2fv(corner);
	glEnd(); glPopMatrix(); glFlush();

	double start = glfwGetTime();
	auto a = GetTickCount(), b = timeGetTime();
	auto c = GetTickCount64();
	Sleep(5);
	all(vector<bool>{ glfwGetTime() - start > 0.004, GetTickCount() > a, timeGetTime() > b, GetTickCount64() > c });
	system("cls");
	show(getch());
	show(Eigen::Vector2d(3, 4).squaredNorm()); show(Eigen::Vector2d(3, 4).normalized().x());

	FMOD::System* engine; FMOD::Sound* sound; FMOD::Channel* channel;
	show(FMOD_ErrorString(FMOD::System_Create(&engine)));
	engine->createSound("bang.wav", FMOD_LOOP_OFF, 0, &sound);
	sound->setMode(FMOD_LOOP_NORMAL);
	engine->playSound(sound, 0, true, &channel);
	bool paused, playing; float volume;
	channel->getPaused(&paused); show(paused);
	channel->setPaused(false); channel->setVolume(0.5f);
	channel->getPaused(&paused); channel->getVolume(&volume); channel->isPlaying(&playing);
	show(paused); show(volume); show(playing);
	channel->stop(); channel->isPlaying(&playing); show(playing);
	engine->release();
	cout << flush;
	abort();
}
