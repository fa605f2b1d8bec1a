// Package fixed reads and writes fixed-width text, with or without line ends. It may use connect, textfile, locate,
// guess, model and value, but no other format.
package fixed
