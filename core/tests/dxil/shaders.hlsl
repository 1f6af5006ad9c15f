// The source of the listings beside this file, each compiled by DXC 1.8.2405 with the profile in its name, such as
// `dxc -T vs_6_0 -E vs`, and stripped of comments.
struct Vertex {
    float4 position : SV_Position;
    float2 uv : UV;
    float fog : FOG;
    float bands[2] : BANDS;
    nointerpolation uint id : ID;
};
struct Point { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Payload { float value; uint count; };

#if __SHADER_TARGET_STAGE != __SHADER_STAGE_LIBRARY
Texture2D<float> image : register(t0);
Texture2DMS<float> samples : register(t1);
Buffer<float> table : register(t2);
RWTexture2D<float> picture : register(u0);
RWStructuredBuffer<float> list : register(u1);
SamplerState smooth : register(s0);
SamplerComparisonState nearer : register(s1);
cbuffer Settings : register(b0) { float scale; };
groupshared uint total;

struct Clipped { float4 position : SV_Position; float4 near : SV_ClipDistance0; float3 far : SV_CullDistance0; uint layer : SV_RenderTargetArrayIndex; };
Clipped vs(float x : X, uint index : SV_VertexID) { return (Clipped)(x + index); }

float ps(Vertex v, bool front : SV_IsFrontFace, uint coverage : SV_Coverage, float3 weights : SV_Barycentrics,
         out float depth : SV_Depth, out uint stencil : SV_StencilRef) : SV_Target {
    depth = image.SampleBias(smooth, v.uv, 1, int2(1, 2)) + image.SampleCmp(nearer, v.uv, EvaluateAttributeCentroid(v.fog));
    stencil = GetAttributeAtVertex(v.id, 1) + coverage;
    return image.GatherRed(smooth, v.uv).x + image.CalculateLevelOfDetail(smooth, v.uv) + asin(v.fog) + acos(depth) + log2(depth);
}

[numthreads(8, 8, 1)]
#if __SHADER_TARGET_MINOR >= 8
[WaveSize(16, 64, 32)]
#endif
void cs(uint2 id : SV_DispatchThreadID) {
    uint count, status;
    table.GetDimensions(count);
    InterlockedAdd(total, id.x / count);
    GroupMemoryBarrierWithGroupSync();
    list[list.IncrementCounter()] = picture[id] + table.Load(total, status) * scale;
    picture[id] = CheckAccessFullyMapped(status) ? samples.Load(id, 1) : list[0];
#if __SHADER_TARGET_MINOR >= 8
    Barrier(UAV_MEMORY, DEVICE_SCOPE);
    picture[0..xx] = ddx(scale + id.x);
#endif
}

[maxvertexcount(3)]
void gs(triangle Point corners[3], inout TriangleStream<Point> stream) { stream.Append(corners[2]); }

Factors factors(OutputPatch<Point, 3> patch) { return (Factors)patch[0].position.x; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hs(InputPatch<Point, 3> patch, uint index : SV_OutputControlPointID) { return (Point)patch[index].position.x; }

[domain("tri")]
Point ds(Factors patch, float3 at : SV_DomainLocation, OutputPatch<Point, 3> corners) { return (Point)(at.z * patch.inside); }

struct Face { float shade : SHADE; };
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void ms(uint lane : SV_GroupIndex, in payload Payload load, out vertices Point points[3], out primitives Face faces[1], out indices uint3 corners[1]) {
    SetMeshOutputCounts(3, 1);
    points[lane] = (Point)load.value;
    faces[0].shade = 1;
    corners[0] = uint3(0, 1, 2);
}

[numthreads(1, 1, 1)]
void as() { Payload load = { 1, 2 }; DispatchMesh(1, 1, 1, load); }
#else
RaytracingAccelerationStructure scene : register(t0);
RWBuffer<uint> counts : register(u0);

[shader("closesthit")]
void bounce(inout Payload load, BuiltInTriangleIntersectionAttributes hit) { TraceRay(scene, 0, 1, 0, 1, 0, (RayDesc)1, load); }

[noinline] float slope(float x) { return ddx(x); }
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(4, 1, 1)]
void spread(uint id : SV_DispatchThreadID, DispatchNodeInputRecord<Payload> job) { counts[id] = slope(job.Get().value); }
#endif
