// Turns one shape of the draw list into a quad that just covers it. All lengths become pixels.
// The renderer puts `#version`, the kind numbers and a USE_ flag per family in front of this.

uniform vec3 u_view;         // pixels per world unit, then the pixel of the world's origin
uniform vec2 u_size;         // of the framebuffer
uniform float u_pixel_ratio; // pixels per logical pixel

// The fields of draw_list.SHAPE.
in vec2 in_x_axis;
in vec2 in_y_axis;
in vec2 in_origin;
in vec4 in_size;
in vec4 in_color;
in vec4 in_color2;
in uint in_kind;
in float in_sharpening;
in float in_joints;

// What these hold depends on the family: see its function below.
noperspective out vec2 v_at;
flat out vec4 v_shape;
flat out vec4 v_color;
flat out vec4 v_color2;
flat out float v_family;
#if USE_POLYGON || USE_OUTLINE || USE_PICTURE
flat out vec4 v_frame;
#endif
#if JOINTS
// A parallelogram's joints: where on each side, anticlockwise from the bottom, they begin and end.
flat out vec4 v_joints_begin, v_joints_end;
flat out float v_opaque;
#endif

// Coverage falls to nothing half a pixel outside an edge.
const float FRINGE = 0.5;
const float TINY = 1e-6;

vec2 corner; // this vertex of the quad, each coordinate -1 or 1
vec2 x_axis, y_axis, origin;

