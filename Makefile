WAILS_VERSION := $(shell awk '$$1 == "github.com/wailsapp/wails/v2" { print $$2 }' go.mod)
LINT_VERSION := v2.15.0
WAILS := .tools/wails-$(WAILS_VERSION)/wails
LINT := .tools/golangci-lint-$(LINT_VERSION)/golangci-lint
WEBKIT := webkit2_41
APP := build/bin/quorum
ifeq ($(shell uname),Darwin)
APP := build/bin/Quorum.app/Contents/MacOS/quorum
endif

.PHONY: run build dev cli test test-go test-window test-model lint setup clean

run: build ## Set up, build and open the app; REPO=path opens that repository
	$(APP) $(if $(REPO),"$(REPO)")

build: setup $(WAILS) ## Build the app into build/bin
	$(WAILS) build -m -nosyncgomod

dev: setup $(WAILS) ## Run the app with live reload
	$(WAILS) dev -m -nosyncgomod

cli: ## Build the command line alone, with no Node or GTK
	CGO_ENABLED=0 go build -o quorum .

test: test-go test-window ## Set up and run every test

test-go:
	@build/setup.sh test
	QUORUM_EMBEDDINGS="$(CURDIR)/.tools/all-MiniLM-L6-v2" go test ./...

# The dev build serves the real Go bindings to a browser.
test-window: build
	@build/setup.sh test
	go build -tags dev,$(WEBKIT) -o build/bin/quorum-dev .
	npm --prefix frontend run e2e

test-model: ## Review a commit with a tiny real model; needs ollama
	build/test-model.sh

lint: build $(LINT) ## Run golangci-lint, ESLint, Prettier and tsc
	$(LINT) run
	$(LINT) run --build-tags desktop,production,$(WEBKIT) .
	npm --prefix frontend run lint
	npm --prefix frontend run typecheck

setup:
	@build/setup.sh build

$(WAILS):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/wailsapp/wails/v2/cmd/wails@$(WAILS_VERSION)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

clean:
	rm -rf .tools build/bin frontend/dist frontend/node_modules frontend/package.json.md5 frontend/wailsjs quorum
