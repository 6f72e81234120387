// @summary A turn about the centre by angle degrees, clockwise, bilinear
// @param float angle = 30
// @const float cosine = cos(angle * pi / 180)
// @const float sine = sin(angle * pi / 180)

pixel workload(source src, int2 p)
{
    const float2 centre = (float2)(SOURCE_WIDTH, SOURCE_HEIGHT) * 0.5f;
    const float2 across = (float2)(cosine, -sine);
    const float2 down = (float2)(sine, cosine);
    const float2 row_start = centre + (0.5f - centre.x) * across + (p.y + 0.5f - centre.y) * down;
    return sample(src, row_start + (float)p.x * across);
}
