// Where the vertex shader starts. It runs for each corner of each shape's quad.
// glsim/render/programs.py puts the other files in front of this one, and defines the capitals.

uniform mat4 projection; // from pixels to OpenGL's own units, -1 to 1
uniform vec2 corners[4]; // of the quad, each coordinate -1 or 1

vec4 premultiplied(vec4 rgba) { return vec4(rgba.rgb, 1.0) * rgba.a; }

void main() {
    kind = in_kind == PIXEL_ART ? IMAGE : in_kind;
    color = premultiplied(in_color);
    color2 = premultiplied(in_color2);
    half_line_width = 0.5 * in_line_width;
    density = in_seamless == 1 ? density_of(color.a) : 0.0;

    vec2 corner = corners[gl_VertexID];
    vec2 position = vec2(0.0);
    if (shape_is(CIRCLE)) position = place_circle(corner);
    else if (shape_is(LINE)) position = place_line(corner);
    else if (shape_is(BOX)) position = place_box(corner);
    else if (shape_is(STAR)) position = place_star(corner);
    else if (shape_is(ELLIPSE)) position = place_ellipse(corner);
    else if (shape_is(POLYGON)) position = place_polygon(corner);
    else if (shape_is(TRIANGLE)) position = place_triangle(corner);
    else if (shape_is(OUTLINE)) position = place_outline(corner);
    else if (shape_is(IMAGE)) position = place_picture(corner);

    // Some drivers round a corner to 1/16 pixel. Done here first, and outward, that changes nothing.
    position = mix(floor(position * 16.0), ceil(position * 16.0), step(center, position)) / 16.0;
    offset = vec2(dot(position - center, own_x), dot(position - center, own_y));
    gl_Position = projection * vec4(position, 0.0, 1.0);
}
