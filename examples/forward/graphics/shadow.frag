#version 330 core

// Only depth is wanted. Glass covers every other texel, which the filter turns into half a shadow.
void main() {
#ifdef FAINT
    if (int(gl_FragCoord.x + gl_FragCoord.y) % 2 == 0) {
        discard;
    }
#endif
}
