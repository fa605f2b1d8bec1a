package database

// All lists every driver.
var All = []*Driver{SQLiteDriver, PostgresDriver}

// File returns the location of the database file that a mapping gives by its path.
func File(path string) Location { return FileLocation(SQLiteDriver, path) }
