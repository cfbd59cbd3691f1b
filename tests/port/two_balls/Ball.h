// The ball of lecture 3.2 of Jeong-Mo Hong's game course, written anew for this test.
#pragma once
#include "Game2D.h"

namespace jm
{
	struct Ball
	{
		vec2 pos, vel;
		RGB color;
		float radius = 0.1f, mass = 1.0f;

		// 벽에서 튕긴다
		static void rebound(float& speed, float outward)
		{
			if (speed * outward >= 0.0f) speed *= -0.7f;
		}

		void fall(const float& dt)
		{
			vel += vec2(0.0f, -9.8f) * dt;
			pos += vel * dt;

			const float reach = 1.0f - radius;
			for (float side : { 1.0f, -1.0f })
			{
				if (pos.x * side < reach) continue;
				pos.x = side * reach;
				rebound(vel.x, side);
			}
			if (pos.y <= -reach) // 바닥
			{
				pos.y = -reach;
				rebound(vel.y, -1.0f);
				vel.x *= 0.99f;
			}
		}

		void draw() const
		{
			beginTransformation();
			translate(pos);
			drawFilledCircle(color, radius - 0.001f);
			setLineWidth(2);
			drawWiredCircle(Colors::black, radius);
			endTransformation();
		}
	};
}
