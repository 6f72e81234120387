// @summary The sum of each 32x32 block, in a seeded order
// @output ceil(width / 32), ceil(height / 32), wide
// @const int index_bits = max(1, ceil(log2(ceil(width / 32) * ceil(height / 32))))
// @reads_inside

// A shuffle of the next power of two, followed until it comes back into range.
INLINE uint shuffled(uint index)
{
    do {
        for (uint round = 0; round < 3; round++) {
            index = (index * 0x9e3779b1U + tl_hash(SEED + round)) & ((1U << index_bits) - 1);
            index ^= index >> ((index_bits + 1) / 2);
        }
    } while (index >= OUTPUT_WIDTH * OUTPUT_HEIGHT);
    return index;
}

pixel workload(source src, int2 p)
{
    const uint tile = shuffled(p.y * OUTPUT_WIDTH + p.x);
    const int left = tile % OUTPUT_WIDTH * 32;
    const int top = tile / OUTPUT_WIDTH * 32;
    const int columns = SOURCE_WIDTH % 32 ? min(32, SOURCE_WIDTH - left) : 32;
    const int rows = SOURCE_HEIGHT % 32 ? min(32, SOURCE_HEIGHT - top) : 32;
    pixel sum = 0;
    for (int y = 0; y < rows; y++) {
        pixel row_sum = 0;
        for (int x = 0; x < columns; x++)
            row_sum += load(src, (int2)(left + x, top + y));
        sum += row_sum;
    }
    return sum;
}
