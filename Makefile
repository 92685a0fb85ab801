# The front door to CMakeLists.txt. docs/installing.md has the variables.
#
# make            libraries, programs and examples, optimised, under build/
# make deps GOAL  install the Debian packages that GOAL needs, then make it
# make runtime    only libkiln and libkiln-gl
# make demo       play examples/platformer.c, which reloads its art as it is saved
# make install    and uninstall; take PREFIX and DESTDIR
# make dist       write build/kiln-VERSION.tar.gz
# make test       run the tests; ONLY=runtime/draw picks by path, SANITIZE=address,undefined
#                 or SANITIZE=thread builds apart and runs under sanitizers
# make lint       formatting, clang-tidy, strict warnings, headers, includes, scripts; takes ONLY
# make format     apply clang-format; takes ONLY
# make abi        check the public headers against the last release's, and its upgrade steps
# make windows    compile the runtime with MinGW, under strict warnings
# make fuzz       a short seeded pass of each fuzz target; DURATION=600 searches that long; takes ONLY
# make bench      run the benchmarks and write build/bench.json; ART=DIR uses real art; takes ONLY

comma := ,
space := $() $()
BUILD := build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
GOALS := all runtime demo install uninstall dist test lint format abi windows fuzz bench bench-programs \
    clean

# The groups of scripts/packages.txt that each goal needs. Those that are parts of the CMake build
# are turned on there.
runtime := build runtime
tools := $(runtime) cc tools
product := $(tools) opengl shaping viewer
needs.all := $(product) examples
needs.runtime := $(runtime) cc opengl
needs.demo := $(needs.all) mesa
needs.install := $(product)
needs.test := $(needs.demo) sdl tests
needs.lint := $(product) format lint
needs.format := format
needs.abi := cc
needs.windows := $(runtime) opengl mingw
needs.fuzz := $(product) fuzzer
needs.bench-programs := $(product) sdl benchmarks
needs.bench := $(needs.bench-programs) mesa
needs.$(BUILD)/bin/manifestc := $(tools)
needs.$(BUILD)/bin/shaderpack := $(tools)
needs.$(BUILD)/lib/libkiln-text.a := $(runtime) cc shaping
needs.$(BUILD)/lib/libkiln-text.so := $(runtime) cc shaping
needs.$(BUILD)/bin/kilnview := $(product)
needs.$(BUILD)/bin/example-sdl-game := $(needs.demo) sdl
under = $(if $(filter $(BUILD)/$(2)%,$(1)),$(needs.$(3)))
needs = $(or $(needs.$(1)),$(call under,$(1),lib/,runtime),$(call under,$(1),tests/,test), \
    $(call under,$(1),bench/,bench),$(call under,$(1),,all))

# Goals take turns, and Ninja and CTest run the jobs: as many as -j says, or one for each core.
.NOTPARALLEL:
.PHONY: $(GOALS) deps always
MAKEFLAGS += --no-print-directory --no-builtin-rules
JOBS = $(or $(patsubst -j%,%,$(filter -j%,$(MAKEFLAGS))),$(shell nproc))
flag = $(findstring $(1),$(firstword -$(MAKEFLAGS)))
configure = scripts/configure $(BUILD) $(call needs,$@)
ninja = flock $(BUILD) ninja -C $(BUILD) -j$(JOBS) $(if $(V),-v) $(if $(call flag,k),-k0)
# Keeps the lines of its input that ONLY picks, and fails if there are none.
only = { grep -F $(if $(ONLY),$(ONLY:%=-e %),'') || { echo "Nothing matches ONLY." >&2; false; }; }
SOURCES := runtime compiler cmd host examples bench tests

all:
	@$(configure) && $(ninja)

$(BUILD)/%: always
	@$(configure) && $(ninja) $*

ifneq ($(filter deps,$(MAKECMDGOALS)),)
WANTED := $(filter-out deps,$(MAKECMDGOALS))
$(WANTED): deps
deps:
	@scripts/packages install $(sort $(foreach goal,$(or $(WANTED),all),$(call needs,$(goal))))
endif

runtime:
	@$(configure) && $(ninja) libraries

