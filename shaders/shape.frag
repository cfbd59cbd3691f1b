// Works out how much of a pixel its shape covers. Colours are premultiplied by alpha.
// shape.vert says what each family keeps in the inputs.

noperspective in vec2 v_at;
flat in vec4 v_shape;
flat in vec4 v_color;
flat in vec4 v_color2;
flat in float v_family;
#if USE_POLYGON || USE_OUTLINE || USE_PICTURE
flat in vec4 v_frame;
#endif
#if JOINTS
flat in vec4 v_joints_begin, v_joints_end;
flat in float v_opaque;
#endif

out vec4 f_color;

float saturate(float x) { return clamp(x, 0.0, 1.0); }

// A stroke thinner than a pixel fades instead of staying a pixel wide.
float stroke_coverage(float distance_to_edge, float half_width) {
    return clamp(half_width + 0.5 - distance_to_edge, 0.0, min(1.0, 2.0 * half_width));
}

vec4 stroke_over_fill(float stroke, float fill) {
    return v_color2 * stroke + v_color * (fill * (1.0 - v_color2.a * stroke));
}

#if JOINTS
// How much paint a shape needs that covers `own` of this pixel, for it and its neighbours across
// joints to give one coat to `together` of it.
float paint_at_joint(float alpha, float own, float together) {
    // Under a later neighbour, it has only what that leaves.
    float under = (own + 1e-5) / (1.0 - together + own + 1e-5), coat = alpha * together;
    if (JOINTS == OPAQUE_JOINTS || v_opaque > 0.0 || coat > 0.999) return under;
    // Each lets a power of the light through, and the exponents add up to 1.
    return (1.0 - pow(1.0 - coat, own / max(together, 1e-5))) / max(alpha, 1e-5);
}
#endif

#if USE_DISC
vec4 disc() {
    float from_centre = length(v_at);
    float fill = saturate(v_shape.x - from_centre);
    float ring = clamp(v_shape.z - abs(from_centre - v_shape.y), 0.0, v_shape.w);
    return RINGS == 1 ? stroke_over_fill(ring, fill) : v_color * fill;
}
#endif

#if USE_ELLIPSE
// The true distance keeps an outline's width even at 16:1, where a gradient estimate bulges.
vec4 ellipse() {
    vec2 p = abs(v_at), semi = v_shape.xy;
    vec2 evolute = (semi.x * semi.x - semi.y * semi.y) * vec2(1.0, -1.0) / semi;
    // Start straight above or below the pixel, which is nearly right for a flat ellipse.
    float along = min(p.x / semi.x, 0.9999);
    vec2 t = vec2(along, sqrt(1.0 - along * along));
    for (int refinement = 0; refinement < 3; ++refinement) {
        // Slide along the circle of curvature to the point that faces the pixel.
        vec2 centre = evolute * t * t * t;
        vec2 to_edge = semi * t - centre, to_pixel = p - centre;
        vec2 facing = centre + to_pixel * (length(to_edge) / max(length(to_pixel), 1e-6));
        t = normalize(clamp(facing / semi, 1e-6, 1.0));
    }
    float to_ellipse = length(p - semi * t);
    // Float32 cannot hold the curvature of a needle, which is as good as flat.
    float flat_x = min(p.x / semi.x, 1.0);
    to_ellipse = min(to_ellipse, length(p - semi * vec2(flat_x, sqrt(1.0 - flat_x * flat_x))));
    bool inside = length(p / semi) < 1.0;
    float fill = clamp(v_shape.z + 0.5 + (inside ? to_ellipse : -to_ellipse),
                       0.0, min(1.0, 2.0 * (semi.y + v_shape.z)));
    return v_color * mix(stroke_coverage(to_ellipse, v_shape.z), fill, v_shape.w);
}
#endif

#if USE_SLAB || USE_PICTURE
vec4 parallelogram(vec4 color) {
    vec2 across = clamp(v_shape.xy - abs(v_at), vec2(0.0), v_shape.zw);
#if JOINTS
    vec4 along = vec4(v_at, -v_at);
    vec4 outside = clamp(along.wxyz - v_shape.yxyx + 1.0, 0.0, 1.0);
    vec4 bare = outside * clamp(max(v_joints_begin - along, along - v_joints_end) + 0.5, 0.0, 1.0);
    vec2 together = 1.0 - bare.xy - bare.zw;
    return color * paint_at_joint(color.a, across.x * across.y, together.x * together.y);
#else
    return color * (across.x * across.y);
#endif
}
#endif

#if USE_STAR
float star_coverage() {
    // Two mirrors fold all five tips onto the upper one.
    const vec2 MIRROR = vec2(0.809017, -0.587785);
    const vec2 OTHER_MIRROR = vec2(-MIRROR.x, MIRROR.y);
    vec2 p = vec2(abs(v_at.x), v_at.y);
    p -= max(dot(MIRROR, p), 0.0) * (2.0 * MIRROR);
    p -= max(dot(OTHER_MIRROR, p), 0.0) * (2.0 * OTHER_MIRROR);
    // Both sides count, so that a tip fades as it narrows.
    float depth = v_shape.z - v_shape.y * p.y, aside = v_shape.x * p.x;
    float near = saturate(depth - abs(aside)), far = saturate(depth + abs(aside));
    return max(near - (1.0 - far) * v_shape.x * v_shape.x, 0.0);
}
#endif

// From this pixel, which is the origin, to an edge.
float distance_squared(vec2 start, vec2 end) {
    vec2 along = end - start;
    vec2 closest = start + along * saturate(-dot(start, along) / max(dot(along, along), 1e-12));
    return dot(closest, closest);
}

