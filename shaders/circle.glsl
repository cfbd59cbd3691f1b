// A circle: a disc, a ring, or a ball that has both.
//
// A graphics card draws only triangles. So a circle is drawn as a square of two triangles, called
// a quad, whose pixels outside the circle stay transparent. Two small programs do the work:
//
//   the vertex shader    runs once for each corner of the quad, and says where that corner goes;
//   the fragment shader  runs once for each pixel inside the quad, and says what colour it gets.
//
// One draw call repeats the same quad for thousands of circles, each with its own `in_` values.
// That is called instancing. This file is compiled twice, once as each shader. common.glsl
// declares the names that it shares with other shapes, and the two main files call it.

// The vertex shader sets these for the fragment shader. They are in pixels.
SHARED float disc_radius;
SHARED float ring_radius;
SHARED float half_ring_width;

#ifdef VERTEX_SHADER
in vec2 in_ring; // its radius and its line width

// `corner` is one of (-1, -1), (1, -1), (-1, 1) and (1, 1).
vec2 place_circle(vec2 corner) {
    center = in_origin;

    // The x axis is one radius long. As in the lecture's engine, a disc's edge is stroked too.
    float radius = length(in_x_axis);
    disc_radius = radius > 0.0 ? radius + 0.5 * in_line_width : 0.0;
    ring_radius = RINGS ? in_ring.x : 0.0;
    half_ring_width = ring_radius > 0.0 ? 0.5 * in_ring.y : 0.0;

    // A disc smaller than a pixel fades, so that it has about the ink of its area.
    color *= min(1.0, 4.0 * disc_radius * disc_radius);

    // The quad is just large enough for every pixel that the circle touches.
    float reach = max(disc_radius, ring_radius + half_ring_width) + FRINGE;
    return center + corner * reach;
}
#endif

#ifdef FRAGMENT_SHADER
vec4 paint_circle() {
    // `offset` runs from the circle's centre to the pixel that is being coloured.
    float from_center = length(offset);

    // How much of this pixel does the disc cover? All of it half a pixel inside the edge, half of
    // it on the edge, and none half a pixel outside. This makes the edge smooth: anti-aliasing.
    float disc = saturate(disc_radius + FRINGE - from_center);

    // The ring is a strip, whose midline is one radius from the centre. RINGS is false in a copy
    // of this program that draws only discs, and is faster.
    float ring = RINGS ? strip_coverage(from_center - ring_radius, half_ring_width) : 0.0;

    return stroke_over_fill(ring, disc);
}
#endif
