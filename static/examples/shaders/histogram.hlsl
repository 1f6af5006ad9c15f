// dxc -T cs_6_0 -E main
// Counts the texels of an image in 256 bins of brightness.
Texture2D<float3> image : register(t0);
RWByteAddressBuffer bins : register(u0);

[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID) {
    float brightness = saturate(dot(image[texel], float3(0.2126, 0.7152, 0.0722)));
    bins.InterlockedAdd(4 * uint(brightness * 255), 1);
}
