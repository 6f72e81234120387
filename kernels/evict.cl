// Makes the caches cold by reading a large buffer. Reading leaves no dirty lines behind, whose
// write-back would be charged to the timed kernel.

// Noise, since a GPU would compress flat data and an OS would share its pages.
kernel void fill_with_noise(global uint *words)
{
    words[get_global_id(0)] = tl_hash((uint)get_global_id(0)) | 1;
}

// Every word is odd, so the store never happens, but the compiler cannot know that.
kernel void read_all(global uint16 *lines)
{
    const uint16 line = lines[get_global_id(0)];
    const uint8 eight = line.lo & line.hi;
    const uint4 four = eight.lo & eight.hi;
    if ((four.x & four.y & four.z & four.w) == 0)
        lines[get_global_id(0)].s0 = 1;
}
