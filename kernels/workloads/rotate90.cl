// @summary A quarter turn clockwise: reads up columns
// @output height, width
// @reads_inside
// @only_moves

pixel workload(source src, int2 p)
{
    return load(src, (int2)(p.y, SOURCE_HEIGHT - 1 - p.x));
}
