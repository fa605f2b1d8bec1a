// Package edittest has only tests. They check the model's edits by running the edited mappings, which the model's own
// tests cannot do.
package edittest
