# The everyday commands. CMake does the work, and can be used directly.

BUILD ?= build
INSTALL_PACKAGES ?= yes
CMAKE_FLAGS ?=
FUZZ_SECONDS ?= 1800
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS)
DIFFERENTIAL_FLAGS ?= --count 2000 --jobs $$(nproc)
# Debian's own, which sees Debian's packages. `make test PYTHON=` leaves the Python package out.
PYTHON ?= /usr/bin/python3
JAX_PYTHON ?= $(BUILD)/jax/bin/python
TORCH_PYTHON ?= $(BUILD)/torch/bin/python

need = $(if $(filter yes,$(INSTALL_PACKAGES)),@scripts/install-packages $(1))
configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all demo test coverage fuzz differential bench docs install package wheel test-wheel clean
.PHONY: differential-mlir differential-xla differential-torch differential-flops
.NOTPARALLEL:

all:
	$(call need,build)
	@test -f $(BUILD)/build.ninja || $(configure)
	@cmake --build $(BUILD) --target infimum

demo: all
	@scripts/demo $(BUILD)

test:
	$(call need,build test $(if $(PYTHON),pytest))
	@$(configure) -DINFIMUM_TESTS=ON -DINFIMUM_PYTHON=$(PYTHON)
	@cmake --build $(BUILD)
	@ctest --test-dir $(BUILD) --output-on-failure --parallel $$(nproc)

# The lines of src/ that the tests run. (docs/coverage.md, the list of ops, comes from `make docs`.)
coverage: BUILD = build-coverage
coverage:
	$(call need,coverage)
	@test ! -d $(BUILD) || find $(BUILD) -name '*.gcda' -delete
	@$(MAKE) --no-print-directory test BUILD=$(BUILD) PYTHON= \
		CMAKE_FLAGS="-DCMAKE_BUILD_TYPE=Debug -DINFIMUM_COVERAGE=ON $(CMAKE_FLAGS)"
	@scripts/line-coverage.py $(BUILD)

fuzz:
	$(call need,build fuzz)
	@cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DINFIMUM_FUZZ=ON \
		-DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-O1 -gline-tables-only \
		-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
	@cmake --build build-fuzz --target fuzzers
	@tests/fuzz/run build-fuzz $(FUZZ_FLAGS)

# Random programs and what `refine` makes of them, run by MLIR's and XLA's own tools.
differential: differential-mlir differential-xla
compare = -B tests/differential/run_$(1).py $(BUILD)/infimum --cache $(BUILD)/differential/cache \
	--keep $(BUILD)/differential/failures $(DIFFERENTIAL_FLAGS)

differential-mlir: all
	$(call need,mlir)
	@python3 $(call compare,mlir)

differential-xla: all $(filter $(BUILD)/jax/%,$(JAX_PYTHON))
	@$(JAX_PYTHON) $(call compare,xla)

# Random calls of PyTorch's operators, against the rules of the `torch` dialect.
differential-torch: all $(filter $(BUILD)/torch/%,$(TORCH_PYTHON))
	@$(TORCH_PYTHON) -B tests/differential/run_torch.py $(BUILD)/infimum $(TORCH_FLAGS)

# The multiply-adds of five models, against PyTorch's own counter.
differential-flops: all $(filter $(BUILD)/torch/%,$(TORCH_PYTHON))
	@$(TORCH_PYTHON) -B tests/differential/run_flops.py $(BUILD)/infimum

$(BUILD)/torch/bin/python:
	micromamba create -q -y -p $(abspath $(BUILD)/torch) -c conda-forge python=3.12 pytorch-cpu=2.10 \
		'torchvision=*=cpu*' transformers onnxscript

# Debian has no JAX.
$(BUILD)/jax/bin/python:
	micromamba create -q -y -p $(abspath $(BUILD)/jax) -c conda-forge python=3.12 jax=0.9.0 \
		'jaxlib=0.9.0=*cpu*' flax python-flatbuffers onnx pytest pip setuptools wheel

docs:
	$(call need,build test)
	@$(configure) -DINFIMUM_TESTS=ON
	@cmake --build $(BUILD) --target list_ops
	@$(BUILD)/tests/docs/list_ops page >$(BUILD)/coverage.md
	@cp $(BUILD)/coverage.md docs/coverage.md

bench: all
	$(call need,bench)
	@python3 -B bench/run.py $(BUILD)/infimum $(TABLES)

install: all
	@cmake --build $(BUILD) --target infimum_libraries
	@cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

package: all
	$(call need,package)
	@cmake --build $(BUILD) --target infimum_libraries
	@cd $(BUILD) && cpack

wheel: all
	$(call need,wheel)
	@rm -rf $(BUILD)/dist $(BUILD)/setuptools
	@INFIMUM_BUILD=$(BUILD) $(PYTHON) -m pip wheel --quiet --no-build-isolation --no-deps --no-index \
		--wheel-dir $(BUILD)/dist .
	@ls $(BUILD)/dist/*.whl

# The package as users install it, with the tests that need JAX.
test-wheel: wheel $(filter $(BUILD)/jax/%,$(JAX_PYTHON))
	@tests/python/install $(JAX_PYTHON) $(BUILD)/dist/*.whl

clean:
	rm -rf $(BUILD)
