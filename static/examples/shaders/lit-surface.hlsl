// dxc -T ps_6_0 -E main
// A textured surface under one light that casts shadows. Its inputs share registers.
struct Surface {
    float4 position : SV_Position;
    float3 normal : NORMAL;
    float fog : FOG;
    float2 uv : TEXCOORD0;
    float2 shadowUv : TEXCOORD1;
    centroid float shadowDepth : DEPTH;
    nointerpolation uint material : MATERIAL;
    bool isFront : SV_IsFrontFace;
};

cbuffer Light : register(b0) { float3 toLight; float ambient; float3 fogColour; };
Texture2D<float4> albedo[8] : register(t0, space1);
Texture2D<float> shadowMap : register(t0);
SamplerState trilinear : register(s0);
SamplerComparisonState nearer : register(s1);

float4 main(Surface surface) : SV_Target {
    float4 colour = albedo[NonUniformResourceIndex(surface.material)].Sample(trilinear, surface.uv);
    float3 normal = normalize(surface.isFront ? surface.normal : -surface.normal);
    float lit = saturate(dot(normal, toLight)) * shadowMap.SampleCmpLevelZero(nearer, surface.shadowUv, surface.shadowDepth);
    return float4(lerp(colour.rgb * (ambient + lit), fogColour, surface.fog), colour.a);
}
