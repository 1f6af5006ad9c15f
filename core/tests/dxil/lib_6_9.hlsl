// The source of lib_6_9.ll, compiled by DXC 1.9.2602 with `-T lib_6_9` and stripped of comments.
struct [raypayload] Load { float value : read(caller) : write(caller, miss); };
struct Job { uint size; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

RaytracingAccelerationStructure scene;
RWByteAddressBuffer results;
cbuffer Settings { float2 origin; float reach; float weights[2]; };
groupshared float partial[64];

[shader("raygeneration")]
void cast() {
    RayDesc ray = { float3(origin, 0), 0, float3(0, 0, 1), reach };
    Load load = { weights[1] };
    dx::HitObject hit = dx::HitObject::TraceRay(scene, 0, 255, 0, 1, 0, ray, load);
    dx::MaybeReorderThread(hit, 3, 2);
    Barrier(UAV_MEMORY, REORDER_SCOPE);
    results.Store(0, hit.GetWorldRayOrigin().y + hit.LoadLocalRootTableConstant(8) + load.value);
}

[shader("compute")] [numthreads(8, 1, 1)]
void query(uint index : SV_GroupIndex) {
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> probe;
    partial[index] = probe.Proceed();
    GroupMemoryBarrierWithGroupSync();
    double2 pair = results.Load<double2>(16);
    results.Store(32, fma(pair, pair, pair));
    results.Store(48, partial[7 - index]);
}

[shader("node")] [NodeLaunch("thread")]
void send(NodeOutput<Job> jobs) {
    ThreadNodeOutputRecords<Job> records = jobs.GetThreadNodeOutputRecords(1);
    records.Get().size = 5;
    records.OutputComplete();
}

Factors factors() { Factors all = { 1, 1, 1, 1 }; return all; }
#define HULL(cut) [shader("hull")] [domain("tri")] [partitioning(cut)] [outputtopology("triangle_cw")] \
    [outputcontrolpoints(3)] [patchconstantfunc("factors")]
HULL("integer") void coarse() {}
HULL("pow2") void fine() {}
