// @summary A turn about the centre by angle degrees, clockwise, bilinear
// @param float angle = 30
// @const float cosine = cos(angle * pi / 180)
// @const float sine = sin(angle * pi / 180)

pixel workload(source src, int2 p)
{
    const float2 centre = (float2)(SOURCE_WIDTH, SOURCE_HEIGHT) * 0.5f;
    const float2 offset = convert_float2(p) + (0.5f - centre);
    return sample(src, offset.x * (float2)(cosine, -sine) +
                           (offset.y * (float2)(sine, cosine) + centre));
}
