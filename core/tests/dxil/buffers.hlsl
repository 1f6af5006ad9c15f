// The source of buffers.dxil, compiled by DXC 1.8.2405 with `-T lib_6_6`.
struct Light { float3 direction; bool is_on; double range; };
struct Bits { uint low : 4; uint high : 12; };

cbuffer Frame : register(b0) {
    float time;
    row_major float2x3 warp;
    Light lights[2];
    float weights[3];
    min16float tail;
    Bits bits;
};
cbuffer Placed : register(b1) { float4 late : packoffset(c2); float early : packoffset(c0.y); };
RWStructuredBuffer<Light> shown : register(u0);

LocalRootSignature PerMesh = { "RootConstants(num32BitConstants=1, b0, space=9)" };
TriangleHitGroup Solid = { "", "Shade" };
SubobjectToExportsAssociation Bind = { "PerMesh", "Solid" };
RaytracingPipelineConfig Depth = { 2 };

[shader("raygeneration")]
void Cast() { shown[0].range = time + early; }
