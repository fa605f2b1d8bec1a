package runtime

import "mapwright/runtime/internal/commit"

// WriteFile saves data as path, whose folder must exist. Whatever happens, the file is either as it was or wholly new.
func WriteFile(path string, data []byte) error { return commit.WriteFile(path, data) }

// CheckOutputPath reports why owner cannot write a path: it is no regular file, or it is one of the mappings,
// in any spelling.
func CheckOutputPath(path, owner string, mappings []string) error {
	claims := commit.NewClaims()
	for _, mapping := range mappings {
		claims.Protect(mapping, "a mapping")
	}
	return claims.Claim(path, owner)
}
