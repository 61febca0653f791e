# `make run` opens the wall and `make test` runs every check. Both install what they need under .deps/.
TOOLS := $(CURDIR)/.deps/build
REFERENCES := $(CURDIR)/.deps/test
IN_TOOLS := PATH="$(TOOLS)/bin:$$PATH"
WITH_BROWSER := export $(IN_TOOLS) && CHROMIUM="$$(sh scripts/chromium.sh)" && export CHROMIUM &&
CONFIGURE := $(IN_TOOLS) cmake -S . -B build -G Ninja --log-level=WARNING -Wno-dev -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/clang++" \
	-DCMAKE_PREFIX_PATH="$(TOOLS)" -DSEEIT_WERROR=ON

.PHONY: run build test lint format bench clean test-build
.NOTPARALLEL:

run: build
	build/seeit serve $(ARGS)

build: build/build.ninja
	$(IN_TOOLS) cmake --build build --target seeit

test: test-build lint
	build/unit_tests --gtest_brief=1
	$(WITH_BROWSER) npx vitest run
	"$(REFERENCES)/bin/python" -m pytest -q

lint: test-build
	PATH="$(TOOLS)/bin:$(REFERENCES)/bin:$$PATH" sh scripts/lint.sh

format: test-build
	PATH="$(TOOLS)/bin:$(REFERENCES)/bin:$$PATH" sh scripts/lint.sh --fix

bench: test-build
	build/seeit bench $(ARGS)
	build/funnel_bench
	$(WITH_BROWSER) node benchmarks/wall.ts $(ARGS) && node benchmarks/book.ts $(ARGS)
	"$(REFERENCES)/bin/python" benchmarks/room.py $(ARGS)

clean:
	rm -rf build

test-build: .deps/build.done .deps/test.done .deps/engines.done
	$(CONFIGURE) -DSEEIT_TESTS=ON -DSEEIT_REFERENCES="$(REFERENCES)"
	$(IN_TOOLS) cmake --build build

build/build.ninja: .deps/build.done
	$(CONFIGURE)

.deps/build.done: environment.yml
	@sh scripts/environment.sh "$(TOOLS)" environment.yml
	@rm -rf build
	@touch $@

.deps/test.done: environment-test.yml
	@sh scripts/environment.sh "$(REFERENCES)" environment-test.yml
	@touch $@

.deps/engines.done: environment-engines.yml
	@sh scripts/environment.sh "$(CURDIR)/.deps/engines" environment-engines.yml
	@touch $@
