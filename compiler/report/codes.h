/* Every diagnostic, as X(NAME, severity, "code", "description"). The codes are stable, and
 * docs/diagnostics.md lists the warnings. */
#ifndef COMPILER_REPORT_CODES_H
#define COMPILER_REPORT_CODES_H

/* clang-format off */

#define JSON_CODES(X) \
    X(ENCODING, ERROR, "encoding", "A text file is not UTF-8.") \
    X(JSON_SYNTAX, ERROR, "json-syntax", "A document is not strict JSON.") \
    X(DUPLICATE_KEY, ERROR, "duplicate-key", "An object has the same key twice.") \
    X(UNKNOWN_PROPERTY, ERROR, "unknown-property", "An object has a property that the format does not define.") \
    X(MISSING_PROPERTY, ERROR, "missing-property", "An object lacks a required property.") \
    X(WRONG_TYPE, ERROR, "wrong-type", "A value has the wrong JSON type.") \
    X(INVALID_VALUE, ERROR, "invalid-value", "A value is not one of those allowed.") \
    X(OUT_OF_RANGE, ERROR, "out-of-range", "A number is outside its range.") \
    X(WRONG_LENGTH, ERROR, "wrong-length", "A string, array or map is empty, or has the wrong number of entries.") \
    X(DUPLICATE_VALUE, ERROR, "duplicate-value", "A value that must be unique appears twice.") \
    X(INVALID_NAME, ERROR, "invalid-name", "A name, namespace or ID does not follow its pattern.") \
    X(UNSUPPORTED_VERSION, ERROR, "unsupported-version", "A document's version is neither 2.0 nor 2.0+kiln.") \
    X(NEEDS_KILN_VERSION, ERROR, "needs-kiln-version", "A 2.0 document uses an addition of 2.0+kiln.") \
    X(LIMIT, ERROR, "limit", "The input is past one of Kiln's limits.")

#define PROJECT_CODES(X) \
    X(INVALID_ROOT, ERROR, "invalid-root", "The asset root is not a folder that can be read.") \
    X(NO_INDEX, ERROR, "no-index", "The asset root holds no graphics-manifests.json.") \
    X(INVALID_INDEX, ERROR, "invalid-index", "An index has the wrong name or place, or is listed by another.") \
    X(INVALID_PATH, ERROR, "invalid-path", "A path is not written as the format demands.") \
    X(FILE_NOT_FOUND, ERROR, "file-not-found", "A path names no file.") \
    X(PATH_CASE, ERROR, "path-case", "A path matches a file only in another letter case.") \
    X(UNREADABLE_FILE, ERROR, "unreadable-file", "A file or folder exists, but cannot be read.") \
    X(WRITE_FAILED, ERROR, "write-failed", "An output could not be written.") \
    X(OUT_OF_MEMORY, ERROR, "out-of-memory", "A file needs more memory than the build can get.") \
    X(INVALID_BASE, ERROR, "invalid-base", "A file given with --base is not a catalogue that can be opened.") \
    X(DUPLICATE_ID, ERROR, "duplicate-id", "Two assets have the same ID.") \
    X(HASH_COLLISION, ERROR, "hash-collision", "Two different names have the same 64-bit hash.") \
    X(UNKNOWN_REFERENCE, ERROR, "unknown-reference", "A reference names nothing in the selection.") \
    X(WRONG_KIND, ERROR, "wrong-kind", "A reference names an asset of another kind.") \
    X(CASE_CONFLICT, WARNING, "case-conflict", "Two names in one folder differ only in letter case.")

