# Builds one C host twice, in $(OUT): `native-host` with static libraries, and `wasm2c-host` with WebAssembly.
#
#   ./dev build && ./dev exec make -C examples/c
#   build/examples/c/native-host "Hello, World!"

XO ?= ../../build/native/bin/xo
XO_WASM ?= ../../build/native/bin/xo-wasm
OUT ?= ../../build/examples/c
WABT ?= $(dir $(shell command -v wasm2c))..
CFLAGS ?= -O1

vpath %.gleam ../snake
modules = snake slug
wasm_runtime = $(addprefix $(WABT)/share/wabt/wasm2c/,wasm-rt-impl.c wasm-rt-exceptions-impl.c wasm-rt-mem-impl.c)

all: $(OUT)/native-host $(OUT)/wasm2c-host

$(OUT)/native-host: host.c native.c $(modules:%=$(OUT)/lib%.a)
	$(CC) $(CFLAGS) -I$(OUT) $^ -o $@

$(OUT)/lib%.a: %.gleam
	$(XO) build --lib -O2 $< -o $@

# It needs only the header that comes with the archive.
$(OUT)/wasm2c-host: host.c wasm2c.c $(modules:%=$(OUT)/%_wasm.c) | $(OUT)/libslug.a
	$(CC) $(CFLAGS) -I$(OUT) -I$(WABT)/include -I$(WABT)/share/wabt/wasm2c $^ $(wasm_runtime) -lm -o $@

$(OUT)/%_wasm.c: %.gleam
	mkdir -p $(OUT)
	$(XO_WASM) build --lib -Oz --no-tail-calls $< -o $(OUT)/$*.wasm
	wasm2c $(OUT)/$*.wasm -n $* -o $@

.PHONY: all
