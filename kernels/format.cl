// Converts between a surface's stored `word` and the `pixel` that a workload sees.
//
// The host repeats this file, and an accessor from storage/, for each surface. Before each it
// defines NAMED(), which gives that surface's names their suffix, and the SURFACE_ macros.

#undef LANES
#undef WIDEN
#undef NARROW
#if SURFACE_CHANNELS == 1
#define LANES(type) type
#define WIDEN(type, v) (type##4)(v, 0, 0, 1)
#define NARROW(v) (v).x
#elif SURFACE_CHANNELS == 2
#define LANES(type) PASTE(type, 2)
#define WIDEN(type, v) (type##4)(v, 0, 1)
#define NARROW(v) (v).xy
#else
#define LANES(type) PASTE(type, 4)
#define WIDEN(type, v) (v)
#define NARROW(v) (v)
#endif

typedef SURFACE_WORD NAMED(word);

INLINE uint4 NAMED(codes_of)(NAMED(word) stored)
{
    return WIDEN(uint, LANES(convert_uint)(LANES(PASTE(as_, SURFACE_CHANNEL))(stored)));
}

INLINE NAMED(word) NAMED(word_of)(uint4 codes)
{
    return PASTE(as_, SURFACE_WORD)(LANES(PASTE(convert_, SURFACE_CHANNEL))(NARROW(codes)));
}

#if SURFACE_RAW
typedef NAMED(word) NAMED(pixel);
#elif SURFACE_UINT
typedef uint4 NAMED(pixel);
#else
typedef float4 NAMED(pixel);
#endif

INLINE NAMED(pixel) NAMED(unpack)(NAMED(word) stored)
{
#if SURFACE_RAW
    return stored;
#elif SURFACE_UINT
    return NAMED(codes_of)(stored);
#elif SURFACE_UNORM
    const LANES(float) steps = LANES(convert_float)(LANES(PASTE(as_, SURFACE_CHANNEL))(stored));
    return WIDEN(float, steps *(1.0f / SURFACE_LARGEST_CODE));
#elif SURFACE_HALF
    return WIDEN(float, LANES(vload_half)(0, (const half *)&stored));
#else
    return WIDEN(float, LANES(as_float)(stored));
#endif
}

INLINE NAMED(word) NAMED(pack)(NAMED(pixel) value)
{
#if SURFACE_RAW
    return value;
#elif SURFACE_UINT
    return NAMED(word_of)(value);
#elif SURFACE_UNORM
    // convert_uchar4_sat_rte does the same, but is a slow library call on CPU devices.
    LANES(float) steps = NARROW(value) * SURFACE_LARGEST_CODE + 0.5f;
    steps = steps > 0.0f ? steps : 0.0f;
    steps = steps < (float)SURFACE_LARGEST_CODE ? steps : (float)SURFACE_LARGEST_CODE;
    return PASTE(as_,
                 SURFACE_WORD)(LANES(PASTE(convert_, SURFACE_CHANNEL))(LANES(convert_int)(steps)));
#elif SURFACE_HALF
    NAMED(word) stored;
    LANES(vstore_half)(NARROW(value), 0, (half *)&stored);
    return stored;
#else
    return PASTE(as_, SURFACE_WORD)(NARROW(value));
#endif
}
