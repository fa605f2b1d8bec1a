// Package guess chooses the type of each column of a file, from all of its values. It may use connect, locate, model
// and value, but no format.
package guess
