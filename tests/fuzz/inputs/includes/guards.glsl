#version 330 core
#extension GL_GOOGLE_include_directive : require
#define LEVEL(n) (n + 1)
#if LEVEL(FUZZ) > 1 && !defined(OFF)
#include "a.glsl" // a comment
#elif __VERSION__ < 330
#include "absent.glsl"
#else
# /* spread
 out */ include \
 "lib/b.glsl"
#endif
#line 40
#undef A_GLSL
#include "./lib/../a.glsl"
void main() {}
----
#ifndef A_GLSL
#define A_GLSL
#include "lib/b.glsl"
float a;
#endif
----
#pragma once
#include "../a.glsl"
#ifdef GL_ES
#error no
#endif
#include "bands.glsl"
----
#if !defined(BANDS)
#define BANDS
/* #include "a.glsl" */ float bands;
#endif
