// Package delimited reads and writes delimited text, such as CSV, and the sample rows that a user pastes. It may use
// connect, textfile, locate, guess, ahead, model and value, but no other format.
package delimited
