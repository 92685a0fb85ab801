// uniform mat4 u_model;
#version 330 core
/* in vec3 in_Position; void main() { */
layout(location = 0) in vec3 in_Position; attribute vec2 in_Texcoord;
#if 0
uniform vec4 u_tint;
#endif
uniform mat4 u_view, u_model;
uniform Look { float u_scale; };
const float ONE = 1.0; vec2 shift = vec2(0, 1e-9);
#define PLACE(p) \
    (u_view * p)
void main(void);
void main() { gl_Position = PLACE(u_model) * vec4(in_Position, ONE); }
----
#version 330
uniform float unused, u_alpha = 1.0; uniform vec4 u_tint; out vec4 c;
void main() { c = u_tint * u_alpha; }
