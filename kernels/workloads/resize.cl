// @summary Scaled by scale, bilinear
// @param float scale = 0.5 from 0.001 to 1000
// @output max(1, round(width * scale)), max(1, round(height * scale))
// @const float step_x = width / max(1, round(width * scale))
// @const float step_y = height / max(1, round(height * scale))

pixel workload(source src, int2 p)
{
    return sample(src, (convert_float2(p) + 0.5f) * (float2)(step_x, step_y));
}
