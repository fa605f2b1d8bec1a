// Package textfile has what all text formats share: encodings, gzip, a line scanner that skips the first lines and the
// footer, and a writer. It may use connect, model and value, but no format.
package textfile
