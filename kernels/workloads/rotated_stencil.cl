// @summary The 3x3 sum around each interior pixel, in rotate90 order
// @output height - 2, width - 2, wide
// @reads_inside

pixel workload(source src, int2 p)
{
    return tl_sum_3x3(src, (int2)(p.y + 1, SOURCE_HEIGHT - 2 - p.x));
}
