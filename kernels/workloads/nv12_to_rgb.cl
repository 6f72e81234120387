// @summary A video frame's two planes to RGBA: BT.709, limited range, nearest chroma
// @default format nv12
// @source chroma: ceil(width / 2), ceil(height / 2), chroma
// @output width, height, rgba8
// @reads_inside

// From a normalised value to the 8-bit scale. P010 keeps its bits at the top of 16.
#define LEVELS (SOURCE_CHANNEL_BITS == 8 ? 255.0f : 65535.0f / 256)

pixel workload(source src, source_chroma chroma, int2 p)
{
    const float luma = load(src, p).x * (LEVELS / 219) - 16.0f / 219;
    const float2 colour =
        load_chroma(chroma, (int2)(p.x >> 1, p.y >> 1)).xy * (LEVELS / 224) - 128.0f / 224;
    return (float4)(luma, luma, luma, 1.0f) +
           colour.x * (float4)(0.0f, -0.18732427f, 1.8556f, 0.0f) +
           colour.y * (float4)(1.5748f, -0.46812427f, 0.0f, 0.0f);
}
