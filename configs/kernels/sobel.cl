// The strength of edges, by Sobel's operator.
//
// @param float gain = 0.25
// @float_only

float4 at(source src, int2 p, int dx, int dy)
{
    return load(src, (int2)(p.x + dx, p.y + dy));
}

pixel workload(source src, int2 p)
{
    const float4 falling = at(src, p, 1, 1) - at(src, p, -1, -1);
    const float4 rising = at(src, p, 1, -1) - at(src, p, -1, 1);
    const float4 across = falling + rising + 2.0f * (at(src, p, 1, 0) - at(src, p, -1, 0));
    const float4 down = falling - rising + 2.0f * (at(src, p, 0, 1) - at(src, p, 0, -1));
    return (float4)(gain * sqrt(across * across + down * down).xyz, 1.0f);
}
