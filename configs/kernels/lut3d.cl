// Colour grading through a 3D look-up table. The table's blue slices lie side by side, so two
// bilinear samples make one trilinear look-up.
//
// @param int points = 33 from 2 to 64
// @source table: points * points, points, rgba16f
// @reads_inside
// @float_only

pixel workload(source src, source_table table, int2 p)
{
    const float4 colour = load(src, p);
    const float3 cell = colour.xyz * (float)(points - 1);
    const float slice = fmin((float)(int)cell.z, (float)(points - 2));
    const float2 position = (float2)(slice * points + cell.x, cell.y) + 0.5f;
    const float4 below = sample_table(table, position);
    const float4 above = sample_table(table, position + (float2)(points, 0));
    return (float4)((below + (above - below) * (cell.z - slice)).xyz, colour.w);
}
