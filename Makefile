GOLANGCI_PACKAGE = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
GOLANGCI = go run $(GOLANGCI_PACKAGE)
PYTHON ?= python3
SYSTEMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: test fuzz test-portable peers test-numpy test-nginx test-reveal test-axe race lint lint-scripts format generate check-generated screenshots animation dist bench lib chromium

## test: every test, those in a browser included
# The browser tests build the server themselves, so the test cache would not notice a change to it.
test: chromium
	go test -count=1 -timeout 30m ./...

## race: the tests that need no browser, under the race detector
race:
	go test -race -timeout 30m $$(go list ./... | grep -v /e2e)

## test-portable: the numerical tests again, on the kernels that other processors use
test-portable:
	go test -tags purego ./nn ./mlp ./rnn ./perceptron ./runfile ./lessons
	go test -tags purego -run Frozen ./cmd/hyperplane
	GODEBUG=cpu.avx512f=off go test ./nn ./runfile
	GODEBUG=cpu.avx2=off go test ./nn ./runfile
	GOARCH=arm64 go vet ./nn
	GOOS=windows go vet ./cmd/hyperplane
	GOOS=js GOARCH=wasm go vet ./cmd/engine

## fuzz: each fuzz target for FUZZTIME, then random commands and damaged snapshots from many seeds
FUZZTIME ?= 1m
fuzz:
	for package in ./classroom ./session ./runfile ./sheet ./guide; do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 5s $$package || exit 1; \
		done; \
	done
	go test -timeout 30m -run 'Random|Damaged' ./session -monkeys 100

## test-numpy: run the exported NumPy script, with the Python that PYTHON names
test-numpy:
	go test -tags numpy -run NumPy ./lessons

## test-nginx: the course behind the real nginx, and a class through the real NATS, set up as docs/hosting.md says
test-nginx: chromium
	go test -tags nginx -count=1 -run Nginx ./e2e

## test-reveal: embeds in a real reveal.js deck
test-reveal: chromium node_modules
	go test -tags reveal -count=1 -run Reveal ./e2e

## test-axe: every kind of page, dialog and theme against WCAG 2.2 AA, by axe-core
test-axe: chromium node_modules
	go test -tags axe -count=1 -run Accessible ./e2e

lint: node_modules
	$(GOLANGCI) run
	cd nn/generator && $(GOLANGCI) run
	go run -exec "env GOOS=js GOARCH=wasm" $(GOLANGCI_PACKAGE) run ./cmd/engine
	npx biome ci --error-on-warnings
	npx tsc

## lint-scripts: the shell and Python scripts
lint-scripts:
	shellcheck .ci/run scripts/*.sh
	$(PYTHON) -m pyflakes bench
	$(PYTHON) -m mypy --strict --ignore-missing-imports --follow-imports=skip --cache-dir=/dev/null bench/peers.py

format: node_modules
	go tool templ fmt templates
	$(GOLANGCI) fmt
	npx biome check --write

generate:
	go generate ./nn
	go tool templ generate
	go run ./internal/wiretypes > static/js/wire.d.ts
	go run ./internal/settingsdoc > docs/settings.md

check-generated:
	go tool templ generate -check
	go run ./internal/wiretypes | diff static/js/wire.d.ts -
	go run ./internal/settingsdoc | diff docs/settings.md -
	go generate ./nn && git diff --exit-code -- nn/avx2_amd64.go nn/avx2_amd64.s
	go mod tidy -diff

## screenshots: every part of every lesson, or of LESSON, at three sizes
screenshots: chromium
	go test ./e2e -count=1 -run 'TestEveryPart/^$(or $(LESSON),.*)$$' -screenshots "$(CURDIR)/screenshots"

## animation: record the README's animation from the real page
animation: chromium
	go test -tags animation -count=1 -run RecordTheAnimation ./e2e

## dist: an archive for each of SYSTEMS, the static site and their checksums, in dist/
dist:
	sh scripts/dist.sh $(SYSTEMS)

bench: chromium
	go test -run '^$$' -bench . -p 1 -timeout 30m ./...

## peers: training speed beside ConvNetJS, scikit-learn and PyTorch; see bench/README.md
peers:
	npm ci --prefix bench --ignore-scripts
	go run ./bench

## lib: rebuild static/lib from its pinned sources
lib: node_modules
	node scripts/rebuild-lib.js

chromium:
	@sh scripts/ensure-chromium.sh

node_modules: package-lock.json
	npm ci --ignore-scripts
	@touch node_modules
