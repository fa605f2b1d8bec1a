package catalog

import (
	"context"

	"mapwright/runtime/internal/database"
)

// Connection is a server's name and address, without the password.
type Connection = database.Connection

// Connections lists those that this machine has.
func Connections() ([]Connection, error) { return database.Connections() }

// ConnectionVariable returns the environment variable that gives a connection's address.
func ConnectionVariable(name string) string { return database.Variable(name) }

// SaveConnection adds a connection to the user's file, or replaces it there.
func SaveConnection(name, address, password string) error {
	return database.SaveConnection(name, address, password)
}

// DeleteConnection removes a connection from the user's file.
func DeleteConnection(name string) error { return database.DeleteConnection(name) }

// TestConnection connects to a server, and saves nothing.
func TestConnection(ctx context.Context, name, address, password string) error {
	return database.TestConnection(ctx, name, address, password)
}
