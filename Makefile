# The everyday commands. CMake does the work, and can be used directly.

BUILD ?= build
INSTALL_PACKAGES ?= yes
CMAKE_FLAGS ?=

need = $(if $(filter yes,$(INSTALL_PACKAGES)),@scripts/install-packages $(1))
configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

.PHONY: all demo test bench docs install package clean
.NOTPARALLEL:

all:
	$(call need,build)
	@test -f $(BUILD)/build.ninja || $(configure)
	@cmake --build $(BUILD) --target infimum

demo: all
	@scripts/demo $(BUILD)

test:
	$(call need,build test)
	@$(configure) -DINFIMUM_TESTS=ON
	@cmake --build $(BUILD)
	@ctest --test-dir $(BUILD) --output-on-failure --parallel $$(nproc)

docs:
	$(call need,build test)
	@$(configure) -DINFIMUM_TESTS=ON
	@cmake --build $(BUILD) --target coverage
	@$(BUILD)/tests/docs/coverage page >$(BUILD)/coverage.md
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

clean:
	rm -rf $(BUILD)
