// dxc -T lib_6_8
// A work graph of two nodes: one finds the bright tiles of an image, and the other sums them up.
struct Job { uint2 groups : SV_DispatchGrid; float threshold; };
struct Tile { uint2 corner; };

Texture2D<float> brightness : register(t0);
RWStructuredBuffer<uint> totals : register(u0);

[Shader("node")]
[NodeLaunch("broadcasting")]
[NodeIsProgramEntry]
[NodeMaxDispatchGrid(256, 256, 1)]
[NumThreads(8, 8, 1)]
void FindTiles(uint2 id : SV_DispatchThreadID, DispatchNodeInputRecord<Job> job, [MaxRecords(64)] NodeOutput<Tile> CountTiles) {
    bool isBright = brightness[id * 16] > job.Get().threshold;
    ThreadNodeOutputRecords<Tile> tile = CountTiles.GetThreadNodeOutputRecords(isBright);
    if (isBright) tile.Get().corner = id * 16;
    tile.OutputComplete();
}

[Shader("node")]
[NodeLaunch("coalescing")]
[NumThreads(32, 1, 1)]
void CountTiles(uint lane : SV_GroupIndex, [MaxRecords(32)] GroupNodeInputRecords<Tile> tiles) {
    if (lane < tiles.Count()) InterlockedAdd(totals[tiles[lane].corner.y / 16], 1);
}
