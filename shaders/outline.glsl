// One edge of a wired polygon or a polyline, with round ends.
// Two edges overlap at the corner between them. There only the nearer one paints a pixel.

SHARED vec4 own_edge;
SHARED vec4 far_corners; // the start of the edge before it, and the end of the edge after it
SHARED vec2 head_starts; // how much nearer than each of those edges it counts itself

#ifdef VERTEX_SHADER
float head_start(int own, int other) {
    vec4 a = edge_at(own), b = edge_at(other);
    // The end of an open line has no rival, and a very short edge is no clear one.
    if (other == own || min(distance(a.xy, a.zw), distance(b.xy, b.zw)) < SHORT_EDGE) return 1e9;
    return own < other ? 0.01 : -0.01; // The earlier edge wins a tie.
}

vec2 place_outline(vec2 corner) {
    int before = in_edges.x, own = in_edges.y, after = in_edges.z;
    own_edge = edge_at(own);
    far_corners = vec4(edge_at(before).xy, edge_at(after).zw);
    head_starts = vec2(head_start(own, before), head_start(own, after));

    center = 0.5 * (own_edge.xy + own_edge.zw);
    vec2 along = direction_of(own_edge.zw - own_edge.xy);
    vec2 end = corner.x > 0.0 ? own_edge.zw : own_edge.xy;
    return end + (along * corner.x + perpendicular(along) * corner.y) * (half_line_width + FRINGE);
}
#endif

#ifdef FRAGMENT_SHADER
vec4 paint_outline(vec2 pixel) {
    float own = sqrt(distance_squared_to_edge(pixel, own_edge));
    float before = sqrt(distance_squared_to_edge(pixel, vec4(far_corners.xy, own_edge.xy)));
    float after = sqrt(distance_squared_to_edge(pixel, vec4(own_edge.zw, far_corners.zw)));
    bool is_nearest = own < before + head_starts.x && own < after + head_starts.y;
    return is_nearest ? color2 * strip_coverage(own, half_line_width) : vec4(0.0);
}
#endif
