WAILS_VERSION := $(shell awk '$$1 == "github.com/wailsapp/wails/v2" { print $$2 }' go.mod)
LINT_VERSION := v2.15.0
WAILS := .tools/wails-$(WAILS_VERSION)/wails
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint
WEBKIT := webkit2_41
APP := build/bin/quorum
STAGE := build/bin/stage
CLI_TARGETS ?= linux/amd64 darwin/arm64 windows/amd64
NATIVE_PACKAGES := package-tarball $(if $(wildcard /etc/debian_version),package-deb)
ifeq ($(shell uname),Darwin)
APP := build/bin/Quorum.app/Contents/MacOS/quorum
NATIVE_PACKAGES := package-bundle
endif

.PHONY: run build dev cli test test-go test-race test-page test-window test-install test-model bench lint gate setup clean
.PHONY: stage install uninstall package package-deb package-tarball package-bundle package-windows package-cli
# While it builds for Windows, Wails leaves an object file in the root that any other build would link.
.NOTPARALLEL:

run: build ## Set up, build and open the app; REPO=path opens that repository
	$(APP) $(if $(REPO),"$(REPO)")

build: setup $(WAILS) ## Build the app into build/bin
	$(WAILS) build -m -nosyncgomod

dev: setup $(WAILS) ## Run the app with live reload
	$(WAILS) dev -m -nosyncgomod

cli: ## Build the command line alone, with no Node or GTK
	CGO_ENABLED=0 go build -o quorum .

stage: build
	build/stage.sh $(APP) desktop,production,$(WEBKIT) $(STAGE)

install: stage ## Install under PREFIX, which is ~/.local unless set; DESTDIR goes before it
	$(STAGE)/install.sh

uninstall: ## Remove what install put under PREFIX
	build/install.sh uninstall

package: $(NATIVE_PACKAGES) package-windows package-cli ## Make every package in build/packages

package-deb package-tarball: stage
	build/package.sh $(@:package-%=%) $(STAGE)

package-bundle: stage
	build/package.sh bundle $(STAGE) build/bin/Quorum.app

package-windows: build
	build/package.sh windows $(WAILS)

package-cli:
	build/package.sh cli $(CLI_TARGETS)

test: test-go test-race test-page test-window test-install ## Set up and run every test

test-go:
	@build/setup.sh test
	QUORUM_EMBEDDINGS="$(CURDIR)/.tools/all-MiniLM-L6-v2" go test ./...

# SQLite is many times slower under the detector, so this takes only the tests of what runs at once.
test-race:
	go test -race ./backend/base/jobs ./backend/llm ./backend/evaluation/panel
	go test -race -run 'AtOnce|Batch|Workspace|Window|Filters|Outcomes|Panel|Panic|Vectors|AcrossRepositories' ./backend/app ./backend/store

test-page: build
	npm --prefix frontend test

# The dev build serves the real Go bindings to a browser.
test-window: build
	@build/setup.sh test
	go build -tags dev,$(WEBKIT) -o build/bin/quorum-dev .
	npm --prefix frontend run e2e

test-install: stage
	@build/setup.sh test
	build/test-install.sh $(STAGE)

test-model: ## Review a commit with a tiny real model; needs ollama
	build/test-model.sh

bench: cli ## Time the command line beside git, on REPO=path or on COMMITS=n generated ones
	go run ./tools/bench $(if $(REPO),-repo "$(REPO)") $(if $(COMMITS),-generate $(COMMITS)) $(if $(RUNS),-runs $(RUNS))

lint: build $(LINT) ## Run golangci-lint, ESLint, Prettier and tsc
	$(LINT) run
	$(LINT) run --build-tags desktop,production,$(WEBKIT) . ./backend/desktop/window
	npm --prefix frontend run lint
	npm --prefix frontend run typecheck

# A shallow clone, or a copy without its history, has no change to check.
gate: build ## Check this branch with quorum check
	@if [ "$$(git rev-parse --is-shallow-repository 2>/dev/null)" = false ]; then \
		home=$$(mktemp -d); HOME=$$home XDG_CONFIG_HOME=$$home XDG_DATA_HOME=$$home $(APP) check; status=$$?; rm -rf $$home; exit $$status; \
	else echo "The gate needs the whole history, so it was not run."; fi

setup:
	@build/setup.sh build

$(WAILS):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/wailsapp/wails/v2/cmd/wails@$(WAILS_VERSION)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

clean:
	rm -rf .tools build/bin build/packages build/windows/icon.ico frontend/dist frontend/node_modules frontend/package.json.md5 frontend/wailsjs quorum
