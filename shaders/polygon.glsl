// An upright rectangle of the screen that shows a polygon's fill, its stroke, or both.
// Each pixel visits every edge that it is given. So a small polygon is one rectangle, and a large
// one with many edges is cut into cells that have a few each: see glsim/render/cells.py.

SHARED int first_edge;
SHARED int edge_count;
// Where the table says how much the edges left of this cell cover of each of its rows, or -1.
SHARED int backdrop;

#ifdef VERTEX_SHADER
vec2 place_polygon(vec2 corner) {
    center = in_origin;
    half_size = 0.5 * vec2(in_x_axis.x, in_y_axis.y);
    first_edge = in_edges.x;
    edge_count = in_edges.y;
    backdrop = in_edges.z;
    return center + corner * half_size;
}
#endif

#ifdef FRAGMENT_SHADER
// The area of the pixel that lies right of an edge, negative if the edge runs downward.
// Summed over a closed outline, that leaves exactly the area inside it.
float area_right_of(vec2 pixel, vec4 edge) {
    vec2 start = edge.xy - pixel, along = edge.zw - edge.xy;
    vec2 y = clamp(edge.yw - pixel.y, -0.5, 0.5);
    vec2 x = start.x + (y - start.y) * (along.x / (abs(along.y) < TINY ? TINY : along.y));
    float left = min(x.x, x.y) - 1e-3, right = max(x.x, x.y) + 1e-3;
    vec2 within = clamp(vec2(left, right), -0.5, 0.5);
    float covered = min(right, -0.5) - min(left, -0.5)
                  + (within.y - within.x) * (0.5 - 0.5 * (within.x + within.y));
    return (y.y - y.x) * (right <= -0.5 ? 1.0 : covered / max(right - left, 1e-3));
}

// Hundreds of slivers may meet in the middle of a fan, each with too little paint to change an
// 8-bit colour. If they are opaque, more does no harm.
float polygon_coat(float coverage) {
    float least = density > 0.0 && color.a > 0.99 ? clamp(200.0 * coverage - 0.1, 0.0, 0.1) : 0.0;
    return max(coat(color.a, density, coverage), least);
}

vec4 paint_polygon(vec2 pixel) {
    float area = 0.0, nearest = 1e30;
    if (backdrop >= 0) {
        int row = int(offset.y + half_size.y);
        area = edge_at(backdrop + (row >> 2))[row & 3];
    }
    if (edge_count > 0) {
        int index = first_edge;
        do { // A software renderer would run the body of a `for` once more.
            vec4 edge = edge_at(index);
            area += area_right_of(pixel, edge);
            nearest = min(nearest, distance_squared_to_edge(pixel, edge));
        } while (++index < first_edge + edge_count);
    }
    float to_edge = sqrt(nearest);
    float fill = saturate(abs(area)), stroke = strip_coverage(to_edge, half_line_width);

    // A stroke of the fill's own colour only grows the shape: it is one coat, even if translucent.
    float grown = saturate(half_line_width + FRINGE + (fill > 0.5 ? to_edge : -to_edge));
    if (color == color2) return color * min(grown, fill + stroke);
    return stroke_over_fill(stroke, polygon_coat(fill));
}
#endif