demo: game = $(BUILD)/bin/example-platformer
demo:
	@$(configure) && $(ninja) example-platformer examples/platformer.kcat
	@if [ -z "$$DISPLAY$$WAYLAND_DISPLAY" ]; then $(game) --headless --screenshot $(BUILD)/demo.png && \
	    echo "There is no display, so the picture is in $(BUILD)/demo.png"; else \
	    echo "Arrows run, and Space jumps. Edit examples/platformer/graphics as you play."; \
	    $(BUILD)/bin/manifestc watch examples/platformer -o $(BUILD)/examples/platformer.kcat & \
	    trap "kill $$! 2>/dev/null" EXIT; trap exit INT TERM; $(game); fi

install:
	@KILN_KEEP_SETTINGS=1 $(configure) && $(ninja) product
	@BUILD=$(BUILD) scripts/install install

uninstall:
	@BUILD=$(BUILD) scripts/install uninstall

dist: VERSION = $(shell sed -n 's/.*define KILN_VERSION "\(.*\)"/\1/p' runtime/include/kiln/core.h)
dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/kiln-$(VERSION).tar.gz --transform 's,^,kiln-$(VERSION)/,S' --sort=name \
	    --owner=0 --group=0 --numeric-owner --mode=go-w,a+rX $(sort $(SOURCES) $(wildcard .ci \
	    .clang-* .gitignore CMakeLists.txt LICENSE Makefile *.md cmake docs fixtures schemas \
	    scripts styles))

test: ctest = ctest --test-dir $(BUILD) -R '$(or $(subst $(space),|,$(strip $(ONLY))),.)'
test:
	@$(configure) $(if $(ONLY),&& $(ninja) build.ninja)
	@$(ninja) $(if $(ONLY),build.ninja $$($(ctest) -N | sed -n 's/.*#[0-9]*: //p' | tr / .),test-programs)
	@$(ctest) -j$(JOBS) --output-on-failure --no-tests=error

lint:
	@$(configure)
	@files=$$(find $(SOURCES) scripts .ci .github *.yml .*.yaml cmake CMakeLists.txt -type f | sort | $(only)) && \
	    $(ninja) -k0 build.ninja $$(echo "$$files" | sed -nE \
	    '/^examples\/cmake-/d; s,^(.*\.c|runtime/include/.*\.h)$$,lint/&.ok,p') && scripts/lint $$files

format:
	@files=$$(find $(SOURCES) -name '*.[ch]' | $(only)) && clang-format -i $$files

abi:
	@scripts/abi check

# The dependencies' headers suit any system. MinGW's own isfinite trips -Wfloat-conversion.
MINGW ?= x86_64-w64-mingw32-gcc
windows: override BUILD := $(BUILD)/windows
windows:
	@KILN_SYSTEM=Windows CC=$(MINGW) AR= CPPFLAGS='-idirafter /usr/include' LDFLAGS= SANITIZE= \
	    CFLAGS='-Wconversion -Wno-float-conversion -Wpedantic -Werror' $(configure) && $(ninja)

fuzz: override BUILD := build/fuzz
fuzz:
	@CC=clang SANITIZE=address,undefined,fuzzer-no-link $(configure) && $(ninja) fuzzer
	@targets=$$(basename -s .txt tests/fuzz/dictionaries/* | $(only)) && echo "$$targets" | \
	    xargs -P$(JOBS) -I{} scripts/run-fuzzer $(BUILD)/fuzzer {} $(DURATION)

bench-programs:
	@$(configure) && $(ninja) $@

# Each bench/NAME.c is a program that leaves its ratios in build/bench/NAME.ratio.
bench:
	@$(configure) && rm -f $(BUILD)/bench/*.ratio
	@benches=$$(ls bench/*.c | $(only)) && $(ninja) $$(echo "$$benches" | tr / .) && \
	    for bench in $$benches; do ART="$(ART)" $(BUILD)/$${bench%.c} || exit; done
	@printf '{%s}\n' "$$(cat $(BUILD)/bench/*.ratio | paste -sd, -)" > $(BUILD)/bench.json

clean:
	rm -rf build
