#version 450

layout(push_constant) uniform View {
    ivec2 eye;
    int view_size;
};

layout(location = 0) in ivec3 square; // x, y, size
layout(location = 1) in vec4 rgba;
layout(location = 0) flat out vec4 color;

void main() {
    ivec2 corner = square.xy + square.z * ivec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(2.0 * vec2(corner - eye) / float(view_size) - 1.0, 0.0, 1.0);
    color = rgba;
}
