// Converts between a surface's stored `word` and the `pixel` that a workload sees.
//
// The host repeats this file, and an accessor from storage/, for each surface. Before each it
// defines the SURFACE_ macros, NAMED(), which gives a name that surface's suffix, and OWN(), which
// also makes it private.

#undef LANES
#undef WIDEN
#undef NARROW
#undef CONVERT_LANES
#if SURFACE_CHANNELS == 1
#define LANES(type) type
#define WIDEN(type, v) (type##4)(v, 0, 0, 1)
#define NARROW(v) (v).x
#define CONVERT_LANES(type, v) (type)(v)
#elif SURFACE_CHANNELS == 2
#define LANES(type) PASTE(type, 2)
#define WIDEN(type, v) (type##4)(v, 0, 1)
#define NARROW(v) (v).xy
#define CONVERT_LANES(type, v) CONVERT(LANES(type), v)
#else
#define LANES(type) PASTE(type, 4)
#define WIDEN(type, v) (v)
#define NARROW(v) (v)
#define CONVERT_LANES(type, v) CONVERT(LANES(type), v)
#endif

typedef SURFACE_WORD OWN(word);

INLINE uint4 OWN(codes_of)(OWN(word) stored)
{
    return WIDEN(uint, CONVERT_LANES(uint, LANES(PASTE(as_, SURFACE_CHANNEL))(stored)));
}

INLINE OWN(word) OWN(word_of)(uint4 codes)
{
    return PASTE(as_, SURFACE_WORD)(CONVERT_LANES(SURFACE_CHANNEL, NARROW(codes)));
}

#if SURFACE_RAW
typedef OWN(word) NAMED(pixel);
#elif SURFACE_UINT
typedef uint4 NAMED(pixel);
#else
typedef float4 NAMED(pixel);
#endif

// A normalised pixel comes out in steps, so that a filter can scale once and not for each tap.
INLINE NAMED(pixel) OWN(unpack)(OWN(word) stored)
{
#if SURFACE_RAW
    return stored;
#elif SURFACE_UINT
    return OWN(codes_of)(stored);
#elif SURFACE_UNORM
    const LANES(float) steps = CONVERT_LANES(float, LANES(PASTE(as_, SURFACE_CHANNEL))(stored));
    return WIDEN(float, steps);
#elif SURFACE_HALF
    return WIDEN(float, LANES(vload_half)(0, (const half *)&stored));
#else
    return WIDEN(float, LANES(as_float)(stored));
#endif
}

INLINE NAMED(pixel) OWN(scale)(NAMED(pixel) unpacked)
{
#if SURFACE_UNORM && !SURFACE_RAW
    return WIDEN(float, NARROW(unpacked) * (1.0f / SURFACE_LARGEST_CODE));
#else
    return unpacked;
#endif
}

INLINE OWN(word) OWN(pack)(NAMED(pixel) value)
{
#if SURFACE_RAW
    return value;
#elif SURFACE_UINT
    return OWN(word_of)(value);
#elif SURFACE_UNORM
    // convert_uchar4_sat_rte does the same, but is a slow library call on CPU devices.
    LANES(float) steps = NARROW(value) * SURFACE_LARGEST_CODE + 0.5f;
    steps = steps > 0.0f ? steps : 0.0f;
    steps = steps < (float)SURFACE_LARGEST_CODE ? steps : (float)SURFACE_LARGEST_CODE;
    return PASTE(as_, SURFACE_WORD)(CONVERT_LANES(SURFACE_CHANNEL, CONVERT_LANES(int, steps)));
#elif SURFACE_HALF
    OWN(word) stored;
    LANES(vstore_half)(NARROW(value), 0, (half *)&stored);
    return stored;
#else
    return PASTE(as_, SURFACE_WORD)(NARROW(value));
#endif
}

// The same conversions for images, where the hardware does them. READ_IMAGE takes its
// arguments in parentheses, since OpenCL C has no variadic macros.
#undef READ_IMAGE
#undef WRITE_IMAGE
#if SURFACE_RAW
#define READ_IMAGE(arguments) OWN(word_of)(read_imageui arguments)
#define WRITE_IMAGE(image, at, value) write_imageui(image, at, OWN(codes_of)(value))
#elif SURFACE_UINT
#define READ_IMAGE(arguments) read_imageui arguments
#define WRITE_IMAGE write_imageui
#else
#define READ_IMAGE(arguments) read_imagef arguments
#define WRITE_IMAGE write_imagef
#endif
