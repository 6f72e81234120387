// What several workloads share, written against load(). Coordinates are added as ints, not as
// int2: compilers then see which loads the pixels of a block have in common.

#if !SOURCE_IS_RAW

INLINE pixel tl_sum_3x3(source src, int2 centre)
{
    // By columns, so that neighbours in a block share their column sums.
    pixel columns[3];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        const int x = centre.x + i - 1, y = centre.y;
        columns[i] =
            load(src, (int2)(x, y - 1)) + load(src, (int2)(x, y)) + load(src, (int2)(x, y + 1));
    }
    return columns[0] + columns[1] + columns[2];
}

#if !SOURCE_IS_INTEGER

// The weight at distance i is falloff^(i * i). Products stand in for exp(), and a compiler that
// unrolls the loop folds them into constants.
INLINE float4 tl_gaussian_pass(source src, int2 p, int2 direction, int reach, float falloff)
{
    float weight = 1.0f, ratio = falloff, total = 1.0f;
    float4 sum = load(src, p);
    for (int first = 1; first <= reach; first += 8) {
#pragma unroll
        for (int i = first; i < first + 8; i++) {
            if (i > reach)
                continue;
            weight *= ratio;
            ratio *= falloff * falloff;
            total += 2.0f * weight;
            const int dx = i * direction.x, dy = i * direction.y;
            sum += weight *
                   (load(src, (int2)(p.x - dx, p.y - dy)) + load(src, (int2)(p.x + dx, p.y + dy)));
        }
    }
    return sum * (1.0f / total);
}

#endif
#endif
