# make            libraries, programs and examples, optimised, under build/
# make deps       install the Debian packages; other goals may follow: make deps demo
# make demo       bake examples/assets and show it
# make install    and uninstall; take PREFIX and DESTDIR, as docs/installing.md describes
# make dist       write build/kiln-VERSION.tar.gz
# make test       run the tests; ONLY=runtime/draw picks by path, SANITIZE=address,undefined
#                 or SANITIZE=thread builds apart and runs under sanitizers
# make lint       formatting, clang-tidy, strict warnings, headers, include direction; takes ONLY
# make format     apply clang-format; takes ONLY
# make abi        write runtime/abi.txt, after a change to the public functions or structs
# make windows    compile the runtime with MinGW, under strict warnings
# make fuzz       a short seeded pass of each fuzz target; DURATION=600 searches that long; takes ONLY
# make bench      run the benchmarks and write build/bench.json; ART=DIR uses real art; takes ONLY

.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
MAKEFLAGS += --no-print-directory
# For a make within this one. A bare -j would start every test at once, and starve those that wait.
JOBS = $(if $(filter -j,$(MAKEFLAGS)),-j$(shell nproc))

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# The rules below ask pkg-config as they are read, so the other goals get a fresh make.
AFTER_DEPS := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(AFTER_DEPS)
deps:
	@scripts/packages install
	$(if $(AFTER_DEPS),@$(MAKE) $(JOBS) $(AFTER_DEPS))
$(AFTER_DEPS): deps
	@:

else

.PHONY: all demo install uninstall dist abi windows test bench-programs bench fuzz lint format clean
all:

# ---- Tools and flags ----------------------------------------------------------------------------

VERSION := $(shell sed -n 's/.*define KILN_VERSION "\(.*\)"/\1/p' runtime/include/kiln/core.h)
# Raise it when a line of runtime/abi.txt changes or goes.
SOVERSION := 0

comma := ,
BUILD := build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
OPTIMISE := $(if $(SANITIZE),-O1 -g1,-O2 -g)
CFLAGS ?= $(OPTIMISE)
CXXFLAGS ?= $(OPTIMISE)
# glad and jsonschema are modules of Debian's Python, which may not be the first on PATH.
export PYTHON ?= /usr/bin/python3

pkg = $(strip $(shell pkg-config $(1) 2>/dev/null || true))
sources = $(sort $(shell find $(1) -name '*.c' -o -name '*.cpp' 2>/dev/null))
objects = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))
only = $(if $(ONLY),$(foreach path,$(1),$(if $(strip \
    $(foreach part,$(ONLY),$(findstring $(part),$(path)))),$(path))),$(1))
# V=1 shows whole commands.
say = $(if $(V),,@printf '  %-5s %s\n' $(1) $(2);) mkdir -p $(@D);

MODULES := spirv-cross-c-shared harfbuzz libutf8proc libcjson stb zlib freetype2 expat libxxhash liblz4 cglm glfw3 egl cmocka sdl2
INCLUDES := -I. -Iruntime/include -isystem $(BUILD)/glad/include \
    $(patsubst -I%,-isystem %,$(foreach module,$(MODULES),$(call pkg,--cflags-only-I $(module))))
DEFINES := -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DBUILD_DIR='"$(BUILD)"'
WARNINGS := -Wall -Wextra -Wvla
STRICT := $(WARNINGS) -Wconversion -Wpedantic -Werror
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
COMMON := $(INCLUDES) $(DEFINES) $(CPPFLAGS) -pthread -fPIC -fno-semantic-interposition $(SANITIZERS)

GLSLANG_LIBS ?= $(call pkg,--libs glslang spirv) -lglslang-default-resource-limits -lstdc++
RUNTIME_LIBS := $(call pkg,--libs liblz4) -lm -pthread
COMPILER_LIBS := $(call pkg,--libs libcjson stb zlib freetype2 expat harfbuzz libutf8proc \
    spirv-cross-c-shared) $(GLSLANG_LIBS)
HOST_LIBS := $(call pkg,--libs glfw3 egl stb)

# glslang is built without RTTI.
compile = $(if $(filter %.cpp,$<),$(CXX) -std=c++17 -fno-rtti $(CXXFLAGS),$(CC) -std=c11 $(CFLAGS)) $(COMMON)
link = $(call say,LINK,$@) $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed \
    -o $@ $(filter %.o,$^) $(filter %.a,$^) $(1) $(RUNTIME_LIBS)

# ---- Objects and libraries ----------------------------------------------------------------------