#define SHEET_CODES(X) \
    X(UNFIT_MATERIAL, ERROR, "unfit-material", "A sheet's material has a layout or topology that cannot draw cells.") \
    X(GRID_OUTSIDE_IMAGE, ERROR, "grid-outside-image", "A grid reaches past the edge of its image.") \
    X(MISPLACED_GRID, ERROR, "misplaced-grid", "A base's grid would pick the wrong cells from the image that replaces its own.") \
    X(OUTGROWN_GRID, WARNING, "outgrown-grid", "An image that replaces a base's has new pixels that no grid covers.") \
    X(OUTSIDE_GRID, ERROR, "outside-grid", "A cell, a view or a profile's clip lies outside the grid.") \
    X(INVALID_AUTOTILE, ERROR, "invalid-autotile", "An autotile's slots, terrains, directions or masks contradict its type.") \
    X(NO_ART_FOUND, WARNING, "no-art-found", "An art document's pattern or folder gives no file.") \
    X(MISSING_SCHEMA, WARNING, "missing-schema", "A sprite and tileset document has no $schema.")

/* Programs, materials and GLSL. */
#define SHADER_CODES(X) \
    X(EMPTY_SOURCE, ERROR, "empty-source", "A GLSL source holds no code.") \
    X(INVALID_INCLUDE, ERROR, "invalid-include", "An #include is malformed, or its path is absolute or leaves the graphics folder.") \
    X(INCLUDE_CYCLE, ERROR, "include-cycle", "A GLSL file includes itself without end.") \
    X(GLSL_COMPILE, ERROR, "glsl-compile", "A stage does not compile.") \
    X(GLSL_LINK, ERROR, "glsl-link", "A program's stages do not link.") \
    X(ES_UNSUPPORTED, ERROR, "es-unsupported", "GLSL uses something that GLES 3.0 or WebGL 2 lacks.") \
    X(ES_TRANSLATION, ERROR, "es-translation", "A program cannot be translated to GLSL ES 3.00.") \
    X(INVALID_STATE, ERROR, "invalid-state", "A material's state contradicts itself.") \
    X(INVALID_PARAMETER, ERROR, "invalid-parameter", "A parameter's type, semantic, default or block contradicts the rest of it.") \
    X(UNKNOWN_PARAMETER, ERROR, "unknown-parameter", "A default, sampling policy, image or binding names no parameter.") \
    X(INVALID_BINDING, ERROR, "invalid-binding", "A parameter has no uniform, or a GLSL name is bound twice.") \
    X(INVALID_RESOURCE, ERROR, "invalid-resource", "A pass's resource declarations repeat, collide or lack the per-object constants.") \
    X(INPUT_MISMATCH, ERROR, "input-mismatch", "A program reads a vertex input that the material's layout does not give.") \
    X(UNIFORM_MISMATCH, ERROR, "uniform-mismatch", "A parameter and its uniform disagree.") \
    X(UNBOUND_UNIFORM, ERROR, "unbound-uniform", "A program uses a uniform or a block that the material does not cover.") \
    X(GLSL_WARNING, WARNING, "glsl-warning", "GLSL needs more than GL 3.3 core guarantees, so some drivers may refuse it.") \
    X(ES_WARNING, WARNING, "es-warning", "GLSL needs more than GLES 3.0 and WebGL 2 guarantee.") \
    X(MISSPELT_PASS, WARNING, "misspelt-pass", "A material has no forward pass, but one with nearly that name.") \
    X(UNUSED_PROGRAM, WARNING, "unused-program", "No material uses a program.") \
    X(LIVE_ONLY, WARNING, "live-only", "A material and its edited GLSL disagree in a way that watch allows, and build refuses.") \
    X(INACTIVE_SAMPLING, WARNING, "inactive-sampling", "A sampling policy is for a sampler that the program does not use.")

