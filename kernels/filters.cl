// What several workloads share, written against load().

#if !SOURCE_IS_RAW

INLINE pixel tl_sum_3x3(source src, int2 centre)
{
    // By columns, so that neighbours in a block share their column sums.
    pixel columns[3];
#pragma unroll
    for (int i = 0; i < 3; i++) {
        const int2 middle = centre + (int2)(i - 1, 0);
        columns[i] =
            load(src, middle - (int2)(0, 1)) + load(src, middle) + load(src, middle + (int2)(0, 1));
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
    for (int i = 1; i <= reach; i++) {
        weight *= ratio;
        ratio *= falloff * falloff;
        total += 2.0f * weight;
        sum += weight * (load(src, p - i * direction) + load(src, p + i * direction));
    }
    return sum * (1.0f / total);
}

#endif
#endif
