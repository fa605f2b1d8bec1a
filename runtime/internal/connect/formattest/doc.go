// Package formattest has helpers for the tests of file formats. It uses formats, which imports every codec, so a test
// that uses it must be in an external test package, such as json_test. Only tests may import it.
package formattest
