// What the files of all kinds of shape share. Start with circle.glsl, which explains shaders.
// Places and lengths are in pixels, counted from the window's bottom left.

#ifdef VERTEX_SHADER
// The shape that is being drawn: one row of INSTANCE in glsim/render/instances.py.
in vec2 in_x_axis;
in vec2 in_y_axis;
in vec2 in_origin;
in vec4 in_color;
in vec4 in_color2;
in float in_line_width;
in int in_kind;
in int in_seamless;

// A SHARED variable is set by the vertex shader, and read at each pixel by the fragment shader.
#define SHARED flat out
#else
#define SHARED flat in
#endif

SHARED int kind;
// Colours are premultiplied by their alpha, so `color * 0.5` is half as much paint.
SHARED vec4 color;
SHARED vec4 color2;
SHARED vec2 center;
// Its dot product with an offset from the centre says how far that goes along the shape's own x.
SHARED vec2 own_x;
SHARED vec2 own_y;
SHARED vec2 half_size;
SHARED float half_line_width;
SHARED int seamless;

// An edge touches the pixels whose middle is up to half a pixel outside it.
const float FRINGE = 0.5;
const float TINY = 1e-6;

// KINDS has a bit for each kind that this program draws. The compiler leaves the others out.
#define shape_is(KIND) (KINDS == (1 << KIND) || ((KINDS & (1 << KIND)) != 0 && kind == KIND))

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 perpendicular(vec2 v) { return vec2(-v.y, v.x); }
vec2 direction_of(vec2 v) { return length(v) > TINY ? normalize(v) : vec2(1.0, 0.0); }

// How much of a pixel a strip covers, if the pixel is `offset` from the strip's midline.
// A strip thinner than a pixel fades, instead of staying a pixel wide.
float strip_coverage(float offset, float half_width) {
    return clamp(half_width + FRINGE - abs(offset), 0.0, min(1.0, 2.0 * half_width));
}

#ifdef FRAGMENT_SHADER
vec2 in_own_axes(vec2 pixel) {
    return vec2(dot(pixel - center, own_x), dot(pixel - center, own_y));
}

vec4 over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.a); }

// Two tiles that each paint half a pixel, in turn, leave a quarter of it bare: a seam. So a
// seamless shape lets (1 - alpha) ^ coverage of the light through. Coverages that add up to 1
// then give one full coat, whatever the neighbour is. The price is a slightly bolder edge.
vec4 coat(vec4 paint, float coverage) {
    float alpha = clamp(paint.a, 0.01, 0.98);
    return paint * (seamless == 1 ? (1.0 - pow(1.0 - alpha, coverage)) / alpha : coverage);
}

float distance_squared_to_edge(vec2 pixel, vec4 edge) {
    vec2 start = edge.xy - pixel, along = edge.zw - edge.xy;
    vec2 closest = start + along * saturate(-dot(start, along) / max(dot(along, along), 1e-12));
    return dot(closest, closest);
}
#endif