GLAD := $(BUILD)/glad/include/glad/gl.h
GL_EXTENSIONS := GL_EXT_texture_filter_anisotropic,GL_ARB_texture_filter_anisotropic,GL_KHR_debug

$(BUILD)/packages.ok: scripts/packages.txt
	@scripts/packages check
	@mkdir -p $(@D) && touch $@

$(GLAD): | $(BUILD)/packages.ok
	$(call say,GLAD,$@) $(PYTHON) -m glad --quiet --reproducible --api gl:core=3.3 \
	    --extensions $(GL_EXTENSIONS) --out-path $(BUILD)/glad c --mx --header-only

$(BUILD)/obj/%.o: %.c Makefile | $(GLAD)
	$(call say,CC,$<) $(compile) $(WARNINGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/%.o: %.cpp Makefile | $(GLAD)
	$(call say,CXX,$<) $(compile) $(WARNINGS) -MMD -MP -c $< -o $@

$(BUILD)/lib/%.a:
	$(call say,AR,$@) rm -f $@; $(AR) qcs $@ $^

KILN := $(BUILD)/lib/libkiln.a
KILN_GL := $(BUILD)/lib/libkiln-gl.a
COMPILER := $(BUILD)/lib/libcompiler.a
HOST := $(BUILD)/lib/libhost.a

$(KILN): $(call objects,$(filter-out runtime/opengl/%,$(call sources,runtime)))
$(KILN_GL): $(call objects,$(call sources,runtime/opengl))
$(COMPILER): $(call objects,$(call sources,compiler))
$(HOST): $(call objects,$(call sources,host))

SHARED_KILN := $(BUILD)/lib/libkiln.so.$(SOVERSION)
SHARED_KILN_GL := $(BUILD)/lib/libkiln-gl.so.$(SOVERSION)
FACTS := VERSION=$(VERSION) SOVERSION=$(SOVERSION)

# The first prerequisite as a shared library. Its version script decides what is exported.
link_shared = $(call say,LINK,$@) \
    $(FACTS) scripts/abi version-script $(filter %.a,$^) > $@.map && \
    $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F),--version-script,$@.map,--as-needed \
    -Wl,-Bsymbolic -o $@ -Wl,--whole-archive $< -Wl,--no-whole-archive $(1) $(RUNTIME_LIBS)

$(SHARED_KILN): $(KILN) $(KILN_GL) scripts/abi
	$(call link_shared)

$(SHARED_KILN_GL): $(KILN_GL) $(SHARED_KILN)
	$(call link_shared,$(SHARED_KILN) -Wl$(comma)-rpath$(comma)'$$ORIGIN')

# ---- Programs and examples ----------------------------------------------------------------------

