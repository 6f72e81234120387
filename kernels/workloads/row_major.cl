// @summary A copy: reads along rows
// @reads_inside
// @only_moves

pixel workload(source src, int2 p)
{
    return load(src, p);
}
