// Lecture 3.2 of Jeong-Mo Hong's game course, written anew for this test.
#include "Game2D.h"
#include "Ball.h"
#include <cmath>

using namespace jm;

class TwoBalls : public Game2D
{
public:
	Ball small, large;

	TwoBalls() { restart(); }

	void restart()
	{
		small = { { -0.8f, 0.3f }, { 5.0f, 0.0f }, Colors::hotpink };
		large = { { 0.8f, 0.3f }, { -5.0f, 0.0f }, Colors::yellow, 0.15f };
		large.mass = small.mass * std::pow(large.radius / small.radius, 2.0f);
	}

	void collide(Ball& a, Ball& b)
	{
		const vec2 apart = a.pos - b.pos;
		const float distance = apart.getMagnitude();
		if (distance > a.radius + b.radius) return;

		const vec2 normal = apart / distance;
		const float closing = (a.vel - b.vel).getDotProduct(normal);
		if (closing >= 0.0f) return;

		const vec2 impulse = normal * (-1.5f * closing / (1.0f / a.mass + 1.0f / b.mass));
		a.vel += impulse / a.mass;
		b.vel -= impulse / b.mass;
	}

	void update() override
	{
		for (Ball* ball : { &small, &large }) ball->fall(getTimeStep() * 0.4f);
		collide(small, large);

		const vec2 corners[] = { { -1, 1 }, { -1, -1 }, { 1, -1 }, { 1, 1 } };
		setLineWidth(5);
		for (int i = 0; i < 3; ++i) drawLine(Colors::blue, corners[i], Colors::blue, corners[i + 1]);
		small.draw();
		large.draw();

		if (isKeyPressedAndReleased(GLFW_KEY_R)) restart();
	}
};

int main()
{
	TwoBalls().run();
	return 0;
}
