// The edges of the frame's polygons and polylines. There are too many for a shape's inputs, so
// they come in a texture of floats, with one (x0, y0, x1, y1) in each texel.

uniform sampler2D edge_table;

vec4 edge_at(int index) {
    return texelFetch(edge_table, ivec2(index & (EDGES_PER_ROW - 1), index / EDGES_PER_ROW), 0);
}

#ifdef VERTEX_SHADER
in ivec3 in_edges; // indices into the table: see polygon.glsl and outline.glsl
#endif
