# The front door to CMakeLists.txt. docs/installing.md has the variables.
#
# make            libraries, programs and examples, optimised, under build/
# make deps GOAL  install the Debian packages that GOAL needs, then make it
# make runtime    only libkiln and libkiln-gl
# make demo       play examples/platformer.c, which reloads its art as it is saved
# make demo-web   the same in a browser, from the loopback address; takes PORT
# make web        build/kiln-web, an installation of the libraries for Emscripten
# make windows    build/windows, with MinGW
# make release    write build/kiln-VERSION-linux-x86_64.tar.gz and -windows-x86_64.zip
# make install    and uninstall; take PREFIX and DESTDIR
# make dist       write build/kiln-VERSION.tar.gz
# make test       run the tests; ONLY=runtime/draw picks by path, SANITIZE=address,undefined
#                 or SANITIZE=thread builds apart and runs under sanitizers
# make test-es    those that draw, on OpenGL ES; test-windows, test-web and test-release have their own
# make lint       formatting, clang-tidy, strict warnings, headers, includes, scripts; takes ONLY
# make format     apply clang-format; takes ONLY
# make abi        check the public headers against the last release's, and its upgrade steps
# make fuzz       a short seeded pass of each fuzz target; DURATION=600 searches that long; takes ONLY
# make bench      run the benchmarks and write build/bench.json; ART=DIR uses real art; takes ONLY

comma := ,
space := $() $()
BUILD := build$(if $(SANITIZE),/$(subst $(comma),-,$(SANITIZE)))
GOALS := all runtime demo demo-web web windows release install uninstall dist test test-es \
    test-windows test-web test-release lint format abi fuzz bench bench-programs clean
VERSION := $(shell sed -n 's/.*define KILN_VERSION "\(.*\)"/\1/p' runtime/include/kiln/core.h)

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
needs.test-es := $(needs.test)
needs.web := $(tools) opengl shaping ports emscripten
needs.demo-web := $(needs.web)
needs.test-web := $(needs.demo) ports emscripten browser
needs.windows := $(product) ports mingw
needs.test-windows := $(needs.demo) ports mingw wine
needs.release := $(needs.windows) archives
needs.test-release := $(needs.test) ports mingw wine archives
needs.lint := $(product) format lint mingw emscripten
needs.format := format
needs.abi := cc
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
# $(call build_for,SYSTEM,TARGETS)
build_for = $(configure) && $(ninja) bin/manifestc && JOBS=$(JOBS) scripts/build-for $(1) $(BUILD) $(2)
tar := tar --sort=name --owner=0 --group=0 --numeric-owner --mode=go-w,a+rX -czf
SOURCES := runtime compiler cmd host web examples bench tests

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

demo-web: DEMO = examples/platformer
demo-web:
	@$(call build_for,web,example-platformer)
	@echo "Edit $(DEMO)/graphics as you play."; live=$(BUILD)/web/examples/live; \
	    rm -rf $$live; $(BUILD)/bin/manifestc watch "$(DEMO)" --target es -o $$live/platformer.kcat & \
	    trap "kill $$! 2>/dev/null" EXIT; trap exit INT TERM; \
	    web/serve $(BUILD)/web/pages/platformer --live $$live $(if $(PORT),--port $(PORT))

web:
	@$(call build_for,web,product) && scripts/bundle web $(BUILD) $(BUILD)/kiln-web

windows:
	@$(call build_for,windows,product examples)

release: linux = kiln-$(VERSION)-linux-x86_64
release: windows = kiln-$(VERSION)-windows-x86_64
release:
	@$(call build_for,linux,product) && scripts/bundle linux $(BUILD) $(BUILD)/$(linux)
	@$(call build_for,windows,product) && scripts/bundle windows $(BUILD) $(BUILD)/$(windows)
	$(tar) $(BUILD)/$(linux).tar.gz -C $(BUILD) $(linux)
	cd $(BUILD) && rm -f $(windows).zip && zip -qrX $(windows).zip $(windows)

install:
	@KILN_KEEP_SETTINGS=1 $(configure) && $(ninja) product
	@BUILD=$(BUILD) scripts/install install

uninstall:
	@BUILD=$(BUILD) scripts/install uninstall

dist:
	@mkdir -p $(BUILD)
	$(tar) $(BUILD)/kiln-$(VERSION).tar.gz --transform 's,^,kiln-$(VERSION)/,S' $(sort $(SOURCES) \
	    $(wildcard .ci .clang-* .github .gitignore .*.yaml *.yml CMakeLists.txt LICENSE Makefile *.md \
	    cmake docs fixtures schemas scripts styles))

# Each takes the tests with its label, or of those the ones that ONLY picks.
test test-es test-release: ctest = ctest --test-dir $(BUILD) -L '^$@$$' \
    -R '$(or $(subst $(space),|,$(strip $(ONLY))),.)'
test-es: export KILN_API = es
test-release: release
test test-es test-release:
	@$(configure) && $(ninja) build.ninja
	@$(ninja) build.ninja $$($(ctest) -N | sed -n 's/.*#[0-9]*: //p' | tr / .)
	@$(ctest) -j$(JOBS) --output-on-failure --no-tests=error

test-windows: windows
test-web: web
test-windows test-web:
	@$(configure) && $(ninja)
	@$(if $(filter %web,$@),$(call build_for,web,examples))
	@BUILD_DIR=$(BUILD) $(or $(PYTHON),/usr/bin/python3) -B -m unittest discover -v -p '*_test.py' \
	    -s tests/$(@:test-%=%) $(ONLY:%=-k %)

lint:
	@$(configure)
	@files=$$(find $(SOURCES) scripts .ci .github *.yml .*.yaml cmake CMakeLists.txt -type f | sort | $(only)) && \
	    $(ninja) -k0 build.ninja $$(echo "$$files" | sed -nE \
	    '/^examples\/cmake-/d; s,^(.*\.c|runtime/include/.*\.h)$$,lint/&.ok,p') && scripts/lint $$files

format:
	@files=$$(find $(SOURCES) cmake -name '*.[ch]' | $(only)) && clang-format -i $$files

abi:
	@scripts/abi check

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
