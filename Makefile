# Sets up an environment inside the checkout and drives CMake with it.
# With the libraries already installed, plain CMake works too: see docs/building.md.

ENV := .env/build
TOOLS := .env/tools
# Recipes name the checkout through the shell, since its path may hold spaces.
IN_ENV := PATH="$$PWD/$(ENV)/bin:$$PATH"
IN_TOOLS := PATH="$$PWD/$(TOOLS)/bin:$$PATH"
WERROR ?= OFF

.PHONY: all demo test bench lint format clean
.NOTPARALLEL:

all: build/build.ninja
	@$(IN_ENV) cmake --build build --target lancer

demo: all
	build/bin/lancer render examples/still-life.scn -o still-life.png

test: build/build.ninja
	@$(IN_ENV) cmake --build build
	@$(IN_ENV) ctest --test-dir build --output-on-failure --no-tests=error --parallel

bench: all $(TOOLS)/.ready
	@$(TOOLS)/bin/python -m bench $(BENCH)

lint: build/build.ninja $(TOOLS)/.ready
	@$(IN_TOOLS) tools/lint

format: $(TOOLS)/.ready
	@$(IN_TOOLS) tools/lint --fix-format

clean:
	rm -rf build

build/build.ninja: $(ENV)/.ready
	@$(IN_ENV) cmake --fresh -S . -B build -G Ninja -DLANCER_WERROR=$(WERROR) \
	  -DCMAKE_PREFIX_PATH="$$PWD/$(ENV)" --log-level=WARNING \
	  -DCMAKE_C_COMPILER="$$PWD/$(ENV)/bin/gcc" -DCMAKE_CXX_COMPILER="$$PWD/$(ENV)/bin/g++"

$(ENV)/.ready: environment.yml
	@tools/create-environment $< $(ENV)
	@touch $@

$(TOOLS)/.ready: tools/environment.yml
	@tools/create-environment $< $(TOOLS)
	@touch $@