vec4 premultiplied(vec4 color) { return vec4(color.rgb * color.a, color.a); }
float cross2(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
vec2 perpendicular(vec2 v) { return vec2(-v.y, v.x); }

// Half of each stroke. A circle of no size has no edge to stroke.
vec2 half_strokes(vec2 radii) {
    return 0.5 * u_pixel_ratio * in_size.yw * sign(radii);
}

#if USE_DISC
// v_at: from the centre. v_shape: reach of the fill, radius and reach of the ring, its most ink.
vec2 disc() {
    vec2 radii = abs(in_size.xz) * length(x_axis);
    vec2 strokes = half_strokes(radii);
    float fill = radii.x + strokes.x;
    v_color *= min(1.0, 4.0 * fill * fill); // less than a pixel of ink
    v_shape = vec4(fill + FRINGE, radii.y, strokes.y + FRINGE, min(1.0, 2.0 * strokes.y));
    float reach = (RINGS == 1 ? max(fill, radii.y + strokes.y) : fill) + FRINGE;
#if DOTS
    vec2 position = origin + reach * (corner.y > 0.0 ? vec2(0.0, 2.0) : corner * vec2(1.7321, 1.0));
#else
    // Cut to the screen, so that a huge circle keeps its precision.
    vec2 position = clamp(origin + corner * reach, vec2(0.0), u_size);
#endif
    v_at = position - origin;
    return position;
}
#endif

#if USE_ELLIPSE
// v_at: along its own axes. v_shape: the two semi-axes, half the stroke, and 1 if filled.
vec2 ellipse() {
    bool filled = in_color.a > 0.0;
    float radius = abs(filled ? in_size.x : in_size.z);
    vec2 a = x_axis * radius, b = y_axis * radius;
    // The transform is a turn plus a mirrored turn; the long axis is where the two agree.
    vec2 turn = 0.5 * vec2(a.x + b.y, a.y - b.x), mirror = 0.5 * vec2(a.x - b.y, a.y + b.x);
    float angle = 0.5 * (atan(turn.y, turn.x + TINY) + atan(mirror.y, mirror.x + TINY));
    vec2 major = vec2(cos(angle), sin(angle));
    vec2 semi = abs(length(turn) + vec2(1.0, -1.0) * length(mirror));
    vec2 strokes = half_strokes(semi.xx);
    float stroke = filled ? strokes.x : strokes.y;
    v_color += v_color2;
    v_shape = vec4(max(semi, 1e-3), stroke, float(filled));
    v_at = corner * (semi + stroke + FRINGE);
    return origin + major * v_at.x + perpendicular(major) * v_at.y;
}
#endif

#if USE_SLAB || USE_PICTURE
// v_at: distances from its two midlines. v_shape: its reach from each, and the most ink across each.
vec2 parallelogram(vec2 centre, vec2 u, vec2 v, vec2 half_size) {
    float lean = abs(cross2(u, v));
    vec2 half_thickness = half_size * lean;
    v_shape = vec4(half_thickness + FRINGE, min(2.0 * half_thickness, 1.0));
    v_at = corner * v_shape.xy;
#if JOINTS
    if (abs(in_joints) > 1.0) {
        int row = int(abs(in_joints)) - 2;
        vec4 begin = edge_at(row), end = edge_at(row + 1), sides = 2.0 * half_thickness.xyxy;
        vec4 none = 1e6 * step(end, begin);
        v_joints_begin = (begin - 0.5) * sides + none;
        v_joints_end = (end - 0.5) * sides;
        v_opaque = float(in_joints > 0.0);
        // Reach every pixel that a neighbour may leave partly bare.
        v_at += corner * (0.5 * (abs(vec2(v.x, u.x)) + abs(vec2(v.y, u.y))) - FRINGE + TOUCHING);
    }
#endif
    return centre + (u * v_at.x + v * v_at.y) / max(lean, 1e-3);
}

vec2 box(vec2 size) {
    vec2 u = x_axis * size.x, v = y_axis * size.y;
    vec2 lengths = vec2(length(u), length(v));
    return parallelogram(origin, u / max(lengths.x, TINY), v / max(lengths.y, TINY), 0.5 * lengths);
}
#endif

#if USE_SLAB
// v_color: at the centre. v_color2: its change per pixel along v_at.x.
vec2 slab() {
    vec2 size = abs(in_size.xy);
    if (in_kind == LINE) {
        float span = max(length(x_axis), TINY);
        vec2 along = x_axis / span;
        // Only the part near the screen, so that a line to far away keeps its precision.
        float nearest = dot(0.5 * u_size - origin, along);
        vec2 ends = clamp(nearest + vec2(-1.0, 1.0) * (u_size.x + u_size.y), 0.0, span);
        float middle = 0.5 * (ends.x + ends.y);
        vec4 change = v_color2 - v_color;
        v_color += change * (middle / span);
        v_color2 = change / max(span, 1.0);
        origin += along * middle;
        x_axis = along;
        y_axis = perpendicular(along);
        size = vec2(ends.y - ends.x, size.x * u_pixel_ratio);
    } else if (in_kind == POINT) {
        x_axis = vec2(u_pixel_ratio, 0.0);
        y_axis = x_axis.yx;
    }
    return box(size);
}
#endif

#if USE_STAR
// v_at: from the centre, a tip up. v_shape: the normal of that tip's side, and its reach.
vec2 star() {
    const vec2 NOTCH = vec2(0.587785, 0.809017); // 36 degrees from the tip
    float unit = length(x_axis);
    float inner = abs(in_size.y) * unit;
    float outer = max(abs(in_size.x) * unit, inner * NOTCH.y); // shorter tips hide in the pentagon
    vec2 side = vec2(0.0, outer) - inner * NOTCH;
    vec2 normal = vec2(side.y, -side.x) / max(length(side), TINY);
    v_shape = vec4(normal, normal.y * outer + FRINGE, 0.0);
    v_color *= min(1.0, 2.0 * outer);
    // The tips' pentagon points up and the notches' points down.
    vec2 reach = corner.y > 0.0 ? vec2(outer, inner * NOTCH.y) : vec2(outer * NOTCH.y, inner);
    v_at = corner * (vec2(0.951057 * max(outer, inner), max(reach.x, reach.y)) + FRINGE);
    float facing = in_size.x + in_size.y < 0.0 ? -1.0 : 1.0;
    return origin + (x_axis * v_at.x + y_axis * v_at.y) * (facing / max(unit, 1e-30));
}
#endif

#if USE_POLYGON
// v_at: from the origin. v_frame: the axes. v_shape: first edge, number of edges, half the stroke,
// and the first edge that is no joint.
vec2 polygon() {
    mat2 axes = mat2(x_axis, y_axis);
    vec2 low = vec2(1e30), high = -low;
    for (int index = int(in_size.x); index < int(in_size.x + in_size.y); ++index) {
        vec4 edge = edge_at(index);
        vec2 start = axes * edge.xy, end = axes * edge.zw;
        low = min(low, min(start, end));
        high = max(high, max(start, end));
    }
    float stroke = distance(low, high) < TINY ? 0.0 : 0.5 * u_pixel_ratio * in_size.z;
    vec2 bound = mix(low, high, greaterThan(corner, vec2(0.0)));
    vec2 position = clamp(origin + bound + corner * (stroke + FRINGE), vec2(0.0), u_size);
    // A polygon with many edges arrives as numbered bands, each with the edges that touch it.
    if (in_size.w > 0.0)
        position.y = clamp(position.y, (in_size.w - 1.0) * BAND_HEIGHT, in_size.w * BAND_HEIGHT);
    v_frame = vec4(x_axis, y_axis);
    v_shape = vec4(in_size.xy, stroke, in_size.x + in_joints - 1.0);
    v_at = position - origin;
    return position;
}
#endif

#if USE_OUTLINE
// One edge of a line, in pixels. v_frame: its ends. v_shape: the corners before and
// after them. v_color2: half the stroke, and its lead over each neighbour in a tie.
vec2 outline() {
    mat2 axes = mat2(x_axis, y_axis);
    int first = int(in_size.x), count = int(in_size.y), index = int(in_size.w);
    vec4 before = edge_at(first + (index + count - 1) % count), edge = edge_at(first + index);
    vec4 after = edge_at(first + (index + 1) % count);
    v_frame = vec4(axes * edge.xy, axes * edge.zw) + origin.xyxy;
    v_shape = vec4(axes * before.xy, axes * after.zw) + origin.xyxy;
    float span = distance(v_frame.xy, v_frame.zw);
    float stroke = 0.5 * u_pixel_ratio * in_size.z;
    const float TIE = 0.01;
    vec2 lead = vec2(index == 0 ? TIE : -TIE, index == count - 1 ? -TIE : TIE);
    // A short edge and its neighbours all paint, as does the end of an open line.
    bool open = in_color.a > 0.0;
    vec2 spans = vec2(distance(v_shape.xy, v_frame.xy), distance(v_shape.zw, v_frame.zw));
    if (min(span, spans.x) < SHORT_EDGE || (open && index == 0)) lead.x = 1e9;
    if (min(span, spans.y) < SHORT_EDGE || (open && index == count - 1)) lead.y = 1e9;
    v_color = v_color2;
    v_color2 = vec4(stroke, lead, 0.0);
    vec2 along = span > TINY ? (v_frame.zw - v_frame.xy) / span : vec2(1.0, 0.0);
    vec2 end = corner.x > 0.0 ? v_frame.zw : v_frame.xy;
    return end + (along * corner.x + perpendicular(along) * corner.y) * (stroke + FRINGE);
}
#endif

#if USE_CELL
// v_shape: first edge, number of edges, half the stroke.
vec2 cell() {
    v_color = v_color2;
    v_shape = vec4(in_size.xy, 0.5 * u_pixel_ratio * in_size.z, 0.0);
    return in_origin + CELL_SIDE * max(corner, 0.0);
}
#endif

#if USE_PICTURE
// As a parallelogram. v_frame: texture coordinates at the centre, and their change per pixel.
// v_color2: how much to sharpen a glyph, 1 for pixel art, half the size in texture coordinates.
vec2 picture() {
    vec2 position = box(vec2(1.0));
    vec2 half_texture = 0.5 * (in_size.zw - in_size.xy);
    v_frame = vec4(in_size.xy + half_texture, half_texture / max(v_shape.xy - FRINGE, TINY));
    v_color2 = vec4(1.0 + max(in_sharpening, 0.0), in_sharpening < 0.0, abs(half_texture));
    return position;
}
#endif

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    x_axis = in_x_axis * u_view.x;
    y_axis = in_y_axis * u_view.x;
    origin = in_origin * u_view.x + u_view.yz;
    v_color = premultiplied(in_color);
    v_color2 = premultiplied(in_color2);
    v_family = float(in_kind);
#if JOINTS
    v_joints_begin = vec4(1e6);
    v_joints_end = vec4(0.0);
    v_opaque = float(in_color.a > 0.999);
#endif

    vec2 position = vec2(0.0);
#if USE_DISC
    if (in_kind == CIRCLE) position = disc();
#endif
#if USE_ELLIPSE
    if (in_kind == ELLIPSE) position = ellipse();
#endif
#if USE_SLAB
    if (in_kind == BOX || in_kind == LINE || in_kind == POINT) {
        position = slab();
        v_family = float(BOX);
    }
#endif
#if USE_STAR
    if (in_kind == STAR) position = star();
#endif
#if USE_POLYGON
    if (in_kind == POLYGON) position = polygon();
#endif
#if USE_OUTLINE
    if (in_kind == OUTLINE) position = outline();
#endif
#if USE_CELL
    if (in_kind == CELL) position = cell();
#endif
#if USE_PICTURE
    if (in_kind == IMAGE) position = picture();
#endif
    gl_Position = vec4(2.0 * position / u_size - 1.0, 0.0, 1.0);
}
