#!/bin/sh
# Takes the manual's screenshots again, from the real window. Run it as `make screenshots`.
set -eu
cd "$(dirname "$0")/.."

home=$(mktemp -d)
export FYNE_THEME=light XDG_CONFIG_HOME="$home" XDG_STATE_HOME="$home"
openbox >/dev/null 2>&1 &
manager=$!
designer=
trap 'kill -9 $designer $manager; rm -rf "$home"' EXIT
sleep 1

program=$PWD/bin/mapwright
start() {
	[ -z "$designer" ] || { kill -9 "$designer" && sleep 1; }
	(cd "$home" && exec "$program" "$@") &
	designer=$!
	window=$(xdotool search --sync --onlyvisible --name Mapwright)
	sleep 2
}

open_example() {
	cp "assets/examples/$1.json" "$home/"
	start "$1.json"
}

# Fyne handles a move after the same frame's clicks, so each needs a pause.
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.2 click 1 sleep 0.6; }
press() { xdotool key "$@" sleep 0.6; }
write() { xdotool type "$1" && sleep 0.6; }

shoot() {
	xdotool mousemove 0 0 sleep 0.6
	import -window "$window" -strip +dither -colors 255 "PNG8:docs/images/$1.png"
}

open_example file_per_state
click 520 263
shoot designer

open_example rows_to_columns
click 212 187
click 132 533
shoot follow-row
click 342 187
click 475 554
shoot explain-cell

open_example reverse_words
click 370 259
shoot transformer

# The steps of docs/guide/first-mapping.md.
cp docs/guide/orders.csv "$home/"
start
press ctrl+n
click 54 84
click 1292 179
write orders.csv
press Return
click 54 157
click 777 270
click 1187 388
write 'INITCAP(in_Region)'
click 1139 145
write Total
press Return
write 'Qty * Price'
shoot first-expression

click 54 192
click 1137 191
write "Status = 'paid'"
click 707 468
write 1004
click 136 596
shoot first-dropped-row
press Escape
click 707 468
press Escape
click 1137 191
press ctrl+a
write "RTRIM(Status) = 'paid'"

click 807 269
xdotool keydown ctrl
click 807 349
xdotool keyup ctrl
click 54 301
click 1187 148
click 1137 175
click 807 269
click 1187 388
write 'SUM(in_Total)'

click 54 121
click 1197 179
press ctrl+a
write totals.csv
click 1309 40
write totals.json
press Return
press ctrl+l
shoot first-run
