// A surface in an image1d_buffer_t: linear memory that converts formats, but takes no sampler.

#if SURFACE_IS_OUTPUT

INLINE void OWN(store)(SURFACE_TYPE out, int2 p, NAMED(pixel) value)
{
    WRITE_IMAGE(out, SURFACE_INDEX(p.x, p.y), value);
}

#else

INLINE NAMED(pixel) OWN(fetch)(SURFACE_TYPE src, int x, int y)
{
    return READ_IMAGE((src, SURFACE_INDEX(x, y)));
}

#undef HAS_FETCH_PAIR
#undef SCALE_FETCHED
#define SCALE_FETCHED

#endif
