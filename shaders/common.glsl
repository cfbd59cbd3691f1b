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

// Each place_ function sets these. The dot product of `own_x` with an offset from the centre says
// how far that goes along the shape's own x.
vec2 center = vec2(0.0);
vec2 own_x = vec2(1.0, 0.0);
vec2 own_y = vec2(0.0, 1.0);

// The vertex shader sets a SHARED variable, and the fragment shader reads it at each pixel.
// A BLENDED one differs at each corner, and a pixel gets the value for its place between them.
// Not `noperspective`: Mesa gets that wrong where the window cuts a triangle.
#define SHARED flat out
#define BLENDED smooth out
#else
#define SHARED flat in
#define BLENDED smooth in
#endif

BLENDED vec2 offset; // from the shape's centre, along its own axes
SHARED int kind;
// Colours are premultiplied by their alpha, so `color * 0.5` is half as much paint.
SHARED vec4 color;
SHARED vec4 color2;
SHARED vec2 half_size;
SHARED float half_line_width;
SHARED float density; // see coat()

// An edge touches the pixels whose middle is up to half a pixel outside it.
const float FRINGE = 0.5;
const float TINY = 1e-6;

// KINDS has a bit for each kind that this program draws. The compiler leaves the others out.
#define shape_is(KIND) (KINDS == (1 << KIND) || ((KINDS & (1 << KIND)) != 0 && kind == KIND))

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 perpendicular(vec2 v) { return vec2(-v.y, v.x); }
vec2 direction_of(vec2 v) { return length(v) > TINY ? normalize(v) : vec2(1.0, 0.0); }

// How much of a pixel a strip covers, by the pixel's distance from the strip's midline.
// A strip thinner than a pixel fades, instead of staying a pixel wide.
float strip_coverage(float from_midline, float half_width) {
    return clamp(half_width + FRINGE - abs(from_midline), 0.0, min(1.0, 2.0 * half_width));
}

// A stroke in `color2` over a fill in `color`, given how much of the pixel each covers.
vec4 stroke_over_fill(float stroke, float fill) {
    return color2 * stroke + color * (fill * (1.0 - color2.a * stroke));
}

// Two tiles that each paint half a pixel, in turn, leave a quarter of it bare: a seam. So a
// seamless shape lets (1 - alpha) ^ coverage of the light through. Coverages that add up to 1
// then give one full coat, whatever the neighbour is. The price is a slightly bolder edge.
float held(float alpha) { return clamp(alpha, 0.01, 0.98); }
float density_of(float alpha) { return -log2(1.0 - held(alpha)); }

// Return the share of a full coat to paint. `density` is density_of(alpha), or 0 unless seamless.
float coat(float alpha, float density, float coverage) {
    return density > 0.0 ? (1.0 - exp2(-density * coverage)) / held(alpha) : coverage;
}
