// @summary A random pixel within radius: the way from row_major to random
// @param int radius = 4 from 0 to 1000000
// @only_moves

pixel workload(source src, int2 p)
{
    return load(src, p + tl_random_point(p, (int2)(2 * radius + 1), SEED) - radius);
}
