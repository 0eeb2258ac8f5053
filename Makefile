export CGO_ENABLED = 0

.PHONY: build
build:
	go build -o bin/clconform ./cmd/clconform

bin/faults.so: $(wildcard faults/*.c faults/*.h)
	mkdir -p bin
	$(CC) -O1 -Wall -shared -fPIC -fvisibility=hidden -o $@ $(filter %.c,$^)
