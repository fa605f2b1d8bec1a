// Package json reads and writes JSON and JSON Lines. Each object is a row, and a nested key has a dotted name. It may
// use connect, textfile, locate, guess, model and value, but no other format.
package json
