// dxc -T lib_6_3
// The smallest useful ray tracer: triangles coloured by their barycentrics, against a sky.
struct Payload { float3 colour; float distance; };

RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> picture : register(u0);
cbuffer Camera : register(b0) { float3 eye; float zoom; };

[shader("raygeneration")]
void CastRay() {
    float2 screen = (DispatchRaysIndex().xy + 0.5) / DispatchRaysDimensions().xy * 2 - 1;
    RayDesc ray = { eye, 0.01, normalize(float3(screen.x, -screen.y, zoom)), 1000 };
    Payload payload = (Payload)0;
    TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, ray, payload);
    picture[DispatchRaysIndex().xy] = float4(payload.colour, payload.distance);
}

[shader("closesthit")]
void Shade(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    payload.colour = float3(hit.barycentrics, 1 - hit.barycentrics.x - hit.barycentrics.y);
    payload.distance = RayTCurrent();
}

[shader("miss")]
void Sky(inout Payload payload) {
    payload.colour = lerp(float3(0.9, 0.9, 1), float3(0.2, 0.4, 0.9), saturate(WorldRayDirection().y));
}
