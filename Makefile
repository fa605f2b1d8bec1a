# `make run` and `make test` install whatever a fresh Debian or Ubuntu machine lacks.

# With the default shell, older makes look commands up in the PATH that they were started with.
SHELL := bash
export PATH := $(CURDIR)/bin/.go/bin:$(CURDIR)/bin/.duckdb/bin:$(PATH)

BUILD_PACKAGES := gcc libc6-dev pkg-config libgl1-mesa-dev libgl1-mesa-dri xorg-dev libwayland-dev libxkbcommon-dev
TEST_PACKAGES := xvfb xauth xdotool openbox postgresql pgbouncer mariadb-server gnucobol3 git
LINTER_VERSION := 2.16.0

.PHONY: run build headless test test-spark test-windows lint bench screenshots package windows cross go build-tools test-tools linter

# Two runs of apt at once would fight over its lock.
.NOTPARALLEL:

run: build
	bin/mapwright $(ARGS)

build: build-tools
	CGO_ENABLED=1 go build -o bin/mapwright .

# A static binary for servers, with every command but the designer.
headless: go
	CGO_ENABLED=0 go build -o bin/mapwright-headless .

# An archive and a .deb for this machine's architecture, and a zip for Windows, in bin/dist.
package: build headless windows
	@scripts/install-packages.sh dpkg-dev zip
	scripts/package.sh

# The executables for Windows, in bin/dist/windows.
windows: go
	@scripts/install-packages.sh gcc-mingw-w64-x86-64-win32 librsvg2-bin
	scripts/build-windows.sh

# Those, and the command line for macOS.
cross: windows
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build -trimpath -o bin/dist/macos-arm64/mapwright .
	GOOS=darwin GOARCH=amd64 CGO_ENABLED=0 go build -trimpath -o bin/dist/macos-amd64/mapwright .
	GOOS=darwin scripts/third-party-notices.sh | tee bin/dist/macos-{arm64,amd64}/third-party-notices.txt >/dev/null

test: test-tools
	go test ./...
	go test -race ./bench ./runtime/internal/ahead ./runtime/internal/rowstore ./runtime/workflow

SPARK_SCRIPTS := runtime/internal/spark/driver.py runtime/internal/spark/testdata/session.py

test-spark: go
	@scripts/install-spark.sh
	scripts/with-spark.sh ruff check --no-cache --line-length 120 --target-version py39 --select E,F,W,I,B,UP,ANN $(SPARK_SCRIPTS)
	scripts/with-spark.sh mypy --cache-dir /dev/null --disallow-untyped-defs --ignore-missing-imports $(SPARK_SCRIPTS)
	CGO_ENABLED=0 scripts/with-spark.sh go test ./runtime/internal/spark -count 1 -timeout 30m -spark $(ARGS)

# These packages have code that depends on the system's files, locks or shell.
WINDOWS_PACKAGES := ./cli ./model ./runtime ./runtime/workflow ./runtime/internal/commit ./runtime/internal/connect \
	./runtime/internal/shell ./runtime/internal/database/local

test-windows: windows test-tools
	@scripts/install-packages.sh wine wine64
	GOOS=windows CGO_ENABLED=0 scripts/with-wine.sh go test -overlay bin/.wine/overlay.json -exec wine $(WINDOWS_PACKAGES)
	scripts/with-wine.sh go test . -count 1 -run Windows -windows bin/dist/windows

lint: build-tools linter
	@scripts/check-format.sh
	CGO_ENABLED=1 go vet ./...
	CGO_ENABLED=0 go vet ./...
	bin/golangci-lint run ./...

# ARGS may have -rows=N and -memory=SIZE.
bench: export PATH := $(CURDIR)/bin/.polars/bin:$(PATH)
bench: go
	@scripts/install-duckdb.sh
	@scripts/install-polars.sh
	@scripts/install-packages.sh sqlite3
	go test ./bench -run '^$$' -bench Beside -benchtime 3x -timeout 0 $(ARGS)

screenshots: build test-tools
	@scripts/install-packages.sh imagemagick
	xvfb-run -a -s '-screen 0 1366x768x24' scripts/screenshots.sh

go:
	@scripts/install-go.sh

build-tools: go
	@scripts/install-packages.sh $(BUILD_PACKAGES)

test-tools: go
	@scripts/install-packages.sh $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@# The package of Oracle's functions is named for the version of PostgreSQL, which is only known now.
	@scripts/install-packages.sh $$(ls /usr/lib/postgresql/*/bin/initdb 2>/dev/null | \
		sed -E 's|/usr/lib/postgresql/([^/]+)/.*|postgresql-\1-orafce|')

linter: go
	@scripts/install-linter.sh $(LINTER_VERSION)
