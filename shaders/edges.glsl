// The frame's polygon edges, for both stages: one (x0, y0, x1, y1) per texel.

#if USE_POLYGON || USE_OUTLINE || USE_CELL || JOINTS
uniform sampler2D u_edges;

vec4 edge_at(int index) {
    return texelFetch(u_edges, ivec2(index & (EDGES_PER_ROW - 1), index / EDGES_PER_ROW), 0);
}
#endif
