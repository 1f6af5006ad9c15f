// dxc -T cs_6_6 -E main -Zi -Qembed_debug
// One pass of a Gaussian blur. Each group loads a row of texels into groupshared memory.
#define ROOT "RootConstants(num32BitConstants=4, b0), DescriptorTable(SRV(t0), UAV(u0))"
static const int RADIUS = 2;
static const float WEIGHTS[] = { 0.0625, 0.25, 0.375, 0.25, 0.0625 };

cbuffer Settings : register(b0) { int2 size; int2 direction; };
Texture2D<float4> source : register(t0);
RWTexture2D<unorm float4> blurred : register(u0);
groupshared float3 row[64 + 2 * RADIUS];

float3 fetch(int2 texel) { return source[clamp(texel, 0, size - 1)].rgb; }

[RootSignature(ROOT)]
[numthreads(64, 1, 1)]
void main(uint2 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
    int2 texel = direction.x != 0 ? id.xy : id.yx;
    row[lane] = fetch(texel - RADIUS * direction);
    if (lane < 2 * RADIUS) row[lane + 64] = fetch(texel + (64 - RADIUS) * direction);
    GroupMemoryBarrierWithGroupSync();

    float3 sum = 0;
    [loop] for (int tap = 0; tap <= 2 * RADIUS; tap++) sum += WEIGHTS[tap] * row[lane + tap];
    blurred[texel] = float4(sum, 1);
}
