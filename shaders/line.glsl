// A straight line of any width, such as a wall. circle.glsl explains how a shader works.
//
// Modern OpenGL draws its own lines only one pixel wide. So a line is drawn as a long, thin quad:
//
//     (-1, 1) +-------------------------------+ (1, 1)     ^
//             start ======= center ======== end            | line width
//    (-1, -1) +-------------------------------+ (1, -1)    v
//
// Its ends arrive in pixels, with the transform already applied, and the width is added only
// here. That is why scale() changes a line's length, but never its width.

#ifdef VERTEX_SHADER
vec2 place_line(vec2 corner) {
    vec2 start = in_origin;
    vec2 end = in_origin + in_x_axis;
    center = 0.5 * (start + end);

    // The line's own axes: x along it, and y across it.
    own_x = direction_of(in_x_axis);
    own_y = perpendicular(own_x);
    half_size = 0.5 * vec2(length(in_x_axis), in_line_width);

    // The quad is just large enough for every pixel that the line touches.
    vec2 reach = corner * (half_size + FRINGE);
    return center + own_x * reach.x + own_y * reach.y;
}
#endif

#ifdef FRAGMENT_SHADER
vec4 paint_line() {
    // `offset` says how far this pixel is from the centre: x along the line, and y across it.
    // The line is where two strips cross: one as wide as its length, and one as its width.
    float coverage = strip_coverage(offset.x, half_size.x) * strip_coverage(offset.y, half_size.y);

    // The colour blends from `color` at the start to `color2` at the end.
    float progress = saturate(0.5 + 0.5 * offset.x / max(half_size.x, TINY));
    return mix(color, color2, progress) * coverage;
}
#endif
