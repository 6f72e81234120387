// A surface in an image2d_t, read through a sampler.

// A macro, because not every compiler keeps an access qualifier in a typedef.
#define source read_only image2d_t

constant sampler_t NAMED(nearest) = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE
                                    | CLK_FILTER_NEAREST;

INLINE NAMED(pixel) NAMED(load)(read_only image2d_t src, int2 p)
{
#if SURFACE_RAW
    return NAMED(word_of)(read_imageui(src, NAMED(nearest), p));
#elif SURFACE_UINT
    return read_imageui(src, NAMED(nearest), p);
#else
    return read_imagef(src, NAMED(nearest), p);
#endif
}
