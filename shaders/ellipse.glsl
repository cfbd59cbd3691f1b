// A circle that its transform has stretched, filled or not. Its x axis is the longer one.

#ifdef VERTEX_SHADER
vec2 place_ellipse(vec2 corner) {
    center = in_origin;
    own_x = direction_of(in_x_axis);
    own_y = perpendicular(own_x);
    half_size = max(vec2(length(in_x_axis), length(in_y_axis)), 1e-3);
    vec2 reach = corner * (half_size + half_line_width + FRINGE);
    return center + own_x * reach.x + own_y * reach.y;
}
#endif

#ifdef FRAGMENT_SHADER
// The true distance keeps an outline's width even at 16:1, where a gradient estimate bulges.
float distance_to_ellipse(vec2 p, vec2 radii) {
    // Start straight above the pixel, which is nearly right for a flat ellipse.
    float across = min(p.x / radii.x, 1.0);
    vec2 above = vec2(across, sqrt(1.0 - across * across));
    vec2 t = max(above, vec2(0.0, 0.014));
    vec2 evolute = (radii.x * radii.x - radii.y * radii.y) * vec2(1.0, -1.0) / radii;
    for (int refinement = 0; refinement < 3; ++refinement) {
        // Slide along the circle of curvature to the point that faces the pixel.
        vec2 pivot = evolute * t * t * t;
        vec2 to_edge = radii * t - pivot, to_pixel = p - pivot;
        vec2 facing = pivot + to_pixel * (length(to_edge) / max(length(to_pixel), TINY));
        t = normalize(clamp(facing / radii, TINY, 1.0));
    }
    // Floats cannot hold the curvature of a needle, which is as good as flat.
    return min(distance(p, radii * t), distance(p, radii * above));
}

vec4 paint_ellipse() {
    vec2 p = abs(offset);
    float to_edge = distance_to_ellipse(p, half_size);
    if (color.a == 0.0) return color2 * strip_coverage(to_edge, half_line_width);

    float depth = length(p / half_size) < 1.0 ? to_edge : -to_edge;
    float most = min(1.0, 2.0 * (half_size.y + half_line_width));
    return color * clamp(half_line_width + FRINGE + depth, 0.0, most);
}
#endif
