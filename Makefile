# Sets up an environment inside the checkout and drives CMake with it.
# With the libraries already installed, plain CMake works too: see docs/building.md.

ENV := .env/build
TOOLS := .env/tools
PACKAGER := .env/package
PREFIX ?= $(HOME)/.local
# Recipes name the checkout through the shell, since its path may hold spaces.
IN_ENV := PATH="$$PWD/$(ENV)/bin:$$PATH"
IN_TOOLS := PATH="$$PWD/$(TOOLS)/bin:$$PATH"
CONFIGURE := $(IN_ENV) cmake -S . -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH="$$PWD/$(ENV)" \
  -DCMAKE_C_COMPILER="$$PWD/$(ENV)/bin/gcc" -DCMAKE_CXX_COMPILER="$$PWD/$(ENV)/bin/g++"
WERROR ?= OFF
# The code for GPUs is built where there is a card. A build folder keeps what it was last told.
CUDA ?= $(if $(shell command -v nvidia-smi),ON)
CUDA_ARCHITECTURES ?= 75 80 90 100 120
CUDA_TOOLS := .env/cuda
CONFIGURED := build/build.ninja $(if $(CUDA),cuda-$(CUDA))

.PHONY: all demo install package test races sanitize gpu-check gpu-trial cuda-ON cuda-OFF fuzz bench manual pictures lint format clean
.NOTPARALLEL:

all: $(CONFIGURED)
	@$(IN_ENV) cmake --build build --target products

demo: all
	build/bin/lancer render examples/gearbox.scn -o gearbox.png

install: all
	@$(IN_ENV) cmake --install build --prefix "$(PREFIX)"

package: $(PACKAGER)/.ready
	$(PACKAGER)/bin/rattler-build build --recipe package/recipe.yaml --output-dir build/package

test: $(CONFIGURED)
	@$(IN_ENV) cmake --build build
	@$(IN_ENV) ctest --test-dir build --output-on-failure --no-tests=error --parallel

# Edits a scene while it renders, under the thread sanitizer.
races: $(ENV)/.ready
	@$(CONFIGURE) -B build/races -DCMAKE_BUILD_TYPE=None -DLANCER_VIEWER=OFF -DLANCER_MPI=OFF -DLANCER_CAD=OFF \
	  -DLANCER_PRECOMPILE=ON -DLANCER_WIDE_SIMD=OFF -DCMAKE_CXX_FLAGS="-fsanitize=thread -g1"
	@$(IN_ENV) cmake --build build/races --target lancer_race_tests
	TSAN_OPTIONS=halt_on_error=1 build/races/bin/lancer_race_tests

# The tests under the address and undefined-behaviour sanitizers.
sanitize: build/sanitize/build.ninja
	@$(IN_ENV) cmake --build build/sanitize --target lancer_tests
	@$(IN_ENV) tools/sanitized-tests build/sanitize

gpu-check: cuda-ON all $(TOOLS)/.ready
	@$(CUDA_TOOLS)/bin/clang++ -std=c++20 -fsyntax-only -Wall -Werror -Isrc \
	  -isystem $(wildcard $(CUDA_TOOLS)/targets/*/include) tools/gpu/driver_check.cpp
	@$(TOOLS)/bin/python -m tools.gpu.check build/cuda $(CUDA_ARCHITECTURES)

gpu-trial: cuda-ON
	@$(IN_ENV) cmake --build build --target lancer-gpu-pack lancer-gpu-trial
	@tools/gpu/pack-scenes build/bin build/gpu-trial

fuzz: build/sanitize/build.ninja
	@$(IN_ENV) cmake --build build/sanitize --target lancer_fuzz
	@fuzz/run build/sanitize $(FUZZ)

bench: all $(TOOLS)/.ready .env/peers/.ready
	@$(IN_ENV) cmake --build build --target lancer_viewer_bench
	@PATH="$$PATH:$$PWD/$(ENV)/bin" $(TOOLS)/bin/python -m bench $(BENCH)

manual: all $(TOOLS)/.ready
	@$(IN_ENV) cmake --build build --target lancer_simulator
	@tools/with-display $(TOOLS)/bin/python -m tools.manual.commands

pictures: all $(TOOLS)/.ready
	@$(IN_ENV) cmake --build build --target lancer_simulator
	@tools/with-display $(TOOLS)/bin/python -m tools.manual.pictures $(PICTURES)
	@tools/with-display $(TOOLS)/bin/python -m tools.manual.commands --update

lint: build/build.ninja $(TOOLS)/.ready
	@$(IN_TOOLS) tools/lint

format: $(TOOLS)/.ready
	@$(IN_TOOLS) tools/lint --fix-format

clean:
	rm -rf build

build/build.ninja: $(ENV)/.ready
	@$(CONFIGURE) -B build --fresh -DLANCER_BUNDLE=ON -DLANCER_WERROR=$(WERROR)

cuda-ON: build/build.ninja $(CUDA_TOOLS)/.ready
	@$(IN_ENV) cmake -B build --log-level=WARNING -DLANCER_CUDA_TOOLS="$$PWD/$(CUDA_TOOLS)" \
	  -DLANCER_CUDA_ARCHITECTURES="$$(echo $(CUDA_ARCHITECTURES) | tr ' ' ';')" >/dev/null

cuda-OFF: build/build.ninja
	@$(IN_ENV) cmake -B build --log-level=WARNING -DLANCER_CUDA_TOOLS= >/dev/null

build/sanitize/build.ninja: $(ENV)/.ready $(TOOLS)/.ready
	@$(CONFIGURE) -B build/sanitize --fresh -DCMAKE_BUILD_TYPE=None -DLANCER_SANITIZE=ON \
	  -DLANCER_VIEWER=OFF -DLANCER_MPI=OFF -DLANCER_CAD=OFF -DCMAKE_CXX_COMPILER="$$PWD/$(TOOLS)/bin/clang++" \
	  -DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES="$$PWD/$(ENV)/include"

$(ENV)/.ready: environment.yml
	@tools/create-environment $< $(ENV)
	@touch $@

$(TOOLS)/.ready: tools/environment.yml
	@tools/create-environment $< $(TOOLS)
	@touch $@

$(CUDA_TOOLS)/.ready: tools/gpu/environment.yml
	@tools/create-environment $< $(CUDA_TOOLS)
	@touch $@

$(PACKAGER)/.ready: package/environment.yml
	@tools/create-environment $< $(PACKAGER)
	@touch $@

.env/%/.ready: bench/%.yml
	@tools/create-environment $< $(@D)
	@touch $@
