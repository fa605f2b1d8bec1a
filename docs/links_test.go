// Package docs has only tests. They check the manual's links, and run the examples of its guides.
package docs

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const readme = "../README.md"

var (
	codeBlock   = regexp.MustCompile("(?s)```.*?```")
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// link is a relative link. Its path starts in this folder, and its anchor may be empty.
type link struct{ path, anchor string }

func TestEveryLinkResolves(t *testing.T) {
	for _, page := range append(manualPages(t), readme, "../CHANGELOG.md") {
		for _, link := range links(t, page) {
			if _, err := os.Stat(link.path); err != nil {
				assert.NoError(t, err, "a link in %s", page)
			} else if link.anchor != "" {
				assert.Contains(t, anchors(t, link.path), link.anchor, "a link from %s to %s", page, link.path)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := links(t, readme)
	for _, page := range manualPages(t) {
		assert.Contains(t, listed, link{path: page})
	}
}

func manualPages(t *testing.T) []string {
	var pages []string
	err := filepath.WalkDir("../docs", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			pages = append(pages, path)
		}
		return err
	})
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	return pages
}

func links(t *testing.T, page string) []link {
	var found []link
	prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(read(t, page), ""), "")
	for _, match := range linkTarget.FindAllStringSubmatch(prose, -1) {
		path, anchor, _ := strings.Cut(match[1], "#")
		switch {
		case path == "":
			found = append(found, link{page, anchor})
		case !strings.Contains(path, "://"):
			found = append(found, link{filepath.Join(filepath.Dir(page), path), anchor})
		}
	}
	return found
}

// anchors returns the anchors that GitHub gives to the headings of a page.
func anchors(t *testing.T, page string) []string {
	var found []string
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}
