// Package database reads and writes the tables of any database that has a [Driver].
//
// A run reads through a [Snapshot], and writes through a [Transaction] with one [Load] for each target.
// A preview reads through a [Sample]. Each of them starts from a [Location].
//
// A driver is a package below this one. It gives a [Driver], a [Dialect] and a [Session], and is listed in the package
// drivers. This package imports no driver and no database library. It uses connect, commit, value and model.
package database