#if USE_OUTLINE
// Edges' quads overlap at corners. The nearer edge paints a pixel, or at a tie the lower-numbered.
float outline_coverage() {
    vec4 ends = v_frame - gl_FragCoord.xyxy, beyond = v_shape - gl_FragCoord.xyxy;
    float own = sqrt(distance_squared(ends.xy, ends.zw));
    float before = sqrt(distance_squared(beyond.xy, ends.xy));
    float after = sqrt(distance_squared(ends.zw, beyond.zw));
    bool nearest = own < before + v_color2.y && own < after + v_color2.z;
    return nearest ? stroke_coverage(own, v_color2.x) : 0.0;
}
#endif

#if USE_CELL
float cell_coverage() {
    float nearest = 1e30;
    for (int index = int(v_shape.x); index < int(v_shape.x + v_shape.y); ++index) {
        vec4 ends = edge_at(index) - gl_FragCoord.xyxy;
        nearest = min(nearest, distance_squared(ends.xy, ends.zw));
    }
    return stroke_coverage(sqrt(nearest), v_shape.z);
}
#endif

#if USE_POLYGON
// The signed area of this pixel that lies right of the edge. Their sum is the exact coverage.
float area_beside(vec2 start, vec2 end) {
    vec2 span = clamp(vec2(start.y, end.y), -0.5, 0.5);
    float rise = end.y - start.y;
    vec2 x = start.x + (span - start.y) * ((end.x - start.x) / (abs(rise) < 1e-6 ? 1e-6 : rise));
    float left = min(x.x, x.y) - 1e-3, right = max(x.x, x.y) + 1e-3;
    vec2 within = clamp(vec2(left, right), -0.5, 0.5);
    float covered = min(right, -0.5) - min(left, -0.5)
                  + (within.y - within.x) * (0.5 - 0.5 * (within.x + within.y));
    return (span.y - span.x) * (right <= -0.5 ? 1.0 : covered / max(right - left, 1e-3));
}

// Whether the edge passes through this pixel; and how much of the pixel is on its left.
bool crosses(vec2 start, vec2 end, out float left) {
    vec2 along = end - start;
    float aside = start.x * along.y - start.y * along.x;
    left = 0.5 + aside / max(abs(along.x) + abs(along.y), 1e-12);
    vec2 off = max(min(start, end), -max(start, end));
    return max(off.x, off.y) < 0.5 && 0.0 < left && left < 1.0;
}

vec4 polygon() {
    mat2 axes = mat2(v_frame);
    float area = 0.0, nearest = 1e30;
    bool at_joint = false;
    vec2 within = vec2(1.0); // its other edges, if it runs clockwise or anticlockwise
    for (int index = int(v_shape.x); index < int(v_shape.x + v_shape.y); ++index) {
        vec4 edge = edge_at(index);
        vec2 start = axes * edge.xy - v_at, end = axes * edge.zw - v_at;
        area += area_beside(start, end);
        nearest = min(nearest, distance_squared(start, end));
#if JOINTS
        float left;
        bool crossing = crosses(start, end, left), joint = index < int(v_shape.w);
        at_joint = at_joint || (crossing && joint);
        if (crossing && !joint) within = min(within, vec2(1.0 - left, left));
#endif
    }
    float stroke = stroke_coverage(sqrt(nearest), v_shape.z), fill = saturate(abs(area));
#if JOINTS
    float together = max(fill, area > 0.0 ? within.x : within.y);
    if (at_joint) fill = paint_at_joint(v_color.a, fill, together);
#endif
    // A pentagon and its stroke are one coat of paint, even when translucent.
    return v_color == v_color2 ? v_color * max(fill, stroke) : stroke_over_fill(stroke, fill);
}
#endif

#if USE_PICTURE
uniform sampler2D u_pictures;
uniform vec4 u_texels; // across and down the texture, then the size of one

vec4 picture() {
    vec2 at = v_frame.xy + clamp(v_at * v_frame.zw, -v_color2.zw, v_color2.zw);
    // The nudge keeps rounding from fraying a texel's edge that runs through pixel centres.
    vec2 nearest = (floor((at + v_frame.zw / 64.0) * u_texels.xy) + 0.5) * u_texels.zw;
    vec4 texel = textureLod(u_pictures, v_color2.y > 0.0 ? nearest : at, 0.0);
    return parallelogram(v_color * clamp((texel - 0.5) * v_color2.x + 0.5, 0.0, 1.0));
}
#endif

// With one family in the batch, there is nothing to ask.
#define IS(kind) (FAMILY_COUNT == 1 || v_family == float(kind))

void main() {
    f_color = vec4(0.0);
#if USE_DISC
    if (IS(CIRCLE)) f_color = disc();
#endif
#if USE_ELLIPSE
    if (IS(ELLIPSE)) f_color = ellipse();
#endif
#if USE_SLAB
    if (IS(BOX)) f_color = parallelogram(v_color + v_color2 * v_at.x);
#endif
#if USE_STAR
    if (IS(STAR)) f_color = v_color * star_coverage();
#endif
#if USE_POLYGON
    if (IS(POLYGON)) f_color = polygon();
#endif
#if USE_OUTLINE
    if (IS(OUTLINE)) f_color = v_color * outline_coverage();
#endif
#if USE_CELL
    if (IS(CELL)) f_color = v_color * cell_coverage();
#endif
#if USE_PICTURE
    if (IS(IMAGE)) f_color = picture();
#endif
}
