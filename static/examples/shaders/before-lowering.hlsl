// clang -cc1 -triple dxil-pc-shadermodel6.6-compute -hlsl-entry main -O2 -emit-llvm
RWBuffer<float> values : register(u0);

[numthreads(8, 4, 1)]
[WaveSize(32)]
void main(unsigned id : SV_DispatchThreadID) {
    values[id] *= 0.5;
}
