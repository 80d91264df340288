# Flags for the program: make run ARGS="--profile two"
ARGS ?=

SETUP := resources/scripts/setup
FUZZ := --manifest-path common/fuzz/Cargo.toml
# How long each reader is fuzzed.
SECONDS ?= 120
NEW_GTK := $(CURDIR)/target/new-gtk
SCHEMATHESIS := $(CURDIR)/target/schemathesis
ON_POSTGRES := resources/scripts/postgres run
TEST := cargo test --locked --workspace
# Most tests spend their time waiting for a countdown. The window tests keep to four at a time by themselves.
WAITING := RUST_TEST_THREADS=8
# The server's tests that do not depend on which database it has, or that start a PostgreSQL of their own.
NOT_STORAGE := cluster command company computers config_files connections engines fuzz invites limits monitoring \
	nuisances postgres rooms tls

.PHONY: run serve cluster deb test test-windows test-others soak test-wayland test-new-gtk lint screenshots music bench reading perft frames browser footprint strength workshop fuzz

## Builds the client and opens it. Unoptimised, the computer would search far less deeply.
run:
	@$(SETUP) client
	cargo run --locked --release --bin hoilang -- $(ARGS)

## Runs a server alone. It needs no GTK.
serve:
	@$(SETUP) server
	cargo run --locked --release --package hoilang-server -- serve $(ARGS)

## Runs a throw-away hall of three nodes on loopback, with PostgreSQL, NATS and nginx.
cluster:
	@$(SETUP) server faults
	cargo build --locked --release --package hoilang-server
	@resources/scripts/cluster target/release/hoilang-server

## Builds the two Debian packages into target/deb. SITE is where the source is published.
deb:
	@$(SETUP) client deb
	cargo build --locked --release --workspace --bins
	resources/scripts/deb $(SITE)

## Runs every test, and those of storage again on a throw-away PostgreSQL. Fast flicks need the processor to themselves.
test:
	@$(SETUP) client test faults
	$(TEST) --no-run
	$(MAKE) --jobs 2 --output-sync test-windows test-others
	$(TEST) --test windows flick

test-windows:
	$(WAITING) $(TEST) --test windows -- --skip flick

test-others:
	$(WAITING) $(TEST) --lib --bins --test '[!w]*'
	$(TEST) --doc
	$(WAITING) $(ON_POSTGRES) $(TEST) --lib either_database::
	$(WAITING) $(ON_POSTGRES) $(TEST) --test hall -- $(NOT_STORAGE:%=--skip %::)

## Kills the server 1,000 times under play, sends it 200,000 odd messages and runs schemathesis, on both databases.
## Then three nodes write at random, and each part of a hall of three nodes is killed, paused and restarted.
soak:
	@$(SETUP) client faults soak
	test -x $(SCHEMATHESIS)/bin/schemathesis || \
		{ python3 -m venv $(SCHEMATHESIS) && $(SCHEMATHESIS)/bin/pip install --quiet schemathesis==4.32.5; }
	for database in env '$(ON_POSTGRES)'; do \
		PATH=$(SCHEMATHESIS)/bin:$$PATH $$database cargo test --locked --workspace --test hall -- --ignored --nocapture --skip cluster:: || exit; \
	done
	$(ON_POSTGRES) $(TEST) --lib concurrent_writers:: -- --ignored
	cargo test --locked --workspace --test hall -- --ignored --nocapture cluster::

## Runs all the window tests on Wayland.
test-wayland:
	@$(SETUP) client test
	cargo build --locked --workspace --all-targets
	HOILANG_DESKTOP=wayland cargo test --locked --workspace --test windows -- $(ARGS)

## Runs all the window tests on conda-forge's GTK. It needs micromamba.
test-new-gtk:
	@$(SETUP) client test
	test -d $(NEW_GTK) || micromamba create --yes --prefix $(NEW_GTK) --channel conda-forge gtk4 libadwaita
	glib-compile-schemas $(NEW_GTK)/share/glib-2.0/schemas
	cargo build --locked --workspace --all-targets
	HOILANG_GTK=$(NEW_GTK) cargo test --locked --workspace --test windows -- $(ARGS)

## Checks the format, the lints and the types of all code.
lint:
	@$(SETUP) client lint
	cargo fmt --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo fmt --check $(FUZZ)
	cargo clippy --locked $(FUZZ) --target-dir target/fuzz -- -D warnings
	shellcheck .ci/run resources/scripts/* resources/debian/*.postinst
	npx --yes @biomejs/biome@2.2.4 lint --error-on-warnings resources/web/assets resources/web/hall.d.ts
	npx --yes --package typescript@5.9.2 tsc --strict --project resources/web

## Photographs the main screens, in both languages, into target/screenshots.
screenshots:
	@$(SETUP) client test screenshots
	HOILANG_SCREENSHOTS=$(CURDIR)/target/screenshots cargo test --locked --workspace -- all_screens:: co_tuong::

## Writes the music and the effects into target/music, as WAV files.
music:
	@$(SETUP) client
	cargo run --locked --package hoilang-sound --example render -- target/music

## Measures the client's start, memory and idling beside GNOME Chess.
footprint:
	@$(SETUP) client test footprint
	cargo bench --locked --workspace --bench footprint

## Measures the client's frames during a drag.
frames:
	@$(SETUP) client test
	cargo bench --locked --workspace --bench frames

## Measures the browser client's weight and frames. Only the browser is timed, so the hall need not be optimised.
browser:
	@$(SETUP) client test
	cargo bench --locked --workspace --profile dev --bench browser

## Loads the server, and times perft. One workload alone: make bench ARGS=racers
bench: $(if $(ARGS),,perft)
	@$(SETUP) server faults load
	cargo bench --locked --package hoilang-server --bench load -- $(ARGS)

## Times the reading of 100,000 games.
reading:
	@$(SETUP) server
	cargo bench --locked --package hoilang-common --bench reading

## Times perft 5 beside Fairy-Stockfish.
perft:
	@$(SETUP) server rivals
	cargo bench --locked --package hoilang-server --bench perft

## Plays the computer's levels against each other and against other programs: make strength ARGS=caro
strength:
	@$(SETUP) server rivals
	cargo run --locked --release --package hoilang-workshop -- strength $(ARGS)

## Makes a file of the engines' weights, proofs or puzzles: make workshop ARGS=prove
workshop:
	@$(SETUP) server
	@cargo run --quiet --locked --release --package hoilang-workshop -- $(ARGS)

## Fuzzes each reader of game files, and of the socket's requests. What it finds goes to common/fuzz/artifacts.
fuzz:
	@$(SETUP) server fuzz
	cargo fuzz --version >/dev/null 2>&1 || cargo install --locked cargo-fuzz
	cd common && for reader in text xqf psq sgf letters dhtmlxq cbf cbr fen request; do \
		cargo fuzz run --sanitizer none --target-dir ../target/fuzz $$reader -- \
			-dict=fuzz/words.dict -max_total_time=$(SECONDS) -timeout=5 -max_len=2048 || exit; \
	done
