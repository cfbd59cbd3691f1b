// An image or a letter: a box that takes its colours from a texture, whose pixels are texels.

SHARED vec4 texel_rectangle; // the picture's centre in the texture, then its half size, y downward
SHARED float sharpening;     // how much steeper to make the edge of a much enlarged letter
SHARED int crisp;            // 1 for pixel art

#ifdef VERTEX_SHADER
in vec4 in_texel_rectangle;
in float in_sharpening;

vec2 place_picture(vec2 corner) {
    texel_rectangle = in_texel_rectangle;
    sharpening = in_sharpening;
    crisp = int(in_kind == PIXEL_ART);
    return place_box(corner);
}
#endif

#ifdef FRAGMENT_SHADER
uniform sampler2D atlas;

// OpenGL blends the two nearest texels by distance. Return where to ask it, so as to get their
// mean from `low` to `high`.
vec2 blending_point(vec2 low, vec2 high) {
    vec2 middle = 0.5 * (low + high), boundary = floor(middle + 0.5);
    vec2 lean = clamp((middle - boundary) / max(high - low, TINY), -0.5, 0.5);
    return (boundary + lean) / vec2(textureSize(atlas, 0));
}

// The mean of all that a pixel covers, up to two texels each way. A single sample would give a
// thin line more or less ink as it moves. One for each quarter of the pixel gives it the same.
vec4 mean_between(vec2 low, vec2 high, int samples_across) {
    vec2 part = (high - low) / float(samples_across);
    int samples = samples_across * samples_across;
    vec4 sum = vec4(0.0);
    int n = 0;
    do { // A software renderer would run the body of a `for` once more.
        vec2 from = low + part * vec2(n & 1, n >> 1);
        sum += textureLod(atlas, blending_point(from, from + part), 0.0);
    } while (++n < samples);
    return sum / float(samples);
}

vec4 paint_picture() {
    vec2 texels_per_pixel = texel_rectangle.zw / max(half_size, TINY);
    vec2 first = texel_rectangle.xy - texel_rectangle.zw;
    vec2 last = texel_rectangle.xy + texel_rectangle.zw;
    vec2 at = texel_rectangle.xy + offset * vec2(1.0, -1.0) * texels_per_pixel;

    // Enlarged pixel art takes the middle of the nearest texel. The nudge keeps rounding from
    // fraying a texel's edge that runs through the middles of pixels.
    vec2 inside = clamp(at, first, last);
    if (crisp == 1) inside = floor(inside + vec2(1.0, -1.0) * texels_per_pixel / 64.0) + 0.5;

    // Along a shrunk axis, take what the pixel covers. Along any other, take one texel's width.
    bvec2 shrunk = greaterThan(texels_per_pixel, vec2(1.001));
    vec2 low = mix(inside - 0.5, clamp(at - 0.5 * texels_per_pixel, first, last), shrunk);
    vec2 high = mix(inside + 0.5, clamp(at + 0.5 * texels_per_pixel, first, last), shrunk);
    vec4 texel = mean_between(low, high, any(shrunk) ? 2 : 1);
    texel = clamp(texel + (texel - 0.5) * sharpening, 0.0, 1.0);
    vec4 paint = color * texel;
    return paint * coat(paint.a, density > 0.0 ? density_of(paint.a) : 0.0, box_coverage());
}
#endif
