// Package formats lists the codec of each file format, and chooses the right one to check, inspect, read or write a
// file. It reads the files of a source one after the other. It may use connect, textfile, model, value and every
// format.
package formats
