extern "C" {
#include "compiler/glsl/glslang.h"
}

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <string>
#include <vector>

using namespace glslang;

namespace {

/* What a text without #version is, as for a driver. */
constexpr int DEFAULT_VERSION = 110;

void initialize() {
    static const bool ready = InitializeProcess();
    (void)ready;
}

std::string plain(const TString &text) {
    return {text.data(), text.size()};
}

std::string type_name(const TType &type) {
    if (type.isStruct()) {
        return plain(type.getTypeName());
    }
    if (type.getBasicType() == EbtSampler) {
        return plain(type.getSampler().getString());
    }
    std::string scalar = TType::getBasicString(type.getBasicType());
    std::string prefix = scalar == "float" ? "" : scalar.substr(0, 1);
    if (type.isMatrix()) {
        bool square = type.getMatrixCols() == type.getMatrixRows();
        return prefix + "mat" + std::to_string(type.getMatrixCols()) +
               (square ? "" : "x" + std::to_string(type.getMatrixRows()));
    }
    return type.isVector() ? prefix + "vec" + std::to_string(type.getVectorSize()) : scalar;
}

/* A block is known by its own name, and not by its instance's. */
std::string public_name(const TIntermSymbol &symbol) {
    bool block = symbol.getBasicType() == EbtBlock;
    return plain(block ? symbol.getType().getTypeName() : symbol.getName());
}

/* The storage keeps an input and an output block of one name apart. "" if it is private. */
std::string path_of(const TIntermSymbol &symbol) {
    const TQualifier &qualifier = symbol.getQualifier();
    bool shared = qualifier.isUniformOrBuffer() || qualifier.storage == EvqVaryingIn ||
                  qualifier.storage == EvqVaryingOut;
    return shared ? std::to_string(qualifier.storage) + public_name(symbol) : "";
}

/* The path of an expression such as `light.color`, or "". */
std::string path_of(const TIntermTyped &node) {
    if (const TIntermSymbol *symbol = node.getAsSymbolNode()) {
        return path_of(*symbol);
    }
    const TIntermBinary *access = node.getAsBinaryNode();
    if (!access || access->getOp() != EOpIndexDirectStruct) {
        return "";
    }
    std::string whole = path_of(*access->getLeft());
    int index = access->getRight()->getAsConstantUnion()->getConstArray()[0].getIConst();
    const TType &member = *(*access->getLeft()->getType().getStruct())[size_t(index)].type;
    return whole.empty() ? "" : whole + "." + plain(member.getFieldName());
}

/* Linking has dropped the functions that main cannot reach, so whatever is left is a use. */
class Uses : public TIntermTraverser {
  public:
    const TIntermAggregate *declarations = nullptr;

    /* The first line that uses `variable`, a part of it, or something that it is part of; or 0. */
    uint32_t first_line(std::string variable) const {
        uint32_t first = UINT32_MAX;
        for (auto part = lines.lower_bound(variable + "."), end = lines.lower_bound(variable + "/");
             part != end; ++part) {
            first = std::min(first, part->second);
        }
        for (size_t end = variable.size(); end != std::string::npos; end = variable.rfind('.')) {
            variable.resize(end);
            auto whole = lines.find(variable);
            first = whole == lines.end() ? first : std::min(first, whole->second);
        }
        return first == UINT32_MAX ? 0 : first;
    }

  private:
    std::map<std::string, uint32_t> lines;

    bool note(const TIntermTyped &node) {
        std::string variable = path_of(node);
        if (!variable.empty()) {
            lines.emplace(variable, uint32_t(std::max(node.getLoc().line, 1)));
        }
        return !variable.empty();
    }

    void visitSymbol(TIntermSymbol *node) override {
        note(*node);
    }

    bool visitBinary(TVisit, TIntermBinary *node) override {
        return !note(*node);
    }

    bool visitAggregate(TVisit, TIntermAggregate *node) override {
        declarations = node->getOp() == EOpLinkerObjects ? node : declarations;
        return node != declarations;
    }
};

class Reflection {
  public:
    Reflection(kiln_arena *memory, const TIntermediate &tree)
        : arena(memory), language(tree.getStage()) {
        tree.getTreeRoot()->traverse(&uses);
        if (uses.declarations) {
            for (const TIntermNode *node : uses.declarations->getSequence()) {
                declare(*node->getAsSymbolNode());
            }
        }
    }

    void store(glslang_stage &stage) const {
        auto *copy = arena_new(arena, glsl_symbol, symbols.size());
        std::copy(symbols.begin(), symbols.end(), copy);
        stage.symbols = copy;
        stage.symbol_count = uint32_t(symbols.size());
    }

  private:
    kiln_arena *arena;
    EShLanguage language;
    Uses uses;
    std::vector<glsl_symbol> symbols;

