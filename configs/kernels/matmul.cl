// A matrix product: the source holds the activations, one row for each input.
//
// @param int columns = 256 from 1 to 16384
// @source weights: columns, width
// @output columns, height, wide
// @default format r32f
// @default size 256x256
// @reads_inside

pixel workload(source activations, source_weights weights, int2 p)
{
    pixel sum = 0;
    for (int k = 0; k < SOURCE_WIDTH; k++)
        sum += load(activations, (int2)(k, p.y)) * load_weights(weights, (int2)(p.x, k));
    return sum;
}
