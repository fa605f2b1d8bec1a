// Package catalog answers what a designer asks besides rows: what a file or a table holds, which connections
// are saved, and which functions a language has.
//
// It is the way from ui and cli to the runtime's internal packages, and may use any of those. It runs no mapping.
package catalog
