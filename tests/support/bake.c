#include "tests/support/bake.h"

#include "host/host.h"

static const char *in_graphics(const char *name) {
    return scratch_format("graphics/%s", name);
}

void tree_write_index_list(scratch tree, const char *const *documents) {
    const char *list = "";
    for (; *documents; documents++) {
        list = scratch_format("%s%s\"%s\"", list, *list ? ", " : "", *documents);
    }
    scratch_write(tree, "graphics/graphics-manifests.json",
                  scratch_format("{\"version\": \"2.0\", \"manifests\": [%s]}\n", list));
}

void tree_write_sheets(scratch tree, const char *name, const char *space, const char *members) {
    scratch_write_json(tree, in_graphics(name),
                       "{'$schema': 'sprite-tileset.schema.json',\n"
                       " 'asset_class': 'sprite-tileset', 'version': '2.0', 'namespace': '%s',\n"
                       " 'defaults': {'sprite': {'pivot': {'x': 0, 'y': 1}},\n"
                       "              'tileset': {'pivot': {'x': 0, 'y': 1}}},\n"
                       " %s}\n",
                       space, members);
}

void tree_write_shader(scratch tree, const char *name, const char *space, const char *color) {
    scratch_write(tree, scratch_format("graphics/%s.vert", space),
                  "#version 330 core\n"
                  "layout(location = 0) in vec3 in_Position;\n"
                  "layout(location = 1) in vec2 in_Texcoord;\n"
                  "uniform mat4 u_projection, u_view, u_model;\n"
                  "out vec2 v_uv;\n"
                  "void main() {\n"
                  "    v_uv = in_Texcoord;\n"
                  "    gl_Position = u_projection * u_view * u_model * vec4(in_Position, 1.0);\n"
                  "}\n");
    scratch_write(tree, scratch_format("graphics/%s.frag", space),
                  scratch_format("#version 330 core\n"
                                 "uniform sampler2D u_image;\n"
                                 "in vec2 v_uv;\n"
                                 "out vec4 color;\n"
                                 "void main() { color = %s; }\n",
                                 color));
    scratch_write_json(
        tree, in_graphics(name),
        "{'asset_class': 'shader', 'version': '2.0', 'namespace': '%s',\n"
        " 'programs': [{'name': 'program',\n"
        "   'stages': {'vertex': '%s.vert', 'fragment': '%s.frag'}}],\n"
        " 'materials': [{'name': 'material', 'program': '%s:program',\n"
        "   'vertex_layout': 'position3_uv2', 'topology': 'triangle_strip',\n"
        "   'parameters': [{'key': 'projection', 'type': 'mat4', 'semantic': 'projection'},\n"
        "     {'key': 'view', 'type': 'mat4', 'semantic': 'view'},\n"
        "     {'key': 'model', 'type': 'mat4', 'semantic': 'model'},\n"
        "     {'key': 'image', 'type': 'sampler2d'}],\n"
        "   'sampling': {'image': {'minification': 'nearest', 'magnification': 'nearest',\n"
        "     'mipmaps': 'none', 'anisotropy': 'disabled'}},\n"
        "   'bindings': {'opengl': {'parameters': {'projection': 'u_projection',\n"
        "     'view': 'u_view', 'model': 'u_model', 'image': 'u_image'}}}}]}\n",
        space, space, space, space);
}

void tree_spoil_for_drivers(scratch tree, const char *name) {
    const char *path = scratch_format("graphics/%s", name);
    const char *body = strchr(scratch_read(tree, path, NULL), '\n');
    /* That extension is for Vulkan. */
    scratch_write(
        tree, path,
        scratch_format("#version 330 core\n#extension GL_EXT_debug_printf : require%s", body));
}

scratch tree_sample(void) {
    scratch tree = scratch_new();
    tree_write_index(tree, "fx.json", "world.json");
    tree_write_shader(tree, "fx.json", "fx", "texture(u_image, v_uv)");
    tree_write_sheets(tree, "world.json", "world",
                      "'texture': 'hero.png', 'shader': 'fx:material', 'sprites': {'hero': {\n"
                      "  'animations': {'walk': {'loop': true, 'frames': [\n"
                      "    {'cell': {'index': 0}, 'duration_ms': 100},\n"
                      "    {'cell': {'index': 1}, 'duration_ms': 150}]}},\n"
                      "  " GRID(4, 4, 1, 2) "}}");
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0xFF0000FF);
    return tree;
}

const char *host_target(void) {
    return host_is_es() ? "--target=es" : "--target=gl";
}

const char *tree_bake(scratch tree, const char *output) {
    assert_status(run_manifestc(tree, "build", ".", "-o", output, host_target()), 0);
    return scratch_path(tree, output);
}
