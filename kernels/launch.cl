// The kernel around a workload: each work-item computes BLOCK_WIDTH x BLOCK_HEIGHT pixels.
//
// The host repeats this file for each way to cut up the work. A whole block is unrolled, which
// lets the compiler keep it in registers and merge the loads of neighbouring pixels.

kernel void KERNEL_NAME(KERNEL_PARAMETERS)
{
    const int left = (int)get_global_id(0) * BLOCK_WIDTH;
    const int top = (int)get_global_id(1) * BLOCK_HEIGHT;

#if !GRID_IS_EXACT
    if (left > OUTPUT_WIDTH - BLOCK_WIDTH || top > OUTPUT_HEIGHT - BLOCK_HEIGHT) {
#if OUTPUT_WIDTH % BLOCK_WIDTH || OUTPUT_HEIGHT % BLOCK_HEIGHT
        for (int y = top; y < min(top + BLOCK_HEIGHT, OUTPUT_HEIGHT); y++) {
            for (int x = left; x < min(left + BLOCK_WIDTH, OUTPUT_WIDTH); x++)
                tl_store_output(out, (int2)(x, y), workload(SOURCES, (int2)(x, y)));
        }
#endif
        return;
    }
#endif

#pragma unroll
    for (int row = 0; row < BLOCK_HEIGHT; row++) {
#if RUN_LENGTH == 1
#pragma unroll
        for (int column = 0; column < BLOCK_WIDTH; column++) {
            const int2 p = (int2)(left + column, top + row);
            tl_store_output(out, p, workload(SOURCES, p));
        }
#else
        // A run is RUN_LENGTH pixels that lie together and aligned in the output: one vector.
#pragma unroll
        for (int column = 0; column < BLOCK_WIDTH; column += RUN_LENGTH) {
            union {
                tl_word_output words[RUN_LENGTH];
                RUN_VECTOR whole;
            } run;
#pragma unroll
            for (int i = 0; i < RUN_LENGTH; i++)
                run.words[i] =
                    tl_pack_output(workload(SOURCES, (int2)(left + column + i, top + row)));
            global RUN_VECTOR *to =
                (global RUN_VECTOR *)(out + tl_index_output(left + column, top + row));
#if STREAMING && __has_builtin(__builtin_nontemporal_store)
            __builtin_nontemporal_store(run.whole, to);
#else
            *to = run.whole;
#endif
        }
#endif
    }
}
