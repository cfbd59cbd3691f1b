// A filled box. A turn and then a scale can lean it, so it is really a parallelogram.

#ifdef VERTEX_SHADER
vec2 place_box(vec2 corner) {
    center = in_origin;
    vec2 along_x = direction_of(in_x_axis), along_y = direction_of(in_y_axis);
    float sine = cross2(along_x, along_y); // of the angle between its sides; negative if mirrored
    float side = sine < 0.0 ? -1.0 : 1.0;

    // Measured straight across its sides, so that their edges are smoothed over one pixel.
    own_x = -side * perpendicular(along_y);
    own_y = side * perpendicular(along_x);
    half_size = 0.5 * abs(sine) * vec2(length(in_x_axis), length(in_y_axis));

    vec2 reach = corner * (half_size + FRINGE);
    return center + (along_x * reach.x + along_y * reach.y) / max(abs(sine), 1e-3);
}
#endif

#ifdef FRAGMENT_SHADER
float box_coverage() {
    return strip_coverage(offset.x, half_size.x) * strip_coverage(offset.y, half_size.y);
}

vec4 paint_box() {
    return color * coat(color.a, density, box_coverage());
}
#endif
