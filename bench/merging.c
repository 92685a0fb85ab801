/* The ways to give a merged program its per-sprite data, written by hand with the same 64 bytes for
 * each sprite. It has no ratio: it shows why Kiln uses a buffer texture. */
#include "bench/support/swarm.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 10000, /* sprites in one draw */
};

#define HEAD                                                                                       \
    "#version 330 core\n"                                                                          \
    "uniform mat4 projection, view;\n"                                                             \
    "out vec2 uv;\n"

#define ATTRIBUTES                                                                                 \
    "layout(location = 0) in vec4 linear;\n"                                                       \
    "layout(location = 1) in vec4 origin;\n"                                                       \
    "layout(location = 2) in vec4 edges;\n"                                                        \
    "layout(location = 3) in vec4 uvs;\n"                                                          \
    "void main() {\n"

#define FETCHES                                                                                    \
    "uniform samplerBuffer sprites;\n"                                                             \
    "void main() {\n"                                                                              \
    "    int at = gl_VertexID & ~3;\n"                                                             \
    "    vec4 linear = texelFetch(sprites, at), origin = texelFetch(sprites, at + 1);\n"           \
    "    vec4 edges = texelFetch(sprites, at + 2), uvs = texelFetch(sprites, at + 3);\n"

#define TAIL                                                                                       \
    "    bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID & 2);\n"                                   \
    "    mat4 model = mat4(linear.xy, 0, 0, linear.zw, 0, 0, 0, 0, 1, 0, origin.xyz, 1);\n"        \
    "    vec3 position = vec3(mix(edges.xy, edges.zw, far), 0);\n"                                 \
    "    uv = mix(uvs.xy, uvs.zw, far);\n"                                                         \
    "    gl_Position = projection * view * model * vec4(position * origin.w, 1);\n"                \
    "}\n"

typedef enum method {
    PER_INSTANCE,
    PER_VERTEX,
    BUFFER_TEXTURE,
} method;

typedef struct candidate {
    method method;
    by_hand gl;
    float (*records)[16];
} candidate;

static void describe_data(const GladGLContext *gl, const candidate *self) {
    for (GLuint i = 0; self->method != BUFFER_TEXTURE && i < 4; i++) {
        gl->VertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, sizeof self->records[0],
                                (void *)(i * sizeof(float[4])));
        gl->VertexAttribDivisor(i, self->method == PER_INSTANCE);
        gl->EnableVertexAttribArray(i);
    }
    if (self->method == BUFFER_TEXTURE) {
        GLuint texture = 0;
        gl->GenTextures(1, &texture);
        gl->ActiveTexture(GL_TEXTURE1);
        gl->BindTexture(GL_TEXTURE_BUFFER, texture);
        gl->TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, self->gl.buffer);
        gl->ActiveTexture(GL_TEXTURE0);
        gl->Uniform1i(gl->GetUniformLocation(self->gl.program, "sprites"), 1);
    }
}

static candidate create(const swarm *scene, method how) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    static uint16_t indices[BATCH * 6];
    const GladGLContext *gl = &scene->gl;
    const char *vertex = how == BUFFER_TEXTURE ? HEAD FETCHES TAIL : HEAD ATTRIBUTES TAIL;
    candidate self = {how, by_hand_create(scene, vertex, swarm_fragment),
                      must(calloc(BATCH * 4, sizeof self.records[0]))};
    describe_data(gl, &self);
    for (size_t i = 0; i < KILN_COUNT(indices); i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    GLuint buffer = 0;
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return self;
}

static void run(void *user) {
    const candidate *self = user;
    const GladGLContext *gl = &self->gl.swarm->gl;
    size_t copies = self->method == PER_VERTEX ? 4 : 1;
    const float step = 1.0f / SHEET_COLUMNS;
    by_hand_bind(&self->gl);
    for (const mote *batch = self->gl.swarm->motes; batch < self->gl.swarm->motes + SWARM_COUNT;
         batch += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            uint32_t row = batch[i].cell / SHEET_COLUMNS;
            float u = (float)(batch[i].cell % SHEET_COLUMNS) * step;
            float v = (float)row * step;
            const float record[4][4] = {{1, 0, 0, 1},
                                        {batch[i].x, batch[i].y, 0, 1},
                                        {0, 0, CELL_SIDE, CELL_SIDE},
                                        {u, v + step, u + step, v}};
            for (size_t copy = 0; copy < copies; copy++) {
                memcpy(self->records[i * copies + copy], record, sizeof record);
            }
        }
        gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(BATCH * copies * sizeof self->records[0]),
                       self->records, GL_STREAM_DRAW);
        if (self->method == PER_INSTANCE) {
            gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, BATCH);
        } else {
            gl->DrawRangeElements(GL_TRIANGLES, 0, BATCH * 4 - 1, BATCH * 6, GL_UNSIGNED_SHORT,
                                  NULL);
        }
    }
    gl->Finish();
}

static void begin(void *user) {
    swarm_clear(((const candidate *)user)->gl.swarm);
}

int main(void) {
    swarm *scene = swarm_open();
    candidate candidates[] = {create(scene, PER_INSTANCE), create(scene, PER_VERTEX),
                              create(scene, BUFFER_TEXTURE)};
    contender runners[] = {
        {"instance attributes", run, begin, .user = &candidates[0]},
        {"attributes repeated for each vertex", run, begin, .user = &candidates[1]},
        {"a buffer texture, read by gl_VertexID", run, begin, .user = &candidates[2]},
    };
    swarm_compare(scene, runners, KILN_COUNT(runners));
    scene->discard = true;
    bench_race(runners, KILN_COUNT(runners), 31);
    printf("ways to merge %d sprites, with the rasteriser discarded\n", SWARM_COUNT);
    swarm_print(runners, KILN_COUNT(runners));
    return 0;
}
