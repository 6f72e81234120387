// @summary A gather: each pixel comes from anywhere, by a seeded hash
// @reads_inside
// @only_moves

pixel workload(source src, int2 p)
{
    return load(src, tl_random_point(p, (int2)(SOURCE_WIDTH, SOURCE_HEIGHT), SEED));
}
