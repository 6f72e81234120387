// @summary A transpose: reads down columns
// @output height, width
// @reads_inside
// @only_moves

pixel workload(source src, int2 p)
{
    return load(src, (int2)(p.y, p.x));
}
