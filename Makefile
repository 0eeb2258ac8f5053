export CGO_ENABLED = 0
export PATH := $(CURDIR)/bin/tools/bin:$(PATH)

.PHONY: build run test lint mutation
build:
	go build -o bin/clconform ./cmd/clconform

bin/faults.so: $(wildcard faults/*.c faults/*.h)
	mkdir -p bin
	$(CC) -O1 -Wall -shared -fPIC -fvisibility=hidden -o $@ $(filter %.c,$^)

# SUITE=buffers narrows it to one suite.
mutation: build bin/faults.so
	scripts/with-driver reference go run ./tools/mutation -suite '$(SUITE)' -flakes baselines/pocl7.flakes
