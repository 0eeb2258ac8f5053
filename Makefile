export CGO_ENABLED = 0
TOOLS = bin/tools/bin
export PATH := $(CURDIR)/$(TOOLS):$(PATH)

# The packages that have threads and unit tests.
RACED = ./cl ./harness/... ./internal/runner ./internal/worker ./internal/trace ./reports

.PHONY: isolation build run test test-reference lint compat snapshot mutation bench dist generate

build:
	go build -o bin/clconform ./cmd/clconform

run: build
	scripts/first-run --suite buffers

test: $(TOOLS)/actionlint
	scripts/install ocl-icd-opencl-dev pocl-opencl-icd mesa-opencl-icd gcc libc6-dev python3 chromium bsdutils bubblewrap gdb valgrind
	go test -timeout 30m ./...
	CGO_ENABLED=1 go test -race -short $(RACED)

# The targets below take PoCL 7.1 or their tools from conda-forge, and so need micromamba.

test-reference:
	scripts/with-driver reference true
	go test -timeout 30m -tags reference -run "$$(sed -n 's/^func \(Test[A-Za-z]*\).*/^\1$$/p' $$(grep -l '^//go:build reference' e2e/*.go) | paste -sd'|')" ./e2e

lint: $(TOOLS)/golangci-lint
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); [ -z "$$unformatted" ] || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet ./...
	golangci-lint run

# No exported Go name, command, flag or case ID of a release may go.
compat: build $(TOOLS)/apidiff
	tools/compat/check bin/clconform

# Every case that breaks in a whole run breaks alone too, or after the cases that it names. DRIVERS=pocl7 narrows it,
# and MOST=3 checks only so many cases of each test and cause.
DRIVERS = pocl7 pocl6 pocl5 pocl3 intel mesa26 rusticl clover oclgrind
isolation: build
	go build -o bin/isolation ./tools/isolation
	@status=0; for driver in $(DRIVERS); do scripts/with-driver $$driver bin/isolation -most $(or $(MOST),0) baselines/$$driver || status=1; done; exit $$status

# Run it when a version is released, and commit the folder.
snapshot: generate $(TOOLS)/apidiff
	$(MAKE) build
	tools/compat/check bin/clconform tools/compat/$$(bin/clconform version | cut -d' ' -f2)

# SUITE=buffers narrows it to one suite.
mutation: build bin/faults.so
	scripts/with-driver reference go run ./tools/mutation -suite '$(SUITE)' -flakes baselines/pocl7.flakes

# CTS is the path of the peer's test_buffers; for another SUITE, those of its binaries, with commas.
bench: build
	go run ./tools/bench -suite '$(or $(SUITE),buffers)' -cts '$(CTS)' -flags '$(FLAGS)'

# A commit with a version tag gets that version; any other, the source's own.
dist: $(TOOLS)/goreleaser
	RELEASE=$$(go run ./cmd/clconform version | cut -d' ' -f2) goreleaser release --clean \
		$$(git describe --tags --exact-match >/dev/null 2>&1 && echo --skip=publish || echo --snapshot)

# Run it after adding a test.
generate:
	go test ./suites -update

bin/faults.so: $(wildcard faults/*.c faults/*.h)
	scripts/install ocl-icd-opencl-dev
	mkdir -p bin
	$(CC) -O1 -g -Wall -shared -fPIC -fvisibility=hidden -o $@ $(filter %.c,$^)

$(TOOLS)/apidiff:
	GOBIN=$(CURDIR)/$(TOOLS) go install golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

bin/faults-asan.so: faults/layer.c faults/process.c $(wildcard faults/*.h)
	$(CC) -g -fsanitize=address -shared -fPIC -fvisibility=hidden -o $@ $(filter %.c,$^)

$(TOOLS)/actionlint:
	GOBIN=$(CURDIR)/$(TOOLS) go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

$(TOOLS)/golangci-lint $(TOOLS)/goreleaser: $(TOOLS)/%:
	micromamba create -y -q -p $(CURDIR)/bin/tools/$* -c conda-forge '$*=2'
	mkdir -p $(TOOLS)
	ln -sf ../$*/bin/$* $@
