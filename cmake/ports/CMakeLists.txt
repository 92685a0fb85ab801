# The libraries that Kiln links, as static archives: see scripts/build-for. Each is compiled
# from a list of its files, which leaves out what Kiln does not use and spares a configure script.
cmake_minimum_required(VERSION 3.21...3.31)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(KilnPorts LANGUAGES C CXX)
include(KilnPort.cmake)

# ---- The libraries' -----------------------------------------------------------------------------

kiln_port(liblz4 liblz4-dev HEADERS lz4.h DEBIAN lz4 ARCHIVE lz4 SOURCES lib/lz4.c)
kiln_port(libzstd libzstd-dev HEADERS zstd*.h DEBIAN zstd
  ARCHIVE zstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c
  OPTIONS -DZSTD_DISABLE_ASM -DZSTD_TRACE=0)
kiln_port(libxxhash libxxhash-dev HEADERS xxhash.h)
kiln_port(cglm libcglm-dev HEADERS cglm)

# As HarfBuzz's own build has it, which needs no C++ library.
set(harfbuzz -fno-exceptions -fno-rtti -fno-threadsafe-statics -DHB_NO_MMAP)
if(EMSCRIPTEN)
  list(APPEND harfbuzz -DHB_NO_MT)
elseif(NOT WIN32)
  list(APPEND harfbuzz -DHAVE_PTHREAD)
endif()
kiln_port(harfbuzz libharfbuzz-dev HEADERS harfbuzz/hb*.h
  ARCHIVE harfbuzz SOURCES src/harfbuzz.cc OPTIONS ${harfbuzz})
