// A filled triangle: a polygon so small that its inputs hold it, with no need of the edge table.

SHARED vec2 first_corner;
SHARED vec4 far_side; // from the second corner to the third

#ifdef VERTEX_SHADER
vec2 place_triangle(vec2 corner) {
    first_corner = in_origin;
    far_side = in_origin.xyxy + vec4(in_x_axis, in_y_axis);
    vec2 low = min(first_corner, min(far_side.xy, far_side.zw));
    vec2 high = max(first_corner, max(far_side.xy, far_side.zw));
    return mix(floor(low), ceil(high), step(0.0, corner));
}
#endif

#ifdef FRAGMENT_SHADER
vec4 paint_triangle(vec2 pixel) {
    float area = area_right_of(pixel, vec4(first_corner, far_side.xy))
               + area_right_of(pixel, far_side)
               + area_right_of(pixel, vec4(far_side.zw, first_corner));
    return color * polygon_coat(saturate(abs(area)));
}
#endif