MANIFESTC := $(BUILD)/bin/manifestc
PROGRAMS := $(patsubst cmd/%/main.c,$(BUILD)/bin/%,$(wildcard cmd/*/main.c))
EXAMPLES := $(patsubst examples/%.c,$(BUILD)/bin/example-%,$(wildcard examples/*.c))
EXAMPLE_SUPPORT := $(BUILD)/lib/libexamples.a
COMMAND_LINE := $(call objects,$(call sources,cmd/common))
# Each folder of examples/ that holds a graphics/ tree is baked to build/examples/NAME.kcat.
CATALOGUES := $(patsubst examples/%/graphics,$(BUILD)/examples/%.kcat,$(wildcard examples/*/graphics))
SNIPPETS := $(patsubst %.md,$(BUILD)/snippets/%.o,$(wildcard README.md docs/*.md))
MAN_PAGES := $(patsubst $(BUILD)/bin/%,$(BUILD)/man/%.1,$(PROGRAMS))
# All that `make install` takes from the build.
PRODUCT := $(PROGRAMS) $(KILN) $(KILN_GL) $(BUILD)/styles.kcat \
    $(if $(SANITIZE),,$(SHARED_KILN) $(SHARED_KILN_GL) $(MAN_PAGES))

all: $(PRODUCT) $(EXAMPLES) $(CATALOGUES) $(SNIPPETS)

$(MANIFESTC): $(call objects,$(call sources,cmd/manifestc)) $(COMMAND_LINE) $(COMPILER) $(KILN)
	$(call link,$(COMPILER_LIBS))

$(BUILD)/bin/shaderpack: $(call objects,$(call sources,cmd/shaderpack)) $(COMMAND_LINE) \
    $(COMPILER) $(KILN)
	$(call link,$(COMPILER_LIBS))

$(BUILD)/bin/kilnview: $(call objects,$(call sources,cmd/kilnview)) $(HOST) $(KILN_GL) $(KILN)
	$(call link,$(HOST_LIBS))

# manifestc carries the files that `init` writes.
$(BUILD)/obj/compiler/output/starter.o: $(shell find schemas compiler/output/starter -type f)

# kilnview carries the catalogue of its own font.
$(BUILD)/obj/cmd/kilnview/embedded.o: $(BUILD)/cmd/kilnview/assets.kcat

$(EXAMPLE_SUPPORT): $(call objects,$(call sources,examples/support))

$(BUILD)/bin/example-minimal: $(BUILD)/obj/examples/minimal.o $(KILN_GL) $(KILN)
	$(call link,$(call pkg,--libs glfw3))

$(BUILD)/bin/example-own-renderer: $(BUILD)/obj/examples/own-renderer.o $(EXAMPLE_SUPPORT) $(HOST) $(KILN)
	$(call link,$(HOST_LIBS))

$(BUILD)/bin/example-%: $(BUILD)/obj/examples/%.o $(EXAMPLE_SUPPORT) $(HOST) $(KILN_GL) $(KILN)
	$(call link,$(HOST_LIBS))

.SECONDEXPANSION:
$(BUILD)/%.kcat: $$(shell find -L $$* -not -name '* *') $(MANIFESTC)
	$(call say,BAKE,$@) $(MANIFESTC) build $* -o $@ && touch $@

$(BUILD)/man/%.1: $(BUILD)/bin/% scripts/man-page
	$(call say,MAN,$@) scripts/man-page $< > $@

$(BUILD)/snippets/%.o: %.md $(wildcard runtime/include/kiln/*.h) | $(BUILD)/packages.ok
	$(call say,DOC,$<) scripts/extract-snippets $< | \
	    $(CC) -std=c11 -Iruntime/include -Wall -Wno-unused -Werror -x c -c - -o $@

demo: $(BUILD)/bin/example-tilemap $(CATALOGUES)
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $<; else \
	    $< --headless --screenshot $(BUILD)/demo.png && \
	    echo "There is no display, so the picture is in $(BUILD)/demo.png"; fi

# ---- Releasing ----------------------------------------------------------------------------------

install: $(PRODUCT)
install uninstall:
	@$(FACTS) BUILD=$(BUILD) RUNTIME_LIBS='$(RUNTIME_LIBS)' scripts/install $@

FOLDERS := $(wildcard runtime compiler cmd host examples bench tests)
DISTRIBUTED := $(FOLDERS) $(wildcard .ci .clang-* .gitignore LICENSE Makefile *.md cmake docs \
    fixtures schemas scripts styles)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/kiln-$(VERSION).tar.gz --transform 's,^,kiln-$(VERSION)/,S' --sort=name \
	    --owner=0 --group=0 --numeric-owner --mode=go-w,a+rX $(sort $(DISTRIBUTED))

abi:
	scripts/abi list > runtime/abi.txt

MINGW ?= x86_64-w64-mingw32-gcc
WINDOWS := $(BUILD)/windows

windows: $(patsubst %.c,$(WINDOWS)/%.o,$(call sources,runtime))

# The dependencies' headers suit any system, but those beside them must stay out of reach.
$(WINDOWS)/include:
	@mkdir -p $@ && ln -s $(addprefix /usr/include/,cglm lz4.h xxhash.h) $@

# MinGW's own isfinite and isnan trip -Wfloat-conversion, which lint covers.
$(WINDOWS)/%.o: %.c | $(GLAD) $(WINDOWS)/include
	$(call say,MINGW,$<) $(MINGW) -std=c11 $(STRICT) -Wno-float-conversion -I. -Iruntime/include \
	    -isystem $(BUILD)/glad/include -isystem $(WINDOWS)/include -MMD -MP -c $< -o $@

# ---- Tests and benchmarks -----------------------------------------------------------------------

# Each *_test.c or *_test.py is a program; the other C files under tests/ are their helpers.
TESTS := $(filter %_test.c,$(call sources,tests))
TESTS += $(shell find tests -name '*_test.py')
# Sanitizers have nothing to find in a test of the schemas or of an installation.
ifneq ($(SANITIZE),)
TESTS := $(filter-out %.py tests/install/%,$(TESTS))
endif
# Only tests that start threads of the runtime are worth ThreadSanitizer's time.
ifeq ($(SANITIZE),thread)
TESTS := $(filter %threads_test.c,$(TESTS))
endif
TEST_RUNS := $(addprefix run/,$(basename $(call only,$(TESTS))))
TEST_SUPPORT := $(BUILD)/lib/libtests.a
EVERYTHING := $(HOST) $(COMPILER) $(KILN_GL) $(KILN)

$(TEST_SUPPORT): $(call objects,$(filter-out %_test.c,$(call sources,tests)))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(EVERYTHING)
	$(call link,$(call pkg,--libs cmocka) $(HOST_LIBS) $(COMPILER_LIBS))

test: all
	@$(MAKE) $(JOBS) $(TEST_RUNS)
	@echo "$(words $(TEST_RUNS)) test programs passed"

run/tests/%: tests/%.py all
	@BUILD_DIR=$(BUILD) scripts/run-test $(PYTHON) -B $<

run/tests/%: $(BUILD)/tests/% all
	@scripts/run-test $<

# Each bench/*.c is a program that leaves its ratios in build/bench/NAME.ratio.
BENCHES := $(patsubst %.c,$(BUILD)/%,$(call only,$(wildcard bench/*.c)))
BENCH_SUPPORT := $(BUILD)/lib/libbench.a

$(BENCH_SUPPORT): $(call objects,$(call sources,bench/support))

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(BENCH_SUPPORT) $(EVERYTHING)
	$(call link,$(call pkg,--libs sdl2) $(HOST_LIBS) $(COMPILER_LIBS))

bench-programs: $(BENCHES)

bench: bench-programs $(PROGRAMS)
	@rm -f $(BUILD)/bench/*.ratio
	@for bench in $(BENCHES); do ART="$(ART)" $$bench || exit; done
	@printf '{%s}\n' "$$(cat $(BUILD)/bench/*.ratio | paste -sd, -)" > $(BUILD)/bench.json

# ---- Fuzzing ------------------------------------------------------------------------------------

FUZZ_RUNS := $(addprefix fuzz/,$(call only,$(basename $(notdir $(wildcard tests/fuzz/dictionaries/*)))))
FUZZ_HELPERS := $(filter-out %_test.c,$(call sources,tests/fuzz)) tests/runtime/catalogue/sample.c \
    tests/support/allocator.c tests/support/scratch.c

fuzz:
	@$(MAKE) BUILD=build/fuzz CC=clang CXX=clang++ SANITIZE=address,undefined,fuzzer-no-link $(FUZZ_RUNS)

$(BUILD)/fuzzer: $(call objects,$(FUZZ_HELPERS)) $(COMPILER) $(KILN)
	$(call link,-fsanitize=fuzzer -fsanitize-link-c++-runtime $(call pkg,--libs cmocka) $(COMPILER_LIBS))

fuzz/%: $(BUILD)/fuzzer
	@scripts/run-fuzzer $< $* $(DURATION)

# ---- Lint ---------------------------------------------------------------------------------------

UNITS := $(call only,$(call sources,$(FOLDERS)))
HEADERS := $(call only,$(shell find $(FOLDERS) -name '*.h'))
PUBLIC_HEADERS := $(filter runtime/include/%,$(HEADERS))

# The CMake example needs a header that CMake makes; its test compiles it with strict warnings.
lint: $(patsubst %,$(BUILD)/lint/%.ok,$(filter-out examples/cmake-%,$(UNITS)) $(PUBLIC_HEADERS))
	@clang-format --dry-run --Werror $(UNITS) $(HEADERS)
	@scripts/check-includes
	@shellcheck .ci/run $(filter-out %.txt,$(wildcard scripts/*))
	@$(PYTHON) -m flake8 --max-line-length 100 tests
	@echo "lint passed"

$(BUILD)/lint/%.h.ok: %.h $(PUBLIC_HEADERS)
	$(call say,LINT,$<) $(CC) -std=c11 $(STRICT) -Iruntime/include -fsyntax-only -x c $< && \
	    $(CXX) -std=c++11 $(STRICT) -Iruntime/include -fsyntax-only -x c++ $< && touch $@

$(BUILD)/lint/%.ok: % .clang-tidy | $(GLAD)
	$(call say,LINT,$<) $(compile) $(if $(filter tests/%,$<),$(WARNINGS) -Werror,$(STRICT)) \
	    -MMD -MP -MF $@.d -MT $@ -fsyntax-only $< && \
	    { clang-tidy --quiet $< -- $(if $(filter %.cpp,$<),-std=c++17,-std=c11) $(INCLUDES) \
	    $(DEFINES) > $@ 2>&1 || { cat $@; false; }; }

format:
	@clang-format -i $(UNITS) $(HEADERS)

clean:
	rm -rf build

-include $(shell find $(BUILD)/obj $(BUILD)/lint $(WINDOWS) -name '*.d' 2>/dev/null)

endif