# From source on Linux too, since a release carries the source of what it has under the LGPL.
kiln_port(fribidi libfribidi-dev HEADERS fribidi/*.h
  ARCHIVE fribidi SOURCES lib/fribidi*.c EXCEPT "fribidi-char-sets.*|fribidi-deprecated"
  OPTIONS -DHAVE_STDLIB_H -DHAVE_STRING_H -DHAVE_STRINGIZE -DSTDC_HEADERS)
# Debian 12's is of 2013, and Debian 13's has the same calls.
kiln_port(libunibreak libunibreak-dev HEADERS linebreak.h
  ARCHIVE unibreak RELEASE trixie SOURCES src/linebreak.c src/linebreakdata.c src/linebreakdef.c
  src/eastasianwidthdef.c src/unibreak*.c)

kiln_port(glad python3-glad) # for its notice alone

if(EMSCRIPTEN)
  return()
endif()

# ---- The programs' ------------------------------------------------------------------------------

kiln_port(libcjson libcjson-dev HEADERS cjson/cJSON.h
  ARCHIVE cjson SOURCES cJSON.c OPTIONS -DENABLE_LOCALES CFLAGS -DCJSON_HIDE_SYMBOLS)
kiln_port(stb libstb-dev HEADERS stb/stb_image.h stb/stb_image_write.h stb/stb_rect_pack.h
  ARCHIVE stb SOURCES stb_rect_pack.h OPTIONS -DSTB_RECT_PACK_IMPLEMENTATION)
kiln_port(zlib zlib1g-dev HEADERS zlib.h zconf.h DEBIAN z)
kiln_port(libdeflate libdeflate-dev HEADERS libdeflate.h DEBIAN deflate
  ARCHIVE deflate SOURCES lib/*32.c lib/*_decompress.c lib/utils.c lib/x86/*.c INCLUDES .)
kiln_port(libutf8proc libutf8proc-dev HEADERS utf8proc.h DEBIAN utf8proc
  ARCHIVE utf8proc SOURCES utf8proc.c CFLAGS -DUTF8PROC_STATIC)

file(CONFIGURE OUTPUT include/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
]])
kiln_port(expat libexpat1-dev HEADERS expat*.h DEBIAN expat
  ARCHIVE expat SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c)

# The decoder alone. jsimd_none.c gives the pixels that the assembly does.
file(CONFIGURE OUTPUT include/jconfigint.h CONTENT [[
#define BUILD ""
#define FALLTHROUGH
#define INLINE inline __attribute__((always_inline))
#define PACKAGE_NAME "libjpeg-turbo"
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define THREAD_LOCAL __thread
#define VERSION ""
]])
file(CONFIGURE OUTPUT include/jversion.h CONTENT [[
#define JCOPYRIGHT_SHORT ""
#define JVERSION ""
]])
kiln_port(libjpeg libjpeg62-turbo-dev HEADERS jerror.h jmorecfg.h jpeglib.h *-linux-gnu/jconfig.h
  DEBIAN jpeg
  ARCHIVE jpeg SOURCES jd*.c jidct*.c jmem*.c jquant*.c jaricom.c jcomapi.c jerror.c jsimd_none.c
  jutils.c EXCEPT "jd(col|mrg)(565|ext)|jdatadst.*|jdatasrc-tj")

# The reader of BMP files alone.
kiln_port(gdlib libgd-dev HEADERS gd.h gd_io.h gdfx.h DEBIAN gd
  ARCHIVE gd SOURCES src/gd.c src/gd_bmp.c src/gd_color.c src/gd_io.c src/gd_io_dp.c
  src/gd_io_file.c src/gd_security.c src/gdhelpers.c src/gdtables.c
  OPTIONS -DHAVE_STDINT_H CFLAGS -DBGDWIN32 -DNONDLL)

# With what Debian's FreeType has: PNG for colour emoji, and zlib and Brotli for WOFF.
kiln_port(libpng libpng-dev HEADERS libpng16/*.h DEBIAN png16 REQUIRES zlib
  ARCHIVE png16 SOURCES png*.c EXCEPT pngtest
  OPTIONS -DPNG_INTEL_SSE_OPT=0)
kiln_port(libbrotlidec libbrotli-dev HEADERS brotli DEBIAN brotlidec brotlicommon
  ARCHIVE brotlidec SOURCES c/common/*.c c/dec/*.c)
set(modules autofit/autofit bdf/bdf cff/cff cid/type1cid gzip/ftgzip lzw/ftlzw pcf/pcf pfr/pfr
  psaux/psaux pshinter/pshinter psnames/psnames raster/raster sdf/sdf sfnt/sfnt smooth/smooth
  svg/svg truetype/truetype type1/type1 type42/type42 winfonts/winfnt base/ftbase base/ftbbox
  base/ftbdf base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
  base/ftsystem base/ftwinfnt)
list(TRANSFORM modules REPLACE ".+" "src/\\0.c")
kiln_port(freetype2 libfreetype-dev HEADERS freetype2/* DEBIAN freetype
  REQUIRES libpng libbrotlidec zlib
  ARCHIVE freetype SOURCES ${modules} INCLUDES include
  OPTIONS -DFT2_BUILD_LIBRARY -DFT_CONFIG_OPTION_SYSTEM_ZLIB -DFT_CONFIG_OPTION_USE_PNG
  -DFT_CONFIG_OPTION_USE_BROTLI)
kiln_port(harfbuzz-subset libharfbuzz-dev REQUIRES harfbuzz
  ARCHIVE harfbuzz-subset SOURCES src/hb-subset*.cc src/graph/gsubgpos-context.cc UNITY 20
  OPTIONS ${harfbuzz})

kiln_port(spirv-cross-c-shared libspirv-cross-c-shared-dev HEADERS spirv_cross/*.h LIBS -lstdc++
  DEBIAN spirv-cross-c spirv-cross-cpp spirv-cross-hlsl spirv-cross-msl spirv-cross-reflect
  spirv-cross-glsl spirv-cross-core
  ARCHIVE spirv-cross SOURCES spirv_cfg.cpp spirv_cross*.cpp spirv_parser.cpp spirv_glsl.cpp
  EXCEPT spirv_cross_util UNITY 5 OPTIONS -DSPIRV_CROSS_C_API_GLSL=1)
kiln_port(glslang glslang-dev HEADERS glslang
  DEBIAN glslang-default-resource-limits SPIRV glslang MachineIndependent OGLCompiler
  GenericCodeGen OSDependent
  ARCHIVE glslang SOURCES glslang/CInterface/*.cpp glslang/GenericCodeGen/*.cpp
  glslang/MachineIndependent/*.cpp glslang/MachineIndependent/preprocessor/*.cpp
  glslang/OSDependent/Windows/ossource.cpp OGLCompilersDLL/*.cpp SPIRV/*.cpp SPIRV/CInterface/*.cpp
  StandAlone/ResourceLimits.cpp StandAlone/resource_limits_c.cpp EXCEPT SPVRemapper
  INCLUDES . UNITY 12 OPTIONS -DENABLE_OPT=0 -DGLSLANG_OSINCLUDE_WIN32)

set(glfw context egl_context init input monitor osmesa_context vulkan window)
if(WIN32)
  list(APPEND glfw wgl_context win32_*)
  set(platform OPTIONS -D_GLFW_WIN32 -DUNICODE LIBS -lgdi32)
  # For their notices alone: MinGW's C library, and GCC's for C++.
  kiln_port(mingw-w64 mingw-w64-common)
  kiln_port(libstdc++ gcc-mingw-w64-base)
else()
  list(APPEND glfw glx_context linux_joystick posix_* x11_* xkb_unicode)
  set(platform OPTIONS -D_GLFW_X11 LIBS -lX11)
  # Debian's glslang needs the first. With the second in the prefix, -lstdc++ is static.
  kiln_port(SPIRV-Tools spirv-tools DEBIAN SPIRV-Tools-opt SPIRV-Tools)
  kiln_port(libstdc++ libstdc++-12-dev DEBIAN stdc++)
  add_library(older_glibc STATIC older_glibc.c)
  target_compile_options(older_glibc PRIVATE -O2 -D_GNU_SOURCE)
endif()
list(TRANSFORM glfw REPLACE ".+" "src/\\0.c")
kiln_port(glfw3 libglfw3-dev HEADERS GLFW ARCHIVE glfw3 SOURCES ${glfw} ${platform})
