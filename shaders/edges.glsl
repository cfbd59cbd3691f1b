// The edges of the frame's polygons and polylines. There are too many for a shape's inputs, so
// they come in a texture of floats, with one (x0, y0, x1, y1) in each texel.

uniform sampler2D edge_table;

vec4 edge_at(int index) {
    return texelFetch(edge_table, ivec2(index & (EDGES_PER_ROW - 1), index / EDGES_PER_ROW), 0);
}

float distance_squared_to_edge(vec2 pixel, vec4 edge) {
    vec2 start = edge.xy - pixel, along = edge.zw - edge.xy;
    vec2 closest = start + along * saturate(-dot(start, along) / max(dot(along, along), 1e-12));
    return dot(closest, closest);
}

#ifdef VERTEX_SHADER
in ivec3 in_edges; // indices into the table: see polygon.glsl and outline.glsl
#endif
