// A surface in a buffer, linear or tiled. The host derives SURFACE_INDEX from libtileref's table.

INLINE int NAMED(word_index)(int2 p)
{
    return SURFACE_INDEX(p.x, p.y);
}

#if SURFACE_IS_OUTPUT

#define target global word_output *

INLINE void store(target out, int2 p, pixel_output value)
{
    out[word_index_output(p)] = pack_output(value);
}

#else

typedef global const NAMED(word) * NAMED(source);

INLINE NAMED(pixel) NAMED(load)(NAMED(source) src, int2 p)
{
#if !READS_INSIDE
    // Per coordinate, and not clamp(), so that the compiler can drop it where it knows the range.
    const int x = p.x < 0 ? 0 : p.x;
    const int y = p.y < 0 ? 0 : p.y;
    p = (int2)(x < SURFACE_WIDTH - 1 ? x : SURFACE_WIDTH - 1,
               y < SURFACE_HEIGHT - 1 ? y : SURFACE_HEIGHT - 1);
#endif
    return NAMED(unpack)(src[NAMED(word_index)(p)]);
}

#endif
