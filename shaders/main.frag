// Where the fragment shader starts. It runs for each pixel of each shape's quad.
// OpenGL then lays the colour over what is already there.

out vec4 pixel_color;

void main() {
    vec2 pixel = gl_FragCoord.xy;
    pixel_color = vec4(0.0);
    if (shape_is(CIRCLE)) pixel_color = paint_circle();
    else if (shape_is(LINE)) pixel_color = paint_line();
    else if (shape_is(BOX)) pixel_color = paint_box();
    else if (shape_is(STAR)) pixel_color = paint_star();
    else if (shape_is(ELLIPSE)) pixel_color = paint_ellipse();
    else if (shape_is(POLYGON)) pixel_color = paint_polygon(pixel);
    else if (shape_is(TRIANGLE)) pixel_color = paint_triangle(pixel);
    else if (shape_is(OUTLINE)) pixel_color = paint_outline(pixel);
    else if (shape_is(IMAGE)) pixel_color = paint_picture();
}