    glsl_symbol &add(glsl_storage storage, const TType &type, const std::string &name,
                     const std::string &path) {
        const TQualifier &qualifier = type.getQualifier();
        /* Kiln packs matrices by column, so the other kind must not pass for one. */
        bool by_row = type.isMatrix() && qualifier.layoutMatrix == ElmRowMajor;
        glsl_symbol symbol = {};
        symbol.storage = storage;
        symbol.name = arena_text(arena, name.c_str());
        symbol.type = arena_text(arena, ((by_row ? "row_major " : "") + type_name(type)).c_str());
        symbol.interpolation = qualifier.flat                 ? "flat"
                               : qualifier.isNonPerspective() ? "noperspective"
                                                              : "smooth";
        symbol.array_size = type.isArray() ? uint32_t(std::max(type.getOuterArraySize(), 1)) : 0;
        symbol.location = qualifier.hasLocation() ? int32_t(qualifier.layoutLocation) : -1;
        if (storage == GLSL_INPUT) {
            symbol.location_count =
                uint32_t(TIntermediate::computeTypeLocationSize(type, language));
        }
        symbol.use_line = uses.first_line(path);
        symbols.push_back(symbol);
        return symbols.back();
    }

    void add_parts(glsl_storage storage, const TType &type, const std::string &name,
                   const std::string &path) {
        if (!type.isStruct() || type.isArray()) {
            add(storage, type, name, path);
            return;
        }
        for (const TTypeLoc &member : *type.getStruct()) {
            std::string suffix = "." + plain(member.type->getFieldName());
            add_parts(storage, *member.type, name + suffix, path + suffix);
        }
    }

    void add_block(const TType &type, const std::string &name, const std::string &path) {
        glsl_symbol &block = add(GLSL_BLOCK, type, name, path);
        /* Rounded up, as GL_UNIFORM_BLOCK_DATA_SIZE is. */
        block.size = (uint32_t(TIntermediate::getBlockSize(type)) + 15) / 16 * 16;
        bool std140 = type.getQualifier().layoutPacking == ElpStd140;
        block.std140 = std140;
        const char *block_name = block.name;
        int index = 0;
        for (const TTypeLoc &member : *type.getStruct()) {
            std::string field = plain(member.type->getFieldName());
            glsl_symbol &symbol =
                add(GLSL_UNIFORM, *member.type, field, std::string(path).append(".").append(field));
            symbol.block = block_name;
            symbol.offset = std140 ? uint32_t(TIntermediate::getOffset(type, index++)) : 0;
        }
    }

    void declare(const TIntermSymbol &symbol) {
        std::string name = public_name(symbol);
        std::string path = path_of(symbol);
        if (path.empty() || name.compare(0, 3, "gl_") == 0) {
            return;
        }
        const TType &type = symbol.getType();
        TStorageQualifier storage = type.getQualifier().storage;
        if (storage == EvqBuffer) {
            add(GLSL_UNIFORM, type, name, path).type = "buffer";
        } else if (storage != EvqUniform) {
            add_parts(storage == EvqVaryingIn ? GLSL_INPUT : GLSL_OUTPUT, type, name, path);
        } else if (type.getBasicType() == EbtBlock && !type.isArray()) {
            add_block(type, name, path);
        } else {
            add_parts(GLSL_UNIFORM, type, name, path);
        }
    }
};

class Includer : public TShader::Includer {
  public:
    Includer(glslang_includer *function, void *argument) : includer(function), user(argument) {
    }

  private:
    glslang_includer *includer;
    void *user;

    IncludeResult *includeLocal(const char *name, const char *, size_t depth) override {
        const char *text = includer(user, name, uint32_t(depth));
        return new IncludeResult(name, text, strlen(text), nullptr);
    }

    void releaseInclude(IncludeResult *result) override {
        delete result;
    }
};

} // namespace

glslang_program glslang_link(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT]) {
    initialize();
    glslang_program result = {};
    TShader shaders[GLSL_STAGE_COUNT] = {TShader(EShLangVertex), TShader(EShLangFragment)};
    TProgram program;
    bool compiled = true;
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        glslang_stage &stage = result.stages[i];
        if (texts[i]) {
            shaders[i].setStrings(&texts[i], 1);
            stage.compiled = shaders[i].parse(GetDefaultResources(), DEFAULT_VERSION, false,
                                              EShMsgCascadingErrors);
        }
        stage.log = arena_text(arena, shaders[i].getInfoLog());
        stage.version = uint32_t(shaders[i].getIntermediate()->getVersion());
        stage.es = shaders[i].getIntermediate()->getProfile() == EEsProfile;
        compiled = compiled && stage.compiled;
        program.addShader(&shaders[i]);
    }
    result.linked = compiled && program.link(EShMsgDefault);
    result.log = arena_text(arena, program.getInfoLog());
    for (int i = 0; compiled && i < GLSL_STAGE_COUNT; i++) {
        if (shaders[i].getIntermediate()->getTreeRoot()) {
            Reflection(arena, *shaders[i].getIntermediate()).store(result.stages[i]);
        }
    }
    return result;
}

void glslang_follow_includes(const char *text, glslang_includer *includer, void *user) {
    initialize();
    TShader shader(EShLangVertex);
    Includer adapter(includer, user);
    std::string output;
    shader.setStrings(&text, 1);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n");
    shader.preprocess(GetDefaultResources(), DEFAULT_VERSION, ENoProfile, false, false,
                      EShMsgCascadingErrors, &output, adapter);
}
