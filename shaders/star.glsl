// A five-pointed star. Two mirrors fold all five tips onto the upper one, which is two edges.

SHARED vec3 tip_side; // the normal of the upper tip's right side, then its distance from the centre

#ifdef VERTEX_SHADER
in float in_inner_radius; // as a share of the outer one

vec2 place_star(vec2 corner) {
    const vec2 NOTCH = vec2(0.587785, 0.809017); // 36 degrees from the tip
    center = in_origin;
    own_x = direction_of(in_x_axis);
    own_y = direction_of(in_y_axis);
    float outer = length(in_x_axis), inner = outer * in_inner_radius;
    vec2 normal = perpendicular(direction_of(inner * NOTCH - vec2(0.0, outer)));
    tip_side = vec3(normal, normal.y * outer);
    color *= min(1.0, 2.0 * outer);

    // The tips' pentagon points up, and the notches' points down.
    vec2 heights = corner.y > 0.0 ? vec2(outer, inner * NOTCH.y) : vec2(outer * NOTCH.y, inner);
    vec2 reach = corner * (vec2(0.951057 * max(outer, inner), max(heights.x, heights.y)) + FRINGE);
    return center + own_x * reach.x + own_y * reach.y;
}
#endif

#ifdef FRAGMENT_SHADER
vec4 paint_star() {
    const vec2 MIRROR = vec2(0.80901699, -0.58778525);
    const vec2 OTHER_MIRROR = vec2(-MIRROR.x, MIRROR.y);
    vec2 p = vec2(abs(offset.x), offset.y);
    p -= max(dot(MIRROR, p), 0.0) * (2.0 * MIRROR);
    p -= max(dot(OTHER_MIRROR, p), 0.0) * (2.0 * OTHER_MIRROR);

    // Both sides count, so that a tip fades as it narrows.
    float depth = tip_side.z + FRINGE - tip_side.y * p.y, across = abs(tip_side.x * p.x);
    float near = saturate(depth - across), far = saturate(depth + across);
    return color * max(near - (1.0 - far) * tip_side.x * tip_side.x, 0.0);
}
#endif
