// A surface in a buffer, linear or tiled. The host derives SURFACE_INDEX from libtileref's table.

INLINE int OWN(index)(int x, int y)
{
    return SURFACE_INDEX(x, y);
}

#if SURFACE_IS_OUTPUT

INLINE void OWN(store)(SURFACE_TYPE out, int2 p, NAMED(pixel) value)
{
    out[OWN(index)(p.x, p.y)] = OWN(pack)(value);
}

#else

INLINE NAMED(pixel) OWN(fetch)(SURFACE_TYPE src, int x, int y)
{
    return OWN(unpack)(src[OWN(index)(x, y)]);
}

#undef SCALE_FETCHED
#define SCALE_FETCHED OWN(scale)

#endif