/* Images and fonts. */
#define IMAGE_CODES(X) \
    X(INVALID_IMAGE, ERROR, "invalid-image", "An image is damaged, cut short, or of a format or variant that Kiln does not read.") \
    X(CONFLICTING_OPTIONS, ERROR, "conflicting-options", "An image's options contradict each other, or those stated elsewhere.") \
    X(INVALID_CUBE, ERROR, "invalid-cube", "A cube's faces are not squares of one size.") \
    X(INVALID_LAYERS, ERROR, "invalid-layers", "An array's or a volume's layers are not of one size.") \
    X(INVALID_FONT, ERROR, "invalid-font", "A font file cannot be read, or lacks the size or characters asked for.") \
    X(INVALID_TEXT, ERROR, "invalid-text", "A file that a font takes its characters from is not UTF-8.") \
    X(TRANSPARENT_CELL, WARNING, "transparent-cell", "A clip shows a cell with no visible pixel.") \
    X(REPLACES_NOTHING, WARNING, "replaces-nothing", "An unused image is named nearly, but not exactly, as one of a base is.") \
    X(ALPHA_MISMATCH, WARNING, "alpha-mismatch", "An image's alpha kind and its material's blend mode disagree.") \
    X(EMPTY_RANGE, WARNING, "empty-range", "A font has no character in one of its ranges.") \
    X(MISSING_CHARACTER, WARNING, "missing-character", "No face of a font has a character that its text uses.") \
    X(DAMAGED_FONT_TABLE, WARNING, "damaged-font-table", "A font's kerning or shaping is damaged, and some of it is lost.")

#define STYLE_CODES(X) \
    X(INVALID_PASS, ERROR, "invalid-pass", "A style's last pass is scaled, or another pass reads it.") \
    X(PASS_CYCLE, ERROR, "pass-cycle", "A style's passes read each other in a cycle.") \
    X(UNUSED_IN_STYLE, WARNING, "unused-in-style", "A style has a parameter, input, image or pass that nothing uses.")

/* What only the commands report. */
#define COMMAND_CODES(X) \
    X(HEADER_COLLISION, ERROR, "header-collision", "Two names would give the same constant in the --header file.") \
    X(OUTPUT_IS_INPUT, ERROR, "output-is-input", "An output would replace a file that the command reads, or another output.") \
    X(WOULD_OVERWRITE, ERROR, "would-overwrite", "An output would replace a file that is not an earlier output of its kind.")

#define IMPORT_CODES(X) \
    X(XML_SYNTAX, ERROR, "xml-syntax", "A Tiled file is not well-formed XML.") \
    X(UNSUPPORTED_SOURCE, ERROR, "unsupported-source", "A file or folder holds nothing that can be imported.") \
    X(NAME_COLLISION, ERROR, "name-collision", "Two imported things would get the same name or frame number.") \
    X(NOT_CARRIED, WARNING, "not-carried", "A source holds something that the document cannot say.") \
    X(ZERO_PROBABILITY, WARNING, "zero-probability", "A Wang tile or colour has probability 0.") \
    X(IRREGULAR_BLOB, WARNING, "irregular-blob", "A blob set has tiles with a corner but not both sides beside it.") \
    X(SOURCE_MISMATCH, WARNING, "source-mismatch", "A source disagrees with its image, or its tags with its frames.") \
    X(PADDED_FRAMES, WARNING, "padded-frames", "A sprite's frames differ in size or pivot, so they are padded.") \
    X(UNNUMBERED_FRAME, WARNING, "unnumbered-frame", "A loose frame with no number is put before the numbered ones of its name.") \
    X(RENAMED_CLIP, WARNING, "renamed-clip", "Two tags have one name, so the later one's clip gets a number.") \
    X(OUTSIDE_GRAPHICS, WARNING, "outside-graphics", "An imported document, or a scaffolded source, is not below a graphics folder.") \
    X(STALE_SHEET, WARNING, "stale-sheet", "A sheet from an earlier import is no longer used.")

#define REPORT_CODES(X) \
    JSON_CODES(X) \
    PROJECT_CODES(X) \
    SHEET_CODES(X) \
    SHADER_CODES(X) \
    IMAGE_CODES(X) \
    STYLE_CODES(X) \
    COMMAND_CODES(X) \
    IMPORT_CODES(X)

/* clang-format on */

#endif
