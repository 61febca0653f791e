# `make run` opens the wall and `make test` runs the usual checks. Both install what they need under .deps/.
TOOLS := $(CURDIR)/.deps/build
REFERENCES := $(CURDIR)/.deps/test
IN_TOOLS := PATH="$(TOOLS)/bin:$$PATH"
# With huge pages under its heap, Clang is about a tenth quicker on Linux.
HUGE_PAGES := GLIBC_TUNABLES=glibc.malloc.hugetlb=1
COMPILE := $(HUGE_PAGES) cmake --build
WITH_BROWSER := export $(IN_TOOLS) && CHROMIUM="$$(sh scripts/chromium.sh)" && export CHROMIUM &&
WITH_CHECKERS := PATH="$(TOOLS)/bin:$(REFERENCES)/bin:$$PATH"
PYTHON := "$(REFERENCES)/bin/python"
CONFIGURE := $(IN_TOOLS) cmake -S . -G Ninja --log-level=WARNING -Wno-author -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/clang++" \
	-DCMAKE_PREFIX_PATH="$(TOOLS)" -DSEEIT_BUNDLE="$(TOOLS)" -DSEEIT_WERROR=ON
WITH_TESTS := -DSEEIT_TESTS=ON -DSEEIT_REFERENCES="$(REFERENCES)"
PREFIX ?= $(HOME)/.local
SECONDS_EACH ?= 60
BASE ?= HEAD

.PHONY: run build site site-modules install package quick test test-large test-site bench-site test-firefox test-neon test-peers picture lint format languages sanitize fuzz bench bench-peers bench-inside clean test-build
.NOTPARALLEL:

run: build
	build/seeit serve $(ARGS)

build: .deps/xgrammar.done
	$(CONFIGURE) -B build
	$(IN_TOOLS) $(COMPILE) build --target seeit

site: site-modules node_modules/.package-lock.json $(if $(MODEL),build)
	$(IN_TOOLS) node scripts/build-site.ts $(if $(MODEL),"$(MODEL)")

# The browser's compiler comes first on the PATH only here, since it brings a Clang of its own.
site-modules: .deps/xgrammar.done .deps/site.done
	export PATH="$(CURDIR)/.deps/site/bin:$(TOOLS)/bin:$$PATH" && \
		emcmake cmake -S src/browser -B build/browser -G Ninja --log-level=WARNING -DSEEIT_HEADERS="$(TOOLS)/include" && \
		$(COMPILE) build/browser --target $(or $(ONLY_MODULE),all)

install: build
	$(IN_TOOLS) cmake --install build --prefix "$(patsubst ~%,$(HOME)%,$(PREFIX))" --strip

package: build site
	@rm -f build/seeit-*.tar.gz
	$(IN_TOOLS) $(COMPILE) build --target package
	@ls build/seeit-*.tar.gz

quick: test-build
	build/unit_tests --gtest_brief=1
	$(WITH_CHECKERS) sh scripts/lint.sh --changed-since $(BASE)

test: test-build .deps/site.done
	$(WITH_BROWSER) sh scripts/test.sh

test-large: test-build
	$(PYTHON) -m pytest -q -s -m large tests
	$(WITH_BROWSER) LARGE=1 npx vitest run experts every_score mixed_use one_address

test-firefox: test-build
	export $(IN_TOOLS) && FIREFOX="$$(sh scripts/firefox.sh)" && export FIREFOX && npx vitest run tests/web/wall.test.ts tests/web/chat.test.ts $(ARGS)

test-site: test-build site
	$(PYTHON) -m pytest -q tests/install
	$(WITH_BROWSER) SITE=build/site npx vitest run $(ARGS)
	export $(IN_TOOLS) && FIREFOX="$$(sh scripts/firefox.sh)" && export FIREFOX && SITE=build/site npx vitest run $(ARGS)

test-neon: .deps/build.done .deps/neon.done .deps/neon-libraries.done
	$(IN_TOOLS) sh scripts/neon.sh

test-peers: test-build
	$(IN_TOOLS) sh scripts/peers.sh .deps/peers
	$(WITH_BROWSER) $(PYTHON) tests/peers

picture: build .deps/picture.done
	$(WITH_BROWSER) PATH="$(TOOLS)/bin:$(CURDIR)/.deps/picture/bin:$$PATH" node scripts/picture.ts
	$(WITH_BROWSER) node scripts/view-pictures.ts

