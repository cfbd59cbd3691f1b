// The physics of many_balls as the lecture's homework has it: every pair is tried.
#include <cmath>

struct Ball { float x, y, vx, vy, radius, mass; };

static void bounce(float& at, float& speed, float wall) {
    if (std::abs(at) < wall) return;
    at = std::copysign(wall, at);
    if (speed * at > 0) speed = -speed;
}

extern "C" void update(Ball* balls, int count, float dt) {
    for (Ball* a = balls; a < balls + count; ++a) {
        a->x += a->vx * dt, a->y += a->vy * dt;
        bounce(a->x, a->vx, 1 - a->radius);
        bounce(a->y, a->vy, 1 - a->radius);
    }
    for (Ball* a = balls; a < balls + count; ++a)
        for (Ball* b = a + 1; b < balls + count; ++b) {
            float dx = a->x - b->x, dy = a->y - b->y, distance = std::sqrt(dx * dx + dy * dy);
            if (distance > a->radius + b->radius || distance == 0) continue;
            float nx = dx / distance, ny = dy / distance, inverse = 1 / a->mass + 1 / b->mass;
            float approach = (a->vx - b->vx) * nx + (a->vy - b->vy) * ny;
            float impulse = approach < 0 ? -2 * approach / inverse : 0;
            float push = (a->radius + b->radius - distance) / inverse;
            a->vx += nx * impulse / a->mass, a->vy += ny * impulse / a->mass;
            b->vx -= nx * impulse / b->mass, b->vy -= ny * impulse / b->mass;
            a->x += nx * push / a->mass, a->y += ny * push / a->mass;
            b->x -= nx * push / b->mass, b->y -= ny * push / b->mass;
        }
}
