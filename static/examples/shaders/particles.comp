#version 450
// glslang -V particles.comp -o particles.spv
// Moves particles under gravity. The application chooses the size of a workgroup and how much they bounce.
layout(local_size_x = 64, local_size_x_id = 0) in;
layout(constant_id = 1) const float BOUNCE = 0.8;
layout(constant_id = 2) const bool HAS_FLOOR = true;
layout(constant_id = 3) const int STEPS = 4;

struct Particle { vec4 position; vec4 velocity; };
layout(binding = 0) buffer Particles { Particle particles[]; };
const vec4 GRAVITY = vec4(0, -9.81, 0, 0);

void main() {
    Particle particle = particles[gl_GlobalInvocationID.x];
    float tick = 1.0 / float(60 * STEPS);
    for (int step = 0; step < STEPS; step++) {
        particle.velocity += GRAVITY * tick;
        particle.position += particle.velocity * tick;
        if (HAS_FLOOR && particle.position.y < 0) particle.velocity.y = abs(particle.velocity.y) * BOUNCE;
    }
    particles[gl_GlobalInvocationID.x] = particle;
}