lint: test-build
	$(WITH_CHECKERS) $(HUGE_PAGES) sh scripts/lint.sh

format: test-build
	$(WITH_CHECKERS) sh scripts/lint.sh --fix

languages: node_modules/.package-lock.json
	$(IN_TOOLS) npx lingui extract --clean

sanitize: sanitized-address sanitized-thread
	sh scripts/sanitize.sh address
	sh scripts/sanitize.sh thread $(addprefix tests/,server session room inspect store models engine)

fuzz: sanitized-address
	SEEIT_BUILD=build/address $(PYTHON) tests/fuzz $(SECONDS_EACH) $(ARGS)

bench-peers: test-build
	$(IN_TOOLS) sh scripts/llama.sh .deps/llama $(PYTHON)
	$(PYTHON) benchmarks/peers $(ARGS)

bench-inside: test-build
	$(PYTHON) -m venv --system-site-packages .deps/lens
	.deps/lens/bin/pip install --quiet transformer-lens
	.deps/lens/bin/python benchmarks/peers/parts.py
	$(PYTHON) benchmarks/steering.py $(ARGS)

bench-site: test-build site
	$(WITH_BROWSER) node benchmarks/site/speed.ts && node benchmarks/site/visit.ts && node benchmarks/site/memory.ts
	$(PYTHON) benchmarks/site/classroom.py

bench: test-build
	build/seeit bench $(ARGS)
	build/funnel_bench
	$(WITH_BROWSER) node benchmarks/wall.ts $(ARGS) && node benchmarks/book.ts $(ARGS)
	$(WITH_BROWSER) node benchmarks/training_frames.ts
	$(PYTHON) benchmarks/room.py $(ARGS)
	$(PYTHON) benchmarks/saving.py $(ARGS)
	$(PYTHON) benchmarks/peers/random_models.py build/quick-model
	$(WITH_BROWSER) node benchmarks/frames.ts --model build/quick-model

clean:
	rm -rf build

test-build: .deps/xgrammar.done .deps/converter.done .deps/engines.done
	$(CONFIGURE) -B build $(WITH_TESTS)
	$(IN_TOOLS) $(COMPILE) build

sanitized-%: .deps/xgrammar.done .deps/converter.done .deps/engines.done
	$(CONFIGURE) -B build/$* $(WITH_TESTS) -DSEEIT_SANITIZE=$*
	$(IN_TOOLS) $(COMPILE) build/$*

# A stamp is a copy of the file that was installed, so a checkout that only changes that file's date installs nothing.
.deps/%.done: environments/%.yml
	@cmp -s $< $@ || { sh scripts/environment.sh "$(CURDIR)/.deps/$*" $< && rm -rf $(BUILT_WITH_$*) && cp $< $@; }
	@touch $@
BUILT_WITH_build := build .deps/xgrammar .deps/xgrammar.done
BUILT_WITH_test := .deps/converter.done
BUILT_WITH_site := build/browser
.deps/neon-libraries.done: export CONDA_SUBDIR := linux-aarch64
.deps/neon-libraries.done: export CONDA_OVERRIDE_GLIBC := 2.28

.deps/xgrammar-%.tar.gz: | .deps/pip.done
	.deps/pip/bin/pip download --quiet --no-deps --no-binary xgrammar --dest .deps xgrammar==$*

.PRECIOUS: .deps/%.done
.deps/xgrammar.done: cmake/xgrammar/CMakeLists.txt .deps/build.done | .deps/xgrammar-0.2.9.tar.gz
	@cmp -s $< $@ || { export $(IN_TOOLS) && \
		cmake -S $(<D) -B .deps/xgrammar -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="$(TOOLS)/bin/clang++" && \
		$(COMPILE) .deps/xgrammar && cmake --install .deps/xgrammar --prefix "$(TOOLS)" >/dev/null && cp $< $@; }
	@touch $@

.deps/converter.done: scripts/converter.sh .deps/test.done
	@cmp -s $< $@ || { sh $< "$(CURDIR)/.deps/converter" $(PYTHON) && cp $< $@; }
	@touch $@

node_modules/.package-lock.json: package-lock.json | .deps/build.done
	$(IN_TOOLS) npm ci --loglevel=error
